//! The routes, and those of their handlers that belong to no one game.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::routing::{any, delete, get, post};
use axum::{Json, Router, middleware};
use wardroom_galaxy::Rules;
use wardroom_store::{MAX_NAME_CHARS, ScoreFilter};

use crate::app::{App, AppState};
use crate::gate::Gate;
use crate::protocol::{Catalog, Code, Link, Me, MyGame, NewTable, Refusal, Scores, ScoresWanted};
use crate::refusal::{Posted, Result};
use crate::visitor::Visitor;
use crate::work::blocking;
use crate::{galaxy, gate, inertia, limits, map_editor, pages, puzzles, replays, socket, subs};

pub(crate) fn router(app: Arc<App>, gate: Arc<Gate>, galaxy_rules: Rules) -> Router {
    let shipyard = galaxy::ShipyardState {
        rules: galaxy_rules.clone(),
        searches: app.searches.clone(),
        designs: app.designs.clone(),
    };
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/catalog", get(move || catalog(galaxy_rules)))
        .route("/api/me", get(me).delete(forget_me))
        .route("/api/scores", get(scores))
        .route("/api/tables", post(open_table))
        .route("/api/tables/{link}", delete(leave))
        .route("/api/tables/{link}/socket", get(socket::connect))
        .route("/api/film", post(replays::film_of_file))
        .route("/api/replays", post(replays::share))
        .route("/api/replays/{link}", get(replays::file_of_link))
        .route("/api/replays/{link}/film", get(replays::film_of_link))
        .route("/api/subs/arrange", post(subs::arrange))
        .route("/api/inertia/packs", get(puzzles::packs))
        .route("/api/inertia/daily", get(puzzles::daily))
        .route("/api/inertia/briefing", post(puzzles::brief))
        .route("/api/inertia/another", post(inertia::another))
        .route("/api/inertia/check", post(inertia::check))
        .route("/api/inertia/edit", post(map_editor::edit))
        .route("/api/inertia/generate", post(inertia::generate))
        .route("/api/galaxy/campaign", get(galaxy::campaign::missions))
        .route("/api/galaxy/campaign/{mission}", post(galaxy::campaign::fight))
        .merge(galaxy::shipyard_routes(shipyard))
        .route("/api/{*unknown}", any(no_such_route))
        .method_not_allowed_fallback(no_such_route)
        .fallback(get(pages::serve))
        .layer(middleware::from_fn_with_state(gate, gate::pass))
        .with_state(app)
}

async fn no_such_route() -> Refusal {
    Code::NotFound.because("the server has no such route")
}

async fn catalog(galaxy_rules: Rules) -> Result<Json<Catalog>> {
    let catalog = move || Catalog {
        subs: subs::catalog(),
        inertia: inertia::catalog(),
        galaxy: galaxy::catalog(&galaxy_rules),
        max_name_chars: MAX_NAME_CHARS,
    };
    blocking(move || Ok(Json(catalog()))).await
}

fn games_of(app: &App, visitor: &Visitor) -> Result<Json<Me>> {
    let Some(store) = &app.store else { return Ok(Json(Me { games: Vec::new(), saving: false })) };
    // However many games have been finished since, an open one stays on the list.
    let mut finished = 0;
    let games = store.games_of_visitor(&visitor.id, usize::MAX)?.into_iter().filter(|game| {
        finished += u32::from(game.finished);
        !game.finished || finished <= limits::ROWS_LISTED
    });
    let games = games.map(|game| MyGame {
        link: game.link.unwrap_or_default(),
        game: game.game,
        title: game.title,
        finished: game.finished,
        played_at: game.played_at,
    });
    Ok(Json(Me { games: games.collect(), saving: true }))
}

async fn me(State(app): AppState, visitor: Visitor) -> Result<Json<Me>> {
    blocking(move || games_of(&app, &visitor)).await
}

async fn forget_me(State(app): AppState, visitor: Visitor) -> Result<Json<Me>> {
    blocking(move || app.tables.forget(&visitor).and_then(|()| games_of(&app, &visitor))).await
}

async fn leave(State(app): AppState, visitor: Visitor, Path(link): Path<String>) -> Result<Json<Me>> {
    blocking(move || app.tables.leave(&link, &visitor).and_then(|()| games_of(&app, &visitor))).await
}

async fn scores(State(app): AppState, visitor: Visitor, Query(wanted): Query<ScoresWanted>) -> Result<Json<Scores>> {
    let Some(store) = app.store.clone() else { return Ok(Json(Scores::default())) };
    let read = move |_: &_| {
        let (game, variant) = (wanted.game.as_deref(), wanted.variant.as_deref());
        let filter = ScoreFilter { game, variant, name: None, served: true, limit: Some(limits::ROWS_LISTED) };
        Ok(Json(Scores { games: store.scores(filter)?, bests: store.bests(filter)?, this_game: None }))
    };
    app.searches.run(&visitor, read).await
}

async fn open_table(State(app): AppState, visitor: Visitor, Posted(wish): Posted<NewTable>) -> Result<Json<Link>> {
    blocking(move || Ok(Json(Link { link: app.tables.open(&visitor, &wish)? }))).await
}
