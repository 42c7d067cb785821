//! The routes, and those of their handlers that belong to no one game.

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::header::{CONTENT_TYPE, HeaderName};
use axum::routing::{any, delete, get, post};
use axum::{Extension, Json, Router, middleware};
use wardroom_catalog::{GameName, Visitor as GameVisitor};
use wardroom_core::{Film, Playable, Replay, ReplayError};
use wardroom_store::{MAX_NAME_CHARS, ScoreFilter, Snapshot};

use crate::gate::Visitor;
use crate::house::House;
use crate::protocol::{Catalog, Choice, Code, Link, Me, MyGame, NewTable, Refusal, Scores, ScoresWanted};
use crate::refusal::{Posted, Result, body, trouble};
use crate::room::NO_SEATING;
use crate::work::{blocking, secret};
use crate::{galaxy, gate, inertia, limits, pages, socket, subs};

pub(crate) type Housed = State<Arc<House>>;
/// A response whose body is JSON already.
type JsonText = ([(HeaderName, &'static str); 1], String);

pub(crate) fn router(house: Arc<House>) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/catalog", get(catalog))
        .route("/api/me", get(me).delete(forget_me))
        .route("/api/scores", get(scores))
        .route("/api/tables", post(open_table))
        .route("/api/tables/{link}", delete(give_up))
        .route("/api/tables/{link}/socket", get(socket::connect))
        .route("/api/film", post(film_of_file))
        .route("/api/replays", post(share_replay))
        .route("/api/replays/{link}", get(replay))
        .route("/api/replays/{link}/film", get(film_of_link))
        .route("/api/inertia/check", post(inertia::check))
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

async fn replay(State(house): Housed, Path(link): Path<String>) -> Result<JsonText> {
    blocking(move || house.replay(&link).map(as_json)).await
}

async fn film_of_link(State(house): Housed, Path(link): Path<String>) -> Result<JsonText> {
    let keeper = Arc::clone(&house);
    house.searches.run(move |_| film(&keeper.replay(&link)?).map(as_json)).await
}

async fn film_of_file(State(house): Housed, request: Request) -> Result<JsonText> {
    let replay = wardroom_files::decode(&body(request, limits::REPLAY_BYTES).await?)?;
    house.searches.run(move |_| film(&replay).map(as_json)).await
}

/// Keeps a replay under a link. It goes on no scoreboard, since the server did not referee it.
async fn share_replay(State(house): Housed, request: Request) -> Result<Json<Link>> {
    let store =
        house.store().cloned().ok_or_else(|| Code::Busy.because("this server has no database to keep it in"))?;
    let replay = wardroom_files::decode(&body(request, limits::SHARED_REPLAY_BYTES).await?)?;
    let share = move |_: &_| {
        film(&replay)?;
        let (link, game) = (secret()?, GameName::of_replay(&replay)?.as_str());
        let (title, seating) = ("a shared replay".to_owned(), NO_SEATING.to_owned());
        store.finish_game(
            None,
            &Snapshot { link: Some(&link), game, title, seating, replay, people: Vec::new() },
            &[],
        )?;
        Ok(Json(Link { link }))
    };
    house.searches.run(share).await
}

fn film(replay: &str) -> Result<String> {
    struct Projector<'a>(&'a str);
    impl GameVisitor for Projector<'_> {
        type Output = std::result::Result<serde_json::Result<String>, ReplayError>;
        fn visit<G: Playable>(self) -> Self::Output {
            Ok(serde_json::to_string(&Film::of(Replay::<G>::from_json(self.0)?, limits::FILM_BYTES)?))
        }
    }
    GameName::of_replay(replay)?.visit(Projector(replay))?.map_err(trouble)
}

fn as_json(text: String) -> JsonText {
    ([(CONTENT_TYPE, "application/json")], text)
}
