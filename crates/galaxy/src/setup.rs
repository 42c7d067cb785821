//! How a battle begins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Entrant, Seat, Seed, Source};

use crate::battle::SEATS;
use crate::fleet::is_random;
use crate::{Fleet, Mix, Rules, ShipList};

/// The two fleets of a battle, which carry its rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
#[non_exhaustive]
pub struct Setup {
    /// The first seat's fleet.
    pub left: Fleet,
    /// The second seat's fleet.
    pub right: Fleet,
}

/// The two fleets of a battle, and its rules.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Written {
    /// The first seat's fleet.
    left: ShipList,
    /// The second seat's fleet.
    right: ShipList,
    /// The rules, unless they are standard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
}

impl Setup {
    /// See the fields.
    ///
    /// # Panics
    /// If the fleets were built under different rules.
    pub fn new(left: Fleet, right: Fleet) -> Setup {
        assert_eq!(left.rules(), right.rules(), "both fleets of a battle need the same rules");
        Setup { left, right }
    }

    /// Sets up one battle of a match. An entrant's own fleet goes before the `common` one, and that before a random one.
    pub fn draw(
        rules: &Rules,
        common: Option<&Source>,
        entrants: &[Entrant<'_>],
        seed: Seed,
    ) -> Result<Setup, BadInput> {
        if entrants.len() != SEATS.len() {
            return Err(BadInput::new(format!("Galaxy Conflict is for 2 players, not {}", entrants.len()))
                .mend("name two computers"));
        }
        let draw = |source: Option<&Source>, seed: Seed| match source.filter(|source| !is_random(source)) {
            Some(source) => Mix::load_under(source, rules).map(|mix| mix.value.draw(seed).clone()),
            None => Ok(Fleet::random_under(seed, rules)),
        };
        let [left, right] = SEATS.map(|seat| match entrants[seat.0].brings {
            Some(own) => draw(Some(own), fleet_seed(seed, seat)),
            None => draw(common, seed),
        });
        Ok(Setup { left: left?, right: right? })
    }

    /// The rules of the battle.
    pub fn rules(&self) -> &Rules {
        self.left.rules()
    }
}

/// The seed from which a seat's fleet is drawn from its mix.
pub(crate) fn fleet_seed(setup: Seed, seat: Seat) -> Seed {
    setup.numbered(seat.0 as u64)
}

impl From<Setup> for Written {
    fn from(setup: Setup) -> Written {
        let rules = (!setup.rules().is_standard()).then(|| setup.rules().clone());
        Written { left: ShipList::from(&setup.left), right: ShipList::from(&setup.right), rules }
    }
}

impl TryFrom<Written> for Setup {
    type Error = String;

    fn try_from(Written { left, right, rules }: Written) -> Result<Setup, String> {
        let rules = rules.unwrap_or_default();
        let [left, right] = [left, right].map(|list| list.fleet(&rules).map_err(|mistake| mistake.cause));
        Ok(Setup { left: left?, right: right? })
    }
}
