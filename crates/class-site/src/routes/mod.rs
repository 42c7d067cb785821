//! The site's routes. Each names whose it is by the group that it is in.

mod caller;
mod instructor;
mod ladder;
mod responses;
mod student;
mod submissions;

use std::sync::Arc;

use axum::routing::{any, get, post, put};
use axum::{Router, middleware};
use wardroom_web::shared::{Code, Refusal};

use crate::app::App;

pub(crate) fn router(app: Arc<App>) -> Router {
    let for_the_instructor = Router::new()
        .route("/api/class/people", get(instructor::overview))
        .route(
            "/api/class/people/{key}/link",
            get(instructor::link).post(instructor::renew_link).delete(instructor::revoke_link),
        )
        .route("/api/class/people/{key}/extension", put(instructor::extend))
        .route("/api/class/assignment", post(instructor::consent))
        .route("/api/class/downloads/{name}", get(instructor::download))
        .route("/api/class/similar", get(instructor::similar))
        .route("/api/class/fights", post(instructor::fight))
        .route("/api/class/ladder/settings", put(ladder::change_settings))
        .route("/api/class/showdown", post(ladder::hold_showdown))
        .route("/api/class/showdown/{*path}", get(ladder::showdown_file))
        .route_layer(middleware::from_fn(caller::only_the_instructor));
    let for_the_class = Router::new()
        .route("/api/class/me", get(student::welcome))
        .route("/api/class/starter", get(student::starter))
        .route("/api/class/draft", get(student::draft).put(student::change_draft))
        .route("/api/class/tries", post(student::try_out))
        .route("/api/class/submissions", get(submissions::history).post(submissions::submit))
        .route("/api/class/submissions/{id}", get(submissions::one))
        .route("/api/class/submissions/{id}/files", get(submissions::zip))
        .route("/api/class/submissions/{id}/source", get(submissions::source))
        .route("/api/class/ladder", get(ladder::standings))
        .route("/api/class/ladder/game", get(ladder::game))
        .route("/api/galaxy/{route}", any(student::shipyard))
        .merge(for_the_instructor)
        .route_layer(middleware::from_fn_with_state(Arc::clone(&app), caller::identify));
    Router::new()
        .merge(for_the_class)
        .route("/healthz", get(async || "ok\n"))
        .route("/api/class/session", post(student::sign_in).delete(caller::sign_out))
        .route("/api/{*unknown}", any(no_such_route))
        .method_not_allowed_fallback(no_such_route)
        .fallback(get(async |uri, headers| wardroom_web::shared::client_file(&uri, &headers, "class/index.html")))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), caller::guard))
        .with_state(app)
}

async fn no_such_route() -> Refusal {
    Code::NotFound.because("the site has no such route")
}
