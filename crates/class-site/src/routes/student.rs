//! The routes of a student's own work: the task, the draft and tries.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use wardroom_core::EntryPart;
use wardroom_web::shared::{Code, Posted, Result, blocking};

use super::caller::{Caller, set_cookie};
use super::responses::attachment;
use crate::app::App;
use crate::error::SiteError;
use crate::protocol::{Draft, DraftChange, DraftSaved, SignIn, TriedGame, TryWish, Welcome};
use crate::{files, games, limits};

pub(super) async fn sign_in(State(app): State<Arc<App>>, Posted(SignIn { token }): Posted<SignIn>) -> Result<Response> {
    blocking(move || {
        let caller = Caller::of_token(Arc::clone(&app), app.site.snapshot()?, Some(&token))?;
        Ok((set_cookie(&app, &caller.snapshot, Some(&token)), Json(welcome_for(&caller))).into_response())
    })
    .await
}

pub(super) async fn welcome(caller: Caller) -> Json<Welcome> {
    Json(welcome_for(&caller))
}

fn welcome_for(caller: &Caller) -> Welcome {
    let (snapshot, student) = (&caller.snapshot, caller.student().ok());
    let (class, assignment) = (&snapshot.class, snapshot.assignment());
    let usual_deadline = assignment.deadline.as_ref().map(|deadline| deadline.timestamp());
    let deadline =
        usual_deadline.map(|usual| student.and_then(|it| it.person.extension).map_or(usual, |own| own.max(usual)));
    let format = class.contest_format();
    let usual_path = |part: EntryPart| part.usual_paths.first().copied().unwrap_or_default().to_owned();
    Welcome {
        name: student.map_or("Instructor", |student| &student.person.name).to_owned(),
        is_instructor: caller.is_instructor(),
        partners: student.map(|student| snapshot.partners(student)).unwrap_or_default(),
        storage_key: format!("{} {}", snapshot.settings.name, caller.key),
        title: assignment.title.clone(),
        game: assignment.scheme.game.to_string(),
        task: class.task().to_owned(),
        deadline: deadline.map(|deadline| deadline.to_string()),
        is_extended: deadline != usual_deadline,
        late_percent: assignment.late_credit,
        opponents: class.built_in_players().into_iter().map(str::to_owned).collect(),
        bot_path: usual_path(format.bot),
        fleet_path: format.fleet.filter(|_| assignment.scheme.terms.is_none()).map(usual_path),
        max_bytes: limits::UPLOAD_BYTES,
    }
}

/// The handout, with which a student can work and grade themselves at home. Where every test is private, the starter.
pub(super) async fn starter(caller: Caller) -> Result<Response> {
    blocking(move || {
        let class = &caller.snapshot.class;
        Ok(attachment("assignment.zip", class.handout().unwrap_or_else(|_| wardroom_grading::zip(class.starter()))))
    })
    .await
}

pub(super) async fn draft(caller: Caller) -> Result<Json<Draft>> {
    blocking(move || {
        let stored = caller.app.site.database().draft(&caller.snapshot.team_of(caller.student()?).members)?;
        let starter = || Draft { revision: 0, files: files::for_a_page(caller.snapshot.class.starter().clone()) };
        Ok(Json(stored.unwrap_or_else(starter)))
    })
    .await
}

pub(super) async fn change_draft(caller: Caller, request: Request) -> Result<Json<DraftSaved>> {
    caller.student()?;
    let change: DraftChange = caller.json(request, limits::DRAFT_BYTES).await?;
    blocking(move || {
        let (site, student) = (&caller.app.site, caller.student()?);
        let team = &caller.snapshot.team_of(student).members;
        let write = |database: &crate::database::Database| -> std::result::Result<_, SiteError> {
            database.change_draft(&student.key, team, &change)
        };
        // A snapshot shows only that somebody has begun, so later changes need no new one.
        let revision = if student.record.has_worked { write(site.database())? } else { site.change(write)? };
        let conflict = || Code::Conflict.because("the draft has been changed elsewhere meanwhile");
        Ok(Json(DraftSaved { revision: revision.ok_or_else(conflict)? }))
    })
    .await
}

pub(super) async fn try_out(caller: Caller, request: Request) -> Result<Json<TriedGame>> {
    caller.student()?;
    let wish: TryWish = caller.json(request, limits::JSON_BYTES).await?;
    caller
        .play(|caller, stop| Ok(games::try_out(&caller.app.site, &caller.snapshot, caller.student()?, wish, stop)?))
        .await
}

pub(super) async fn shipyard(caller: Caller, request: Request) -> Result<Response> {
    caller.app.shipyard.answer(request, &caller.key, caller.snapshot.assignment().scheme.rules.as_ref()).await
}
