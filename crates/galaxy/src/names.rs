//! What the account of a battle calls its two sides.

use wardroom_core::text::printable;

use crate::computers::LADDER;

/// The left side of a person's own battle.
pub(crate) const YOU: &str = "you";

/// The right side of a person's own battle.
pub(crate) const THE_ENEMY: &str = "the enemy";

/// A side's name, with the grammar that [`YOU`] and [`THE_ENEMY`] need.
#[derive(Clone, Copy)]
pub(crate) struct SideName<'a>(pub(crate) &'a str);

impl SideName<'_> {
    /// The name at the start of a sentence. A fleet's or a player's name keeps its case.
    pub(crate) fn opening(self) -> String {
        if matches!(self.0, YOU | THE_ENEMY) { capitalised(self.0) } else { self.0.to_owned() }
    }

    /// The words that go with "you", or those that go with any other name.
    pub(crate) fn choose<'w>(self, for_you: &'w str, for_others: &'w str) -> &'w str {
        if self.0 == YOU { for_you } else { for_others }
    }

    /// `your fleet`, `the enemy's fleet` or `swarm`.
    pub(crate) fn fleet(self) -> String {
        if matches!(self.0, YOU | THE_ENEMY) { self.own("fleet") } else { self.0.to_owned() }
    }

    /// `your torpedoes`, `the enemy's torpedoes` or `the torpedoes of swarm`.
    pub(crate) fn own(self, thing: &str) -> String {
        match self.0 {
            YOU => format!("your {thing}"),
            THE_ENEMY => format!("{THE_ENEMY}'s {thing}"),
            name => format!("the {thing} of {name}"),
        }
    }
}

impl std::fmt::Display for SideName<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The players' names, where they tell the sides apart. Between built-in computers the fleets are the contestants, so
/// their names come first. Against a bot too, a built-in computer goes by a fleet that was chosen for it alone.
pub(crate) fn side_names(players: [&str; 2], fleets: [&str; 2]) -> [String; 2] {
    let is_nobody = |name: &str| name.is_empty() || LADDER.iter().any(|rank| rank.name == name);
    let goes_by_fleet =
        |side: usize| is_nobody(players[side]) && fleets[0] != fleets[1] && fleets[side] != crate::fleet::RANDOM_NAME;
    let contestants = [0, 1].map(|side| if goes_by_fleet(side) { fleets[side] } else { players[side] });
    let choices = if players.into_iter().all(is_nobody) { [fleets, players] } else { [contestants, fleets] };
    let choices = choices.map(|names| names.map(printable));
    let are_distinct = |[left, right]: &&[String; 2]| left != right && !left.is_empty() && !right.is_empty();
    choices.iter().find(are_distinct).cloned().unwrap_or_else(|| {
        // A fleet that was drawn at random has no name worth telling.
        let name = if fleets[0] == crate::fleet::RANDOM_NAME && !players[0].is_empty() {
            printable(players[0])
        } else {
            choices[0][0].clone()
        };
        [format!("{name} (left)"), format!("{name} (right)")]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_named_for_whatever_tells_it_from_the_other() {
        for (players, fleets, names) in [
            (["Ada", "Bo"], ["student", "student"], ["Ada", "Bo"]),
            (["Ada", "random"], ["student", "random-fleet"], ["Ada", "random"]),
            (["mine", "random"], ["student", "swarm"], ["mine", "swarm"]),
            (["mine", "ensign"], ["student", "student"], ["mine", "ensign"]),
            (["admiral", "random"], ["random-fleet", "random-fleet"], ["admiral", "random"]),
            (["admiral", "random"], ["balanced", "swarm"], ["balanced", "swarm"]),
            (["mine", "mine"], ["balanced", "swarm"], ["balanced", "swarm"]),
            (["mine", "mine"], ["student", "student"], ["mine (left)", "mine (right)"]),
            (["random", "random"], ["swarm", "swarm"], ["swarm (left)", "swarm (right)"]),
            (["cadet", "cadet"], ["random-fleet", "random-fleet"], ["cadet (left)", "cadet (right)"]),
        ] {
            assert_eq!(side_names(players, fleets), names);
        }
    }
}
