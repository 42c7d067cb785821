//! Galaxy Conflict on the server: the shipyard, odds and battles.

use axum::Json;
use axum::extract::State;
use wardroom_core::{Budget, Film, Stop};
use wardroom_galaxy::{BUNDLED, Draft, Fleet, Galaxy, Parts};

use crate::limits;
use crate::protocol::{Battle, DraftChange, DraftStart, Duel, GalaxyCatalog, Shipyard};
use crate::refusal::{Posted, Result, trouble};
use crate::routes::{Housed, players};
use crate::work::{blocking, fresh_seed};

pub(crate) fn catalog() -> GalaxyCatalog {
    GalaxyCatalog { fleets: BUNDLED, computers: players::<Galaxy>().collect(), parts: Parts::all() }
}

pub(crate) async fn draft(Posted(DraftChange { from, edits }): Posted<DraftChange>) -> Result<Json<Shipyard>> {
    blocking(move || {
        let (mut draft, notices) = match from {
            DraftStart::Draft(draft) => (draft, Vec::new()),
            DraftStart::Source(source) => {
                Fleet::load(&source).map(|loaded| (Draft::from(loaded.value), loaded.notices))?
            }
            DraftStart::Random => (Fleet::random(fresh_seed()?).into(), Vec::new()),
        };
        edits.into_iter().try_for_each(|edit| draft.edit(edit))?;
        Ok(Json(Shipyard { sheet: draft.sheet(), draft, notices }))
    })
    .await
}
