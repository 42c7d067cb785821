//! The routes that only the instructor has.

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use wardroom_web::shared::{Code, Posted, Result, blocking};

use super::caller::Caller;
use super::responses::{attachment, report_file, streamed};
use crate::database::Database;
use crate::error::SiteError;
use crate::links::Links;
use crate::protocol::{Consent, Extension, FightWish, Overview, PersonalLink, Queue, TriedGame};
use crate::{downloads, games, overview};

pub(super) async fn overview(caller: Caller) -> Result<Json<Overview>> {
    blocking(move || {
        let (app, snapshot) = (&caller.app, &caller.snapshot);
        let (marking, waiting) = app.marking.load(snapshot);
        let comparison = app.similarity.latest();
        Ok(Json(Overview {
            people: snapshot.students.iter().map(|student| overview::progress(snapshot, student)).collect(),
            max_score: snapshot.assignment().max_score(),
            entries: snapshot.latest(None).map(|(team, _)| team.name.clone()).collect(),
            queue: Queue { marking, waiting, ladder: app.ladder.jobs(snapshot) },
            similar: comparison.iter().flat_map(|it| it.groups()).map(|group| group.names.clone()).collect(),
            ladder: snapshot.settings.ladder,
            showdown: app.ladder.showdown(snapshot),
            assignment_change: app.assignment.change(snapshot),
            notices: app.site.notices.all(),
        }))
    })
    .await
}

pub(super) async fn link(caller: Caller, Path(key): Path<String>) -> Result<Json<PersonalLink>> {
    link_after(caller, key, |_, _| Ok(())).await
}

pub(super) async fn renew_link(caller: Caller, Path(key): Path<String>) -> Result<Json<PersonalLink>> {
    link_after(caller, key, Database::renew).await
}

pub(super) async fn revoke_link(caller: Caller, Path(key): Path<String>) -> Result<Json<PersonalLink>> {
    link_after(caller, key, Database::revoke).await
}

async fn link_after(
    caller: Caller,
    key: String,
    change: fn(&Database, &str) -> std::result::Result<(), SiteError>,
) -> Result<Json<PersonalLink>> {
    blocking(move || {
        let (site, student) = (&caller.app.site, caller.student_named(&key)?);
        site.change(|database| change(database, &student.key))?;
        Ok(Json(PersonalLink { token: site.database().records()?.remove(&key).and_then(|record| record.token) }))
    })
    .await
}

pub(super) async fn extend(
    caller: Caller,
    Path(key): Path<String>,
    Posted(wish): Posted<Extension>,
) -> Result<Json<()>> {
    blocking(move || {
        let student = caller.student_named(&key)?;
        let until = wish.extension.map(|typed| caller.snapshot.assignment().extension(&typed)).transpose()?;
        Ok(Json(caller.app.site.change(|database| database.set_extension(&student.key, until))?))
    })
    .await
}

pub(super) async fn consent(caller: Caller, Posted(Consent { version }): Posted<Consent>) -> Result<Json<()>> {
    blocking(move || Ok(Json(caller.app.assignment.consent(&caller.app.site, &version)?))).await
}

pub(super) async fn download(caller: Caller, Path(name): Path<String>) -> Result<Response> {
    blocking(move || {
        let (site, snapshot) = (&caller.app.site, &caller.snapshot);
        Ok(match name.as_str() {
            "grades.csv" => attachment(&name, downloads::gradebook(site, snapshot)?.grades_csv()),
            "canvas.csv" => attachment(&name, downloads::gradebook(site, snapshot)?.canvas_csv()),
            "moodle.csv" => attachment(&name, downloads::gradebook(site, snapshot)?.moodle_csv()),
            "entries.zip" => attachment(&name, streamed(downloads::entries(site, snapshot)?)),
            "links.csv" => {
                let people: Vec<_> = snapshot.students.iter().map(|student| student.person.clone()).collect();
                let address = snapshot.settings.address.as_deref().unwrap_or_default();
                // The mark tells a spreadsheet that the names are UTF-8.
                attachment(&name, format!("\u{feff}{}", Links::read(site.database(), &people, address)?.csv()))
            }
            _ => return Err(Code::NotFound.because("there is no such download")),
        })
    })
    .await
}

pub(super) async fn similar(caller: Caller) -> Result<Response> {
    let comparison = caller.app.similarity.latest();
    let comparison = comparison.ok_or_else(|| Code::NotFound.because("the entries have not been compared yet"))?;
    blocking(move || Ok(report_file("similar.html", comparison.page().into_bytes()))).await
}

pub(super) async fn fight(caller: Caller, Posted(wish): Posted<FightWish>) -> Result<Json<TriedGame>> {
    caller.play(move |caller, stop| Ok(games::fight(&caller.app.site, &caller.snapshot, &wish, stop)?)).await
}
