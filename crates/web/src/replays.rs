//! Replays of any game: saving, showing and sharing them.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Request, State};
use axum::http::header::{CONTENT_TYPE, HeaderName};
use wardroom_catalog::{GameName, Visitor as GameVisitor};
use wardroom_core::{Film, Playable, Replay, ReplayError};
use wardroom_store::Snapshot;

use crate::limits;
use crate::protocol::{Code, Link};
use crate::refusal::{Result, body, trouble};
use crate::room::NO_SEATING;
use crate::routes::Housed;
use crate::work::{blocking, secret};

/// A response whose body is JSON already.
type JsonText = ([(HeaderName, &'static str); 1], String);

pub(crate) async fn file_of_link(State(house): Housed, Path(link): Path<String>) -> Result<JsonText> {
    blocking(move || house.replay(&link).map(as_json)).await
}

pub(crate) async fn film_of_link(State(house): Housed, Path(link): Path<String>) -> Result<JsonText> {
    let keeper = Arc::clone(&house);
    house.searches.run(move |_| film(&keeper.replay(&link)?).map(as_json)).await
}

pub(crate) async fn film_of_file(State(house): Housed, request: Request) -> Result<JsonText> {
    let replay = wardroom_files::decode(&body(request, limits::REPLAY_BYTES).await?)?;
    house.searches.run(move |_| film(&replay).map(as_json)).await
}

/// Keeps a replay under a link. It goes on no scoreboard, since the server did not referee it.
pub(crate) async fn share(State(house): Housed, request: Request) -> Result<Json<Link>> {
    let store =
        house.store().cloned().ok_or_else(|| Code::Busy.because("this server has no database to keep it in"))?;
    let replay = wardroom_files::decode(&body(request, limits::SHARED_REPLAY_BYTES).await?)?;
    let keep = move |_: &_| {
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
    house.searches.run(keep).await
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
