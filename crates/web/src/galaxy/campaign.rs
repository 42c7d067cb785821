//! The campaign, and each visitor's stars in it.

use axum::Json;
use axum::extract::{Path, State};
use wardroom_galaxy::campaign::{MISSIONS, Mission, Progress, Verdict};
use wardroom_galaxy::shipyard::own_film;
use wardroom_store::{Owner, Store};

use crate::app::AppState;
use crate::limits;
use crate::protocol::{Battle, Campaign, MissionAttempt, MissionBattle, MissionRecord};
use crate::refusal::{Posted, Result};
use crate::visitor::Visitor;
use crate::work::blocking;

fn progress(store: &Store, visitor: &Visitor) -> Result<Progress> {
    Ok(store.progress(Owner::Visitor(&visitor.id), Progress::KEY)?.unwrap_or_default())
}

fn record(store: &Store, visitor: &Visitor, mission: &Mission, verdict: &Verdict) -> Result<()> {
    let mut progress = progress(store, visitor)?;
    if progress.record(mission, verdict) {
        store.set_progress(Owner::Visitor(&visitor.id), Progress::KEY, &progress)?;
    }
    Ok(())
}

pub(crate) async fn missions(State(app): AppState, visitor: Visitor) -> Result<Json<Campaign>> {
    blocking(move || {
        let progress = app.store.as_ref().map(|store| progress(store, &visitor)).transpose()?.unwrap_or_default();
        let (stars, most_stars) = progress.stars();
        let missions =
            MISSIONS.iter().map(|it| MissionRecord { mission: it.into(), best: progress.best(it) }).collect();
        let next = progress.next().map(Into::into);
        Ok(Json(Campaign { missions, next, stars, most_stars, saving: app.store.is_some() }))
    })
    .await
}

/// The same fleet always has the same result, so asking twice does no harm.
pub(crate) async fn fight(
    State(app): AppState,
    visitor: Visitor,
    Path(name): Path<String>,
    Posted(attempt): Posted<MissionAttempt>,
) -> Result<Json<MissionBattle>> {
    let (mission, store, player) = (Mission::named(&name)?, app.store.clone(), visitor.clone());
    let fight = move |_: &_| {
        let (replay, verdict) = mission.fight(mission.limits().load(&attempt.fleet)?.value, attempt.is_designed)?;
        let is_saved = store.is_some_and(|store| record(&store, &player, mission, &verdict).is_ok());
        let battle = Battle { replay: replay.to_json(), film: own_film(replay, limits::FILM_BYTES)? };
        Ok(Json(MissionBattle { battle, verdict, is_saved }))
    };
    app.searches.run(&visitor, fight).await
}
