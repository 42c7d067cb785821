//! Replays of any game: saving, showing and sharing them.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Request, State};
use axum::http::header::{CONTENT_TYPE, HeaderName};
use wardroom_catalog::{GameName, Visitor as GameVisitor};
use wardroom_core::{Film, Playable, Replay, ReplayError};
use wardroom_store::Snapshot;

use crate::app::{App, AppState};
use crate::limits;
use crate::protocol::{Code, Link};
use crate::rationing::Share;
use crate::refusal::{Result, body, trouble};
use crate::tables::NO_SEATING;
use crate::visitor::Visitor;
use crate::work::{blocking, secret};

/// A response whose body is JSON already.
type JsonText = ([(HeaderName, &'static str); 1], Bytes);

pub(crate) async fn file_of_link(State(app): AppState, visitor: Visitor, Path(link): Path<String>) -> Result<JsonText> {
    blocking(move || counted(&app, &visitor, app.tables.replay(&link)?)).await
}

pub(crate) async fn film_of_link(State(app): AppState, visitor: Visitor, Path(link): Path<String>) -> Result<JsonText> {
    let shared = Arc::clone(&app);
    counted(&app, &visitor, app.searches.run(&visitor, move |_| film(&shared.tables.replay(&link)?)).await?)
}

pub(crate) async fn film_of_file(State(app): AppState, visitor: Visitor, request: Request) -> Result<JsonText> {
    let replay = wardroom_files::decode(&body(request, limits::REPLAY_BYTES).await?)?;
    counted(&app, &visitor, app.searches.run(&visitor, move |_| film(&replay)).await?)
}

/// Keeps a replay under a link. It goes on no scoreboard, since the server did not referee it.
pub(crate) async fn share(State(app): AppState, visitor: Visitor, request: Request) -> Result<Json<Link>> {
    let store = app.store.clone().ok_or_else(|| Code::Busy.because("this server has no database to keep it in"))?;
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
    app.searches.run(&visitor, keep).await
}

fn film(replay: &str) -> Result<String> {
    struct Filming<'a>(&'a str);
    impl GameVisitor for Filming<'_> {
        type Output = std::result::Result<serde_json::Result<String>, ReplayError>;
        fn visit<G: Playable>(self) -> Self::Output {
            Ok(serde_json::to_string(&Film::of(Replay::<G>::from_json(self.0)?, limits::FILM_BYTES)?))
        }
    }
    GameName::of_replay(replay)?.visit(Filming(replay))?.map_err(trouble)
}

/// A body that counts against the limit on films until it has been read, or its connection is dropped.
fn counted(app: &App, visitor: &Visitor, mut json: String) -> Result<JsonText> {
    struct Unread {
        json: String,
        _share: Share,
    }
    impl AsRef<[u8]> for Unread {
        fn as_ref(&self) -> &[u8] {
            self.json.as_bytes()
        }
    }
    json.shrink_to_fit();
    let _share = app.films.claim_many(visitor.address, json.len() >> 20)?;
    Ok(([(CONTENT_TYPE, "application/json")], Bytes::from_owner(Unread { json, _share })))
}
