//! Who is asking, and what they may ask for.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use wardroom_core::Stop;
use wardroom_web::shared::{self, Code, Refusal, Result, blocking, locked, trouble};

use crate::app::{App, Quota};
use crate::database::INSTRUCTOR;
use crate::limits;
use crate::snapshot::{Snapshot, Student};

/// Somebody with a working link, and the class as it was when they asked.
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) app: Arc<App>,
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) quota: Arc<Quota>,
    pub(super) key: String,
}

impl Caller {
    /// The holder of a token, unless it is revoked or they have left the roster.
    pub(super) fn of_token(app: Arc<App>, snapshot: Arc<Snapshot>, token: Option<&str>) -> Result<Caller> {
        let Some(token) = token else {
            return Err(Code::Unauthorized.because("this site is for one class; your instructor has a link for you"));
        };
        let holder = app.site.database().holder(token)?;
        let Some(key) = holder.filter(|key| key == INSTRUCTOR || snapshot.student(key).is_some()) else {
            return Err(Code::Unauthorized.because("this link does not work; ask your instructor for a new one"));
        };
        let quota = app.quota(&key);
        locked(&quota.requests).take(Instant::now())?;
        Ok(Caller { app, snapshot, quota, key })
    }

    pub(super) fn is_instructor(&self) -> bool {
        self.key == INSTRUCTOR
    }

    pub(super) fn student(&self) -> Result<&Student> {
        self.snapshot.student(&self.key).ok_or_else(|| Code::Forbidden.because("only a student can do that"))
    }

    /// The student with this key, for the instructor.
    pub(super) fn student_named(&self, key: &str) -> Result<&Student> {
        let student = self.snapshot.student(key).filter(|_| self.is_instructor());
        student.ok_or_else(|| Code::NotFound.because("there is no such person on the roster"))
    }

    /// A large body. One person sends few at once, which bounds the memory that they take.
    pub(super) async fn body(&self, request: Request, limit: usize) -> Result<Bytes> {
        let _sending = self.quota.bodies.acquire().await.map_err(trouble)?;
        shared::body(request, limit).await
    }

    pub(super) async fn json<T: DeserializeOwned>(&self, request: Request, limit: usize) -> Result<T> {
        shared::parsed(&self.body(request, limit).await?)
    }

    /// Plays a game once this person's last is over and the site has room. It is stopped if the asker hangs up.
    pub(super) async fn play<T: Send + 'static>(
        self,
        game: impl FnOnce(&Caller, &Stop) -> Result<T> + Send + 'static,
    ) -> Result<Json<T>> {
        let quota = Arc::clone(&self.quota);
        let too_many = |_| Code::TooFast.because("you have one game running and one waiting; wait for those");
        let _asked = quota.games_asked.try_acquire().map_err(too_many)?;
        let own_turn = Arc::clone(&quota.game_running).acquire_owned().await.map_err(trouble)?;
        let place = Arc::clone(&self.app.games).acquire_owned().await.map_err(trouble)?;
        let stop = StopOnDrop(self.app.site.stop.child());
        let stopped = stop.0.clone();
        blocking(move || {
            let _held = (own_turn, place);
            game(&self, &stopped).map(Json)
        })
        .await
    }
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller> {
        parts.extensions.get().cloned().ok_or_else(|| trouble("a route was reached without a caller"))
    }
}

/// What every request passes through, whoever sent it.
pub(super) async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let answer = async {
        if request.uri().path().starts_with("/api/") {
            shared::check_origin(request.headers(), app.public_url.as_ref(), app.is_loopback)?;
        }
        let answer = tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await;
        answer.map_err(|_| Code::Idle.because("the request took too long"))
    };
    let mut response = answer.await.into_response();
    shared::add_headers(response.headers_mut());
    response
}

/// Lets in only those with a working link.
pub(super) async fn identify(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Result<Response> {
    let headers = request.headers().clone();
    let caller = blocking(move || {
        let snapshot = app.site.snapshot()?;
        let token = bearer(&headers).or_else(|| shared::cookie(&headers, &cookie_name(&snapshot)));
        Caller::of_token(app, snapshot, token)
    });
    let caller = caller.await?;
    request.extensions_mut().insert(caller);
    let mut response = next.run(request).await;
    // The next student at a lab's computer must not find this in its cache.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}

pub(super) async fn only_the_instructor(caller: Caller, request: Request, next: Next) -> Result<Response> {
    if !caller.is_instructor() {
        return Err(Code::Forbidden.because("only the instructor can do that"));
    }
    Ok(next.run(request).await)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn cookie_name(snapshot: &Snapshot) -> String {
    format!("wardroom_class_{}", snapshot.settings.name)
}

/// The header that has a browser keep a token where no script can read it, or with none forget it.
pub(super) fn set_cookie(app: &App, snapshot: &Snapshot, token: Option<&str>) -> [(header::HeaderName, String); 1] {
    const HALF_A_YEAR: u32 = 183 * 24 * 60 * 60;
    let (name, seconds) = (cookie_name(snapshot), if token.is_some() { HALF_A_YEAR } else { 0 });
    let secure = if app.public_url.as_ref().is_some_and(|url| url.is_https()) { "; Secure" } else { "" };
    let value = token.unwrap_or_default();
    [(header::SET_COOKIE, format!("{name}={value}; Path=/api; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"))]
}

pub(super) async fn sign_out(State(app): State<Arc<App>>) -> Result<impl IntoResponse> {
    blocking(move || Ok((set_cookie(&app, &*app.site.snapshot()?, None), Json(())))).await
}
