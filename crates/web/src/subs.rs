//! Submarine Domination's part of the catalog, and the arranging of a fleet.
//!
//! The browser keeps the [`Arrangement`] and sends it with each step, so a step can safely be sent twice.

use axum::Json;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_subs::{
    Arrangement, ArrangementFrame, DEFAULT_OPPONENT, Edit, MAX_SIDE, Reply, RuleSet, Setup, Subs, guide,
};

use crate::protocol::{RuleSetChoice, SubsCatalog, players};
use crate::refusal::{Posted, Result};
use crate::work::{blocking, fresh_seed};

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

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ArrangementChange {
    arrangement: Arrangement,
    /// Without a step, the answer only describes the arrangement.
    step: Option<ArrangementStep>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ArrangementStep {
    Edit(Edit),
    /// A line that the player typed.
    Line(String),
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Arranged {
    arrangement: Arrangement,
    frame: ArrangementFrame,
    /// An action in it has not been played: the page sends that to its table.
    reply: Reply,
}

pub(crate) async fn arrange(Posted(change): Posted<ArrangementChange>) -> Result<Json<Arranged>> {
    blocking(move || {
        let (mut arrangement, mut rng) = (change.arrangement, fresh_seed()?.rng());
        let reply = match change.step {
            Some(ArrangementStep::Edit(edit)) => {
                arrangement.edit(edit, &mut rng).map_or_else(Reply::Refused, |()| Reply::Ask)
            }
            Some(ArrangementStep::Line(line)) => arrangement.read(&line, &mut rng),
            None => Reply::Ask,
        };
        Ok(Json(Arranged { frame: arrangement.frame(), arrangement, reply }))
    })
    .await
}
