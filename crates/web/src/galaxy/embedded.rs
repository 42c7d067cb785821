//! The shipyard's routes inside another site, which knows its own visitors and may change its rules as it runs.

use std::net::Ipv4Addr;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use tower_service::Service;
use wardroom_core::Source;
use wardroom_galaxy::Rules;

use super::{ShipyardState, shipyard_routes};
use crate::limits;
use crate::refusal::Result;
use crate::searches::Searches;
use crate::visitor::Visitor;

/// Answers the requests under `/api/galaxy`.
pub struct EmbeddedShipyard {
    searches: Searches,
    designs: Searches,
}

impl Default for EmbeddedShipyard {
    fn default() -> EmbeddedShipyard {
        EmbeddedShipyard {
            searches: Searches::new(limits::QUICK_SEARCH_TIME),
            designs: Searches::new(limits::DESIGN_TIME),
        }
    }
}

impl EmbeddedShipyard {
    /// Answers the visitor with this `id`, under a rules file or else the standard rules.
    pub async fn answer(&self, mut request: Request, id: &str, rules: Option<&Source>) -> Result<Response> {
        let rules = rules.map(Rules::load).transpose()?.unwrap_or_default();
        let state = ShipyardState { rules, searches: self.searches.clone(), designs: self.designs.clone() };
        // A visitor who has an id queues by that, and never by their address.
        request.extensions_mut().insert(Visitor {
            id: id.to_owned(),
            address: Ipv4Addr::LOCALHOST.into(),
            is_new: false,
        });
        let mut routes = shipyard_routes::<()>(state);
        Ok(routes.call(request).await.into_response())
    }
}
