use std::time::Duration;

use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Seed, Size};
use wardroom_session::{Place, Seating};
use wardroom_store::{Name, Person, Store, StoreError};
use wardroom_subs::{DEFAULT_OPPONENT, RuleSet, Rules, Setup};

use crate::last_name;
use crate::options::SubsOptions;

const SETTING: &str = "subs";

/// What a player chooses before a game of Submarine Domination, on the screens or line by line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubsTerms {
    /// The player's name.
    pub name: Name,
    /// A built-in player's name, or a bot's path.
    pub opponent: String,
    /// The rule set.
    pub rules: RuleSet,
    /// The size of each zone.
    pub size: Size,
}

impl SubsTerms {
    /// What the options give, and the usual choice for the rest.
    pub fn given(options: &SubsOptions, store: Option<&Store>) -> SubsTerms {
        let rules = options.rules.unwrap_or(RuleSet::Domination);
        SubsTerms {
            name: options.name.clone().unwrap_or_else(|| last_name::recall(store)),
            opponent: options.opponent.clone().unwrap_or_else(|| DEFAULT_OPPONENT.to_owned()),
            rules,
            size: options.size.unwrap_or(rules.usual_size()),
        }
    }

    /// What the options give, and the last choice for the rest.
    pub fn recalled(options: &SubsOptions, store: Option<&Store>) -> SubsTerms {
        let mut options = options.clone();
        if let Some(last) = store.and_then(|store| store.setting::<SubsTerms>(SETTING).ok()?) {
            let has_same_rules = *options.rules.get_or_insert(last.rules) == last.rules;
            options.size = options.size.or(has_same_rules.then_some(last.size));
            options.opponent.get_or_insert(last.opponent);
            options.name.get_or_insert(last.name);
        }
        SubsTerms::given(&options, store)
    }

    /// The first offer on the screens: as [`recalled`](SubsTerms::recalled), but a newcomer starts with the first rule set.
    pub(super) fn offered(options: &SubsOptions, store: Option<&Store>) -> SubsTerms {
        let mut options = options.clone();
        let has_played = store.is_some_and(|store| matches!(store.setting::<SubsTerms>(SETTING), Ok(Some(_))));
        // An opponent that was asked for may play only the command line's usual rules.
        if !has_played && options.opponent.is_none() {
            options.rules.get_or_insert(RuleSet::ALL[0]);
        }
        SubsTerms::recalled(&options, store)
    }

    /// Keeps them as the last choice.
    pub fn remember(&self, store: &Store) -> Result<(), StoreError> {
        store.remember(SETTING, self)?;
        last_name::remember(store, &self.name)
    }

    /// The game that they make, if they make one.
    pub fn setup(&self) -> Result<Setup, BadInput> {
        Setup::against(Rules::new(self.rules, self.size)?, &self.opponent)
    }

    /// The player, who fires first, and an opponent that aims for about this long.
    pub fn seating(&self, seed: Seed, aiming: Duration) -> Seating {
        let places = vec![Place::person(Person::local(self.name.clone())), Place::robot(&self.opponent)];
        Seating::new(places, seed, aiming)
    }
}
