//! The routes of submissions, which only their team and the instructor see.

use std::time::Instant;

use axum::Json;
use axum::extract::{Path, Query, Request};
use axum::http::header;
use axum::response::Response;
use jiff::Timestamp;
use serde::Deserialize;
use wardroom_web::shared::{Code, Result, blocking, locked, parsed};

use super::caller::Caller;
use super::responses::attachment;
use crate::database::Submitted;
use crate::error::SiteError;
use crate::protocol::{EntryFiles, History, Submission};
use crate::snapshot::Student;
use crate::{files, limits, submitting};

/// Takes a zip, or files as JSON. The answer comes only once the submission is on disk.
pub(super) async fn submit(mut caller: Caller, request: Request) -> Result<Json<Submission>> {
    caller.student()?;
    let kind = request.headers().get(header::CONTENT_TYPE);
    let is_json = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
    let body = caller.body(request, if is_json { limits::JSON_BYTES } else { limits::UPLOAD_BYTES }).await?;
    let time = Timestamp::now();
    locked(&caller.quota.submissions).take(Instant::now())?;

    let app = std::sync::Arc::clone(&caller.app);
    let _in_turn = app.intake.lock().await;
    blocking(move || {
        let zip = if is_json { files::zip_from_a_page(parsed::<EntryFiles>(&body)?.files)?.into() } else { body };
        let site = &caller.app.site;
        let id = submitting::submit(site, &*site.snapshot()?, &caller.key, &zip, time)?;
        caller.snapshot = site.snapshot()?;
        with_its_grade(&caller, &id.to_string())
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Whose {
    person: Option<String>,
}

pub(super) async fn history(caller: Caller, Query(Whose { person }): Query<Whose>) -> Result<Json<History>> {
    blocking(move || {
        let student = person.map_or_else(|| caller.student(), |key| caller.student_named(&key))?;
        let submissions = caller.snapshot.team_of(student).submissions.iter().rev();
        Ok(Json(History {
            submissions: submissions.map(|submission| described(&caller, student, submission)).collect(),
        }))
    })
    .await
}

pub(super) async fn one(caller: Caller, Path(id): Path<String>) -> Result<Json<Submission>> {
    blocking(move || with_its_grade(&caller, &id)).await
}

pub(super) async fn zip(caller: Caller, Path(id): Path<String>) -> Result<Response> {
    blocking(move || {
        let (_, submission) = find(&caller, &id)?;
        let zip = caller.app.site.database().zip(submission.id)?.unwrap_or_default();
        Ok(attachment(&format!("submission-{}.zip", submission.id), zip))
    })
    .await
}

pub(super) async fn source(caller: Caller, Path(id): Path<String>) -> Result<Json<EntryFiles>> {
    blocking(move || {
        let (_, submission) = find(&caller, &id)?;
        let mut field = caller.snapshot.class.field().map_err(SiteError::from)?;
        let entry = caller.app.site.enter(&mut field, "entry", submission.id)?;
        Ok(Json(EntryFiles { files: files::for_a_page(field.files(&entry).map_err(SiteError::from)?) }))
    })
    .await
}

/// A submission that the caller may see, and the student by whose deadline to judge it.
///
/// A classmate's is answered as one that does not exist.
fn find<'a>(caller: &'a Caller, id: &str) -> Result<(&'a Student, &'a Submitted)> {
    let (snapshot, id) = (&caller.snapshot, id.parse::<i64>().ok());
    let in_team_of = |student: &'a Student| {
        let submission = snapshot.team_of(student).submissions.iter().find(|submission| Some(submission.id) == id)?;
        Some((student, submission))
    };
    let found = match caller.student() {
        Ok(student) => in_team_of(student),
        Err(_) => snapshot.students.iter().filter_map(in_team_of).find(|(student, it)| student.key == it.author),
    };
    found.ok_or_else(|| Code::NotFound.because("you have no such submission"))
}

fn with_its_grade(caller: &Caller, id: &str) -> Result<Json<Submission>> {
    let (student, submission) = find(caller, id)?;
    let grade = match submission.score {
        Some(_) => caller.app.site.database().grade(submission.id, &caller.snapshot.fingerprint)?,
        None => None,
    };
    Ok(Json(Submission { grade, ..described(caller, student, submission) }))
}

fn described(caller: &Caller, student: &Student, submission: &Submitted) -> Submission {
    let snapshot = &caller.snapshot;
    let (state, ahead) = caller.app.marking.state(snapshot, submission);
    Submission {
        id: submission.id,
        author: snapshot.student(&submission.author).map(|author| author.person.name.clone()).unwrap_or_default(),
        time: submission.time.to_string(),
        is_late: snapshot.is_late(student, submission),
        counts: snapshot.counting(student).is_some_and(|counting| counting.id == submission.id),
        state,
        ahead,
        score: submission.score,
        max_score: snapshot.assignment().max_score(),
        grade: None,
    }
}
