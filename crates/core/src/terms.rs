use crate::Source;

/// What fixes the games of a match or a contest. Whatever is left out is the game's own default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The map, the rule set or the common fleet: the value of the flag that [`TERMS`](crate::Playable::TERMS) names.
    pub main: Option<Source>,
    /// A file of rules that hold beside that, in a game that [takes one](crate::Playable::inspect_rules).
    pub rules: Option<Source>,
}

impl Terms {
    /// See the fields.
    pub fn new(main: Option<Source>, rules: Option<Source>) -> Terms {
        Terms { main, rules }
    }
}
