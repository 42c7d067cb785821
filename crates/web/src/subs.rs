//! Submarine Domination's part of the catalog.

use wardroom_subs::{DEFAULT_OPPONENT, MAX_SIDE, RuleSet, Setup, Subs, guide};

use crate::protocol::{RuleSetChoice, SubsCatalog, players};

pub(crate) fn catalog() -> SubsCatalog {
    let choice = |&set: &RuleSet| RuleSetChoice {
        name: set.name(),
        about: set.about(),
        size: set.usual_size(),
        opponents: players::<Subs>().filter(|it| Setup::against(set.into(), it.name).is_ok()).collect(),
        guide: guide(set),
    };
    SubsCatalog {
        rule_sets: RuleSet::ALL.iter().map(choice).collect(),
        default_opponent: DEFAULT_OPPONENT,
        max_side: MAX_SIDE,
    }
}
