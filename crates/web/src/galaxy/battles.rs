//! One battle, the odds of many, and the search for a counter.

use axum::Json;
use axum::extract::State;
use wardroom_core::{Budget, Deadline, Film, Stop};
use wardroom_galaxy::shipyard::{own_film, own_matchup};
use wardroom_galaxy::{Bout, Computer, Matchup, Mix, Odds, Rules};

use super::ShipyardState;
use crate::limits;
use crate::protocol::{Battle, CounterFound, CounterWish, Duel, ExplainedOdds};
use crate::refusal::{Posted, Result, trouble};
use crate::visitor::Visitor;
use crate::work::fresh_seed;

/// How many battles are fought between looks at the clock.
const BATTLES_AT_A_TIME: u64 = 10;

fn matchup(duel: &Duel, rules: &Rules) -> Result<Matchup> {
    let mixes = [Mix::load_under(&duel.left, rules)?.value, Mix::load_under(&duel.right, rules)?.value];
    let computers = [Computer::built_in(&duel.left_computer)?, Computer::built_in(&duel.right_computer)?];
    let seed = duel.seed.map_or_else(fresh_seed, Ok)?;
    Ok(if duel.own { own_matchup(mixes, computers, seed) } else { Matchup::new(mixes, computers, seed) })
}

pub(super) async fn battle(
    State(state): State<ShipyardState>,
    visitor: Visitor,
    Posted(duel): Posted<Duel>,
) -> Result<Json<Battle>> {
    let allowed = state.limits(duel.mission.as_deref())?;
    let fight = move |_: &_| {
        let replay = matchup(&duel, allowed.rules())?.record(0).map_err(trouble)?.replay;
        let film_of = if duel.own { own_film } else { Film::of };
        Ok(Json(Battle { replay: replay.to_json(), film: film_of(replay, limits::FILM_BYTES)? }))
    };
    state.searches.run(&visitor, fight).await
}

/// As many battles as the time for a search allows. `left_chance` says how far they can be trusted.
pub(super) async fn odds(
    State(state): State<ShipyardState>,
    visitor: Visitor,
    Posted(duel): Posted<Duel>,
) -> Result<Json<ExplainedOdds>> {
    let allowed = state.limits(duel.mission.as_deref())?;
    let reckon = move |deadline: &Deadline| {
        let (matchup, mut odds) = (matchup(&duel, allowed.rules())?, Odds::default());
        while odds.battles == 0 || (odds.battles < limits::BATTLES_FOR_ODDS && !deadline.is_spent(odds.battles)) {
            odds.add(matchup.fight(odds.battles..odds.battles + BATTLES_AT_A_TIME, &Stop::default()).map_err(trouble)?);
        }
        Ok(Json(ExplainedOdds { chances: odds.chances(), why: matchup.why(&odds) }))
    };
    state.searches.run(&visitor, reckon).await
}

pub(super) async fn counter(
    State(state): State<ShipyardState>,
    visitor: Visitor,
    Posted(wish): Posted<CounterWish>,
) -> Result<Json<CounterFound>> {
    let allowed = state.limits(wish.mission.as_deref())?;
    let design = move |deadline: &Deadline| {
        let [mine, theirs] = [&wish.left_computer, &wish.right_computer]
            .map(|name| name.as_deref().map_or_else(|| Ok(Computer::admiral()), Computer::built_in));
        let enemy = Mix::load_under(&wish.against, allowed.rules())?.value;
        let designer = allowed.designer(enemy, fresh_seed()?)?.computers(mine?, theirs?);
        let found =
            designer.run(deadline, |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {}).map_err(trouble)?;
        Ok(Json(CounterFound {
            draft: found.fleet.into(),
            reasons: found.reasons,
            odds: ExplainedOdds { chances: found.odds.chances(), why: found.why },
        }))
    };
    state.designs.run(&visitor, design).await
}
