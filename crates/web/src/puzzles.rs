//! Inertia's packs and daily puzzles, and what a visitor has made of them.

use axum::Json;
use axum::extract::{Query, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{Game, Nodes, Source};
use wardroom_inertia::{Award, Briefing, Daily, Inertia, Map, PACKS, Pack, Progress, Stars, Verdict, Winnable};
use wardroom_session::{board_of, saved_game_on};
use wardroom_store::{Owner, ScoreFilter, Store};

use crate::app::AppState;
use crate::inertia::{check_size, picture};
use crate::protocol::MapPicture;
use crate::refusal::{Posted, Result};
use crate::visitor::Visitor;
use crate::work::blocking;

const DAILY_ROWS: usize = 20;
/// Enough to find why a small map cannot be won.
const WARNING_BUDGET: Nodes = Nodes(20_000);

fn progress_of(store: Option<&Store>, visitor: &str) -> Result<Progress> {
    let mut progress = Progress::default();
    let Some(store) = store else { return Ok(progress) };
    for win in store.solo_wins(Owner::Visitor(visitor), Inertia::NAME)? {
        progress.add_win(&win.variant, win.turns, win.assisted, &win.played_at);
    }
    Ok(progress)
}

/// The packs, with this visitor's stars.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Packs {
    packs: Vec<PackProgress>,
    /// The name of the puzzle to play next, until every star is earned.
    next: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
struct PackProgress {
    title: &'static str,
    idea: &'static str,
    stars: usize,
    most_stars: usize,
    puzzles: Vec<PuzzleProgress>,
}

#[derive(Serialize, JsonSchema)]
struct PuzzleProgress {
    name: &'static str,
    title: &'static str,
    stars: Stars,
}

pub(crate) async fn packs(State(app): AppState, visitor: Visitor) -> Result<Json<Packs>> {
    let progress = blocking(move || progress_of(app.store.as_ref(), &visitor.id)).await?;
    let listed = |pack: &Pack| {
        let puzzles =
            pack.maps.iter().map(|it| PuzzleProgress { name: it.name, title: it.title, stars: progress.stars(it) });
        let (stars, most_stars) = progress.stars_in(pack);
        PackProgress { title: pack.title, idea: pack.idea, stars, most_stars, puzzles: puzzles.collect() }
    };
    Ok(Json(Packs { packs: PACKS.iter().map(listed).collect(), next: progress.next_puzzle().map(|next| next.name) }))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DayWanted {
    /// The visitor's own date. By default it is the server's.
    date: Option<Daily>,
}

/// A date's puzzle, and how this visitor and the others have done on it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Day {
    /// Its map's name.
    name: String,
    title: String,
    par: u32,
    stars: Stars,
    /// For how many days in a row they have won the day's puzzle.
    streak: u32,
    /// A line to send to friends, once they have won.
    share: Option<String>,
    /// The best wins on this server, best first.
    scoreboard: Vec<DailyWin>,
}

#[derive(Serialize, JsonSchema)]
struct DailyWin {
    name: String,
    moves: u32,
    stars: Stars,
    assisted: bool,
}

pub(crate) async fn daily(
    State(app): AppState,
    visitor: Visitor,
    Query(wanted): Query<DayWanted>,
) -> Result<Json<Day>> {
    let daily = wanted.date.unwrap_or_else(Daily::today);
    blocking(move || {
        let progress = progress_of(app.store.as_ref(), &visitor.id)?;
        Ok(Json(Day {
            name: daily.name(),
            title: daily.title(),
            par: daily.par().moves,
            stars: progress.daily_stars(daily),
            streak: progress.streak(daily),
            share: progress.share_line(daily),
            scoreboard: app.store.as_ref().map(|store| scoreboard(store, daily)).transpose()?.unwrap_or_default(),
        }))
    })
    .await
}

/// Wins with no help come first.
fn scoreboard(store: &Store, daily: Daily) -> Result<Vec<DailyWin>> {
    let (board, par) = (board_of::<Inertia>(&daily.map()), daily.par());
    // By name too, or a copy under another name could be played before the day began.
    let name = daily.name();
    let filter =
        ScoreFilter { game: Some(Inertia::NAME), variant: Some(&name), served: true, ..ScoreFilter::default() };
    let mut wins = Vec::new();
    for best in store.bests_on(Some(&board), filter)? {
        let Some(moves) = best.fewest_turns else { continue };
        wins.push(DailyWin { name: best.name, moves, stars: par.stars(moves, best.assisted), assisted: best.assisted });
    }
    wins.sort_by_key(|win| (win.assisted, win.moves));
    wins.truncate(DAILY_ROWS);
    Ok(wins)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapToBrief {
    map: Source,
    /// A lone player's win on it, for its award. The scoreboard takes no notice of this.
    win: Option<WinToAward>,
}

#[derive(Deserialize, JsonSchema)]
struct WinToAward {
    moves: u32,
    assisted: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct BriefedMap {
    picture: MapPicture,
    #[serde(flatten)]
    briefing: Briefing,
    /// Why the map cannot be won, if it cannot.
    warning: Option<String>,
    /// The link of this visitor's unfinished game on it.
    saved: Option<String>,
    award: Option<Award>,
}

pub(crate) async fn brief(
    State(app): AppState,
    visitor: Visitor,
    Posted(MapToBrief { map, win }): Posted<MapToBrief>,
) -> Result<Json<BriefedMap>> {
    let load = move || {
        let map = Map::load(&map)?;
        check_size(map.size(), map.players())?;
        Ok((Briefing::of_known(&map), map))
    };
    let (known, map) = blocking(load).await?;
    // Only a custom map needs a search, so the packs never wait in the queue.
    let (briefing, warning) = match (known, map.clone()) {
        (Some(briefing), _) => (briefing, None),
        (None, map) => app.searches.run(&visitor, move |_| Ok((Briefing::of(&map), warning_of(&map)))).await?,
    };
    blocking(move || {
        let store = app.store.as_ref();
        let saved =
            store.map(|store| saved_game_on::<Inertia>(store, Owner::Visitor(&visitor.id), &map)).transpose()?;
        let award = match win {
            Some(win) => briefing.award(win.moves, win.assisted, &progress_of(store, &visitor.id)?),
            None => None,
        };
        let saved = saved.flatten().and_then(|stored| stored.summary.link);
        Ok(Json(BriefedMap { picture: picture(&map), briefing, warning, saved, award }))
    })
    .await
}

fn warning_of(map: &Map) -> Option<String> {
    let verdict = Verdict::of(map, &WARNING_BUDGET);
    (verdict.winnable == Winnable::No).then_some(verdict.text)
}
