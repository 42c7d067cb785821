//! The routes, and those of their handlers that belong to no one game.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::routing::{any, delete, get, post};
use axum::{Extension, Json, Router, middleware};
use wardroom_core::Playable;
use wardroom_store::{MAX_NAME_CHARS, ScoreFilter};

use crate::gate::Visitor;
use crate::house::House;
use crate::protocol::{Catalog, Choice, Code, Link, Me, MyGame, NewTable, Refusal, Scores, ScoresWanted};
use crate::refusal::{Posted, Result};
use crate::work::blocking;
use crate::{galaxy, gate, inertia, limits, map_editor, pages, replays, socket, subs};

pub(crate) type Housed = State<Arc<House>>;
pub(crate) fn router(house: Arc<House>) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/catalog", get(catalog))
        .route("/api/me", get(me).delete(forget_me))
        .route("/api/scores", get(scores))
        .route("/api/tables", post(open_table))
        .route("/api/tables/{link}", delete(give_up))
        .route("/api/tables/{link}/socket", get(socket::connect))
        .route("/api/film", post(replays::film_of_file))
        .route("/api/replays", post(replays::share))
        .route("/api/replays/{link}", get(replays::file_of_link))
        .route("/api/replays/{link}/film", get(replays::film_of_link))
        .route("/api/inertia/check", post(inertia::check))
        .route("/api/inertia/edit", post(map_editor::edit))
        .route("/api/inertia/generate", post(inertia::generate))
        .route("/api/galaxy/draft", post(galaxy::draft))
        .route("/api/galaxy/odds", post(galaxy::odds))
        .route("/api/galaxy/battle", post(galaxy::battle))
        .route("/api/galaxy/counter", post(galaxy::counter))
        .route("/api/{*unknown}", any(no_such_route))
        .method_not_allowed_fallback(no_such_route)
        .fallback(get(pages::serve))
        .layer(middleware::from_fn_with_state(Arc::clone(&house), gate::pass))
        .with_state(house)
}

async fn no_such_route() -> Refusal {
    Code::NotFound.because("the server has no such route")
}

pub(crate) fn players<G: Playable>() -> impl Iterator<Item = Choice> {
    G::PLAYERS.iter().map(|player| Choice { name: player.name, about: player.about })
}

async fn catalog() -> Result<Json<Catalog>> {
    let catalog = || Catalog {
        subs: subs::catalog(),
        inertia: inertia::catalog(),
        galaxy: galaxy::catalog(),
        max_name_chars: MAX_NAME_CHARS,
    };
    blocking(move || Ok(Json(catalog()))).await
}

async fn me(State(house): Housed, Extension(visitor): Extension<Visitor>) -> Result<Json<Me>> {
    blocking(move || {
        let Some(store) = house.store() else { return Ok(Json(Me { games: Vec::new(), saving: false })) };
        let games = store.games_of_visitor(&visitor.id, limits::ROWS_LISTED as usize)?.into_iter().map(|game| MyGame {
            link: game.link.unwrap_or_default(),
            game: game.game,
            title: game.title,
            finished: game.finished,
            played_at: game.played_at,
        });
        Ok(Json(Me { games: games.collect(), saving: true }))
    })
    .await
}

async fn forget_me(housed: Housed, visitor: Extension<Visitor>) -> Result<Json<Me>> {
    let (house, forgotten) = (Arc::clone(&housed), visitor.clone());
    blocking(move || house.forget(&forgotten)).await?;
    me(housed, visitor).await
}

async fn give_up(housed: Housed, visitor: Extension<Visitor>, Path(link): Path<String>) -> Result<Json<Me>> {
    let (house, leaver) = (Arc::clone(&housed), visitor.clone());
    blocking(move || house.room(&link, &leaver)?.give_up(&house, &leaver)).await?;
    me(housed, visitor).await
}

async fn scores(State(house): Housed, Query(wanted): Query<ScoresWanted>) -> Result<Json<Scores>> {
    blocking(move || {
        let Some(store) = house.store() else { return Ok(Json(Scores::default())) };
        let (game, variant) = (wanted.game.as_deref(), wanted.variant.as_deref());
        let filter = ScoreFilter { game, variant, name: None, served: true, limit: Some(limits::ROWS_LISTED) };
        Ok(Json(Scores { games: store.scores(filter)?, bests: store.bests(filter)? }))
    })
    .await
}

async fn open_table(
    State(house): Housed,
    visitor: Extension<Visitor>,
    Posted(wish): Posted<NewTable>,
) -> Result<Json<Link>> {
    blocking(move || Ok(Json(Link { link: house.open_table(&visitor, &wish)? }))).await
}
