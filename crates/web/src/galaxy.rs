//! Galaxy Conflict on the server: the shipyard, odds and battles.

use axum::Json;
use axum::extract::State;

use wardroom_core::{Budget, Deadline, Film, Stop};
use wardroom_galaxy::{BUNDLED, Bout, Computer, Designer, Draft, Fleet, Galaxy, Matchup, Mix, Odds, Parts};

use crate::app::AppState;
use crate::limits;
use crate::protocol::{
    Battle, CounterFound, CounterWish, DraftChange, DraftStart, Duel, ExplainedOdds, GalaxyCatalog, Shipyard, players,
};
use crate::refusal::{Posted, Result, trouble};
use crate::visitor::Visitor;
use crate::work::{blocking, fresh_seed};

/// How many battles are fought between looks at the clock.
const BATTLES_AT_A_TIME: u64 = 10;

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

fn matchup(duel: &Duel) -> Result<Matchup> {
    let mixes = [Mix::load(&duel.left)?.value, Mix::load(&duel.right)?.value];
    let computers = [Computer::built_in(&duel.left_computer)?, Computer::built_in(&duel.right_computer)?];
    Ok(Matchup::new(mixes, computers, fresh_seed()?))
}

pub(crate) async fn battle(State(app): AppState, visitor: Visitor, Posted(duel): Posted<Duel>) -> Result<Json<Battle>> {
    let fight = move |_: &_| {
        let replay = matchup(&duel)?.record(0).map_err(trouble)?.replay;
        Ok(Json(Battle { replay: replay.to_json(), film: Film::of(replay, limits::FILM_BYTES)? }))
    };
    app.searches.run(&visitor, fight).await
}

/// As many battles as the time for a search allows. `left_chance` says how far they can be trusted.
pub(crate) async fn odds(
    State(app): AppState,
    visitor: Visitor,
    Posted(duel): Posted<Duel>,
) -> Result<Json<ExplainedOdds>> {
    let reckon = move |deadline: &Deadline| {
        let (matchup, mut odds) = (matchup(&duel)?, Odds::default());
        while odds.battles == 0 || (odds.battles < limits::BATTLES_FOR_ODDS && !deadline.is_spent(odds.battles)) {
            odds.add(matchup.fight(odds.battles..odds.battles + BATTLES_AT_A_TIME, &Stop::default()).map_err(trouble)?);
        }
        Ok(Json(ExplainedOdds { chances: odds.chances(), why: matchup.why(&odds) }))
    };
    app.searches.run(&visitor, reckon).await
}

pub(crate) async fn counter(
    State(app): AppState,
    visitor: Visitor,
    Posted(wish): Posted<CounterWish>,
) -> Result<Json<CounterFound>> {
    let design = move |deadline: &Deadline| {
        let [mine, theirs] = [&wish.left_computer, &wish.right_computer]
            .map(|name| name.as_deref().map_or_else(|| Ok(Computer::admiral()), Computer::built_in));
        let designer = Designer::new(Mix::load(&wish.against)?.value, fresh_seed()?).computers(mine?, theirs?);
        let found =
            designer.run(deadline, |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {}).map_err(trouble)?;
        Ok(Json(CounterFound {
            draft: found.fleet.into(),
            reasons: found.reasons,
            odds: ExplainedOdds { chances: found.odds.chances(), why: found.why },
        }))
    };
    app.designs.run(&visitor, design).await
}
