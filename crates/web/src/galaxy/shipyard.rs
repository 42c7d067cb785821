//! Building a fleet, and choosing its enemy.

use axum::Json;
use axum::extract::{Query, Request, State};
use wardroom_core::Source;
use wardroom_galaxy::campaign::Mission;
use wardroom_galaxy::shipyard::{self, Done, MAX_NAME_CHARS, Shipyard};
use wardroom_galaxy::{BUNDLED, Draft, Fleet, Galaxy, Loaded, Mix};

use super::ShipyardState;
use crate::protocol::{
    Choice, DraftChange, DraftStart, EditedDraft, EnemyChoice, EnemyRead, EnemyToRead, ShipyardAnswer, ShipyardCatalog,
    ShipyardRequest, ShipyardWanted, players,
};
use crate::refusal::{Posted, Result, body, parsed};
use crate::work::{blocking, fresh_seed};

/// A request brings all of a player's fleets, which under generous rules are more than other requests may be.
const REQUEST_BYTES: usize = 256 << 10;

pub(super) async fn catalog(
    State(state): State<ShipyardState>,
    Query(wanted): Query<ShipyardWanted>,
) -> Result<Json<ShipyardCatalog>> {
    blocking(move || {
        let mission = wanted.mission.as_deref().map(Mission::named).transpose()?;
        let limits = state.limits(wanted.mission.as_deref())?;
        let mut enemies = Vec::new();
        for bundled in BUNDLED {
            let mix = Mix::load_under(&Source::Named(bundled.name.to_owned()), limits.rules())?.value;
            enemies.push(EnemyChoice { name: bundled.name, about: bundled.about, summary: shipyard::summary(&mix) });
        }
        Ok(Json(ShipyardCatalog {
            parts: limits.parts(),
            ready_fleets: limits.ready_fleets().iter().map(|it| Choice { name: it.name, about: it.about }).collect(),
            allows_random: limits.are_the_rules(),
            enemies,
            computers: players::<Galaxy>().collect(),
            opponent: mission.map(Mission::opponent).unwrap_or_default(),
            is_standard: limits.rules().is_standard(),
            max_name_chars: MAX_NAME_CHARS,
            mission: mission.map(Into::into),
        }))
    })
    .await
}

pub(super) async fn act(State(state): State<ShipyardState>, request: Request) -> Result<Json<ShipyardAnswer>> {
    let json = body(request, REQUEST_BYTES).await?;
    blocking(move || {
        let ShipyardRequest { mission, saved, open, action } = parsed(&json)?;
        let mut shipyard = Shipyard::open(saved.unwrap_or_default(), open, state.limits(mission.as_deref())?);
        let Done { row, notices } = match action {
            Some(action) => shipyard.act(action, fresh_seed()?)?,
            None => Done::default(),
        };
        Ok(Json(ShipyardAnswer { saved: shipyard.saved().clone(), sheet: shipyard.sheet(), row, notices }))
    })
    .await
}

pub(super) async fn enemy(
    State(state): State<ShipyardState>,
    Posted(EnemyToRead { enemy }): Posted<EnemyToRead>,
) -> Result<Json<EnemyRead>> {
    blocking(move || {
        let Loaded { value, notices, .. } = Mix::load_under(&enemy, &state.rules)?;
        Ok(Json(EnemyRead { summary: shipyard::summary(&value), notices }))
    })
    .await
}

pub(super) async fn draft(
    State(ShipyardState { rules, .. }): State<ShipyardState>,
    Posted(DraftChange { from, edits }): Posted<DraftChange>,
) -> Result<Json<EditedDraft>> {
    blocking(move || {
        let (mut draft, notices) = match from {
            DraftStart::Draft(list) => (list.draft(&rules)?, Vec::new()),
            DraftStart::Source(source) => {
                Fleet::load_under(&source, &rules).map(|loaded| (Draft::from(loaded.value), loaded.notices))?
            }
            DraftStart::Random => (Fleet::random_under(fresh_seed()?, &rules).into(), Vec::new()),
        };
        edits.into_iter().try_for_each(|edit| draft.edit(edit))?;
        Ok(Json(EditedDraft { sheet: draft.sheet(), draft, notices }))
    })
    .await
}
