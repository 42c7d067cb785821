//! Galaxy Conflict on the server. Only the campaign needs the database: the shipyard's routes keep nothing, and follow
//! whatever rules they are given.

mod battles;
pub(crate) mod campaign;
pub(crate) mod embedded;
mod shipyard;

use axum::Router;
use axum::routing::{get, post};
use wardroom_galaxy::campaign::Mission;
use wardroom_galaxy::shipyard::Limits;
use wardroom_galaxy::{BUNDLED, Galaxy, Parts, Rules};

use crate::protocol::{GalaxyCatalog, players};
use crate::refusal::Result;
use crate::searches::Searches;

/// All that the shipyard's routes need.
#[derive(Clone)]
pub(crate) struct ShipyardState {
    pub(crate) rules: Rules,
    /// The queue for odds and battles.
    pub(crate) searches: Searches,
    /// The queue for the designer.
    pub(crate) designs: Searches,
}

impl ShipyardState {
    /// What may be built for this mission, or outside the campaign.
    fn limits(&self, mission: Option<&str>) -> Result<Limits> {
        Ok(match mission {
            Some(name) => Mission::named(name)?.limits(),
            None => Limits::of(self.rules.clone()),
        })
    }
}

/// The routes that the browser's shipyard calls.
pub(crate) fn shipyard_routes<S>(state: ShipyardState) -> Router<S> {
    Router::new()
        .route("/api/galaxy/catalog", get(shipyard::catalog))
        .route("/api/galaxy/shipyard", post(shipyard::act))
        .route("/api/galaxy/enemy", post(shipyard::enemy))
        .route("/api/galaxy/draft", post(shipyard::draft))
        .route("/api/galaxy/odds", post(battles::odds))
        .route("/api/galaxy/battle", post(battles::battle))
        .route("/api/galaxy/counter", post(battles::counter))
        .with_state(state)
}

/// Galaxy's part of the catalog of all three games.
pub(crate) fn catalog(rules: &Rules) -> GalaxyCatalog {
    GalaxyCatalog { fleets: BUNDLED, computers: players::<Galaxy>().collect(), parts: Parts::under(rules) }
}
