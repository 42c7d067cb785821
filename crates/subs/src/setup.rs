use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Seat};

use crate::{RuleSet, Rules};

/// The referee's help for a scripted opponent: on five set turns, its shot is steered to a submarine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Handicap {
    /// Once 3, 7, 11, 15 and 18 turns have passed.
    Original,
    /// Once 5, 11, 17, 23 and 28 turns have passed.
    OriginalSlow,
    /// Once 2, 5, 8, 11 and 13 turns have passed.
    OriginalFast,
}

impl Handicap {
    /// The handicap that comes with the built-in player of this name, if one does.
    pub fn of(built_in: &str) -> Option<Handicap> {
        let all = [Handicap::Original, Handicap::OriginalSlow, Handicap::OriginalFast];
        all.into_iter().find(|handicap| handicap.name().eq_ignore_ascii_case(built_in.trim()))
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Handicap::Original => "original",
            Handicap::OriginalSlow => "original-slow",
            Handicap::OriginalFast => "original-fast",
        }
    }

    /// Which submarine, in the order of placing, the shot of this turn is steered to.
    pub(crate) fn victim(self, turn: u32) -> Option<usize> {
        const VICTIMS: [usize; 5] = [2, 0, 3, 4, 1];
        let turns_passed = match self {
            Handicap::Original => [3, 7, 11, 15, 18],
            Handicap::OriginalSlow => [5, 11, 17, 23, 28],
            Handicap::OriginalFast => [2, 5, 8, 11, 13],
        };
        turns_passed.iter().position(|passed| passed + 1 == turn).map(|step| VICTIMS[step])
    }
}

/// How a game begins: its rules, and any handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "UncheckedSetup")]
pub struct Setup {
    rules: Rules,
    handicaps: [Option<Handicap>; 2],
}

/// The rules, and the handicap that helps each seat.
#[derive(Deserialize, JsonSchema)]
struct UncheckedSetup {
    rules: Rules,
    #[serde(default)]
    handicaps: [Option<Handicap>; 2],
}

impl TryFrom<UncheckedSetup> for Setup {
    type Error = BadInput;

    fn try_from(setup: UncheckedSetup) -> Result<Setup, BadInput> {
        Setup::new(setup.rules, setup.handicaps)
    }
}

impl Setup {
    /// A game in which these handicaps help the two seats. They are refused on any rules but domination.
    pub fn new(rules: Rules, handicaps: [Option<Handicap>; 2]) -> Result<Setup, BadInput> {
        match handicaps.iter().flatten().next() {
            Some(handicap) if rules.set() != RuleSet::Domination => {
                Err(BadInput::new(format!("{} plays only the domination rules, not {}", handicap.name(), rules.set()))
                    .mend("choose another opponent, or the domination rules"))
            }
            _ => Ok(Setup { rules, handicaps }),
        }
    }

    /// A game in which the second seat is this built-in player's or bot's, with any handicap that comes with it.
    pub fn against(rules: Rules, opponent: &str) -> Result<Setup, BadInput> {
        Setup::new(rules, [None, Handicap::of(opponent)])
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn handicap(&self, seat: Seat) -> Option<Handicap> {
        self.handicaps[seat.0]
    }
}

impl From<Rules> for Setup {
    /// A game with no handicap.
    fn from(rules: Rules) -> Setup {
        Setup { rules, handicaps: [None; 2] }
    }
}
