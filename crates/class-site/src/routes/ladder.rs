//! The routes of the ladder and of its showdown.

use std::path::Component;

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;
use wardroom_contest::{MAX_PLAYOFF, PROJECTOR_PAGE, Standing};
use wardroom_web::shared::{Code, Posted, Result, blocking, trouble};

use super::caller::Caller;
use super::responses::report_file;
use crate::protocol::{Ladder, LadderChange, LadderGame, LadderMode, LadderSettings, Showdown, ShowdownWish};

/// What the caller calls an entry.
fn shown<'a>(caller: &Caller, standing: &'a Standing) -> &'a str {
    if caller.is_instructor() { &standing.name } else { &standing.public_name }
}

fn is_own(caller: &Caller, standing: &Standing) -> bool {
    caller.student().is_ok_and(|student| caller.snapshot.team_of(student).name == standing.name)
}

/// The standings as they are stored, if the caller may see any, and the ladder's jobs.
fn visible_standings(caller: &Caller) -> (Vec<Standing>, u64) {
    let (standings, jobs) = caller.app.ladder.standings(&caller.snapshot);
    let is_hidden = caller.snapshot.settings.ladder.mode == LadderMode::Hidden && !caller.is_instructor();
    (if is_hidden { Vec::new() } else { standings }, jobs)
}

pub(super) async fn standings(caller: Caller) -> Result<Json<Ladder>> {
    blocking(move || {
        let (mut standings, jobs) = visible_standings(&caller);
        let own = standings.iter().find(|standing| is_own(&caller, standing)).map(|own| own.public_name.clone());
        standings.iter_mut().for_each(|standing| standing.name = shown(&caller, standing).to_owned());
        // Within a rank they came in the order of their real names, which would give aliases away.
        standings.sort_by(|a, b| (a.rank, &a.name).cmp(&(b.rank, &b.name)));
        let (snapshot, games) = (&caller.snapshot, caller.app.ladder.games);
        let pending = jobs + snapshot.unmarked.len() as u64;
        Ok(Json(Ladder { standings, pending, mode: snapshot.settings.ladder.mode, own, games }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Which {
    first: String,
    second: String,
    /// Counted from 1.
    game: Option<u64>,
}

pub(super) async fn game(caller: Caller, Query(which): Query<Which>) -> Result<Json<LadderGame>> {
    blocking(move || {
        let (standings, _) = visible_standings(&caller);
        let missing = || Code::NotFound.because("that game has not been played yet");
        let find = |name: &str| standings.iter().find(|standing| shown(&caller, standing) == name).ok_or_else(missing);
        let sides = [find(&which.first)?, find(&which.second)?];
        if !caller.is_instructor() && !sides.iter().any(|side| is_own(&caller, side)) {
            return Err(Code::Forbidden.because("you can watch only your own games"));
        }
        let (between, names) = (sides.map(|side| side.name.as_str()), sides.map(|side| shown(&caller, side)));
        let film = caller.app.ladder.film(between, which.game.unwrap_or(1).saturating_sub(1), names)?;
        Ok(Json(LadderGame { film: RawValue::from_string(film.ok_or_else(missing)?).map_err(trouble)? }))
    })
    .await
}

pub(super) async fn change_settings(
    caller: Caller,
    Posted(change): Posted<LadderChange>,
) -> Result<Json<LadderSettings>> {
    let before = caller.snapshot.settings.ladder;
    let (mode, shows_names) = (change.mode.unwrap_or(before.mode), change.shows_names.unwrap_or(before.shows_names));
    let settings = LadderSettings { mode, shows_names };
    blocking(move || {
        caller.app.site.change(|database| database.set_ladder(settings, Timestamp::now()))?;
        Ok(Json(settings))
    })
    .await
}

pub(super) async fn hold_showdown(caller: Caller, Posted(wish): Posted<ShowdownWish>) -> Result<Json<Showdown>> {
    if !(2..=MAX_PLAYOFF).contains(&wish.playoff) {
        return Err(Code::BadInput.because(format!("a playoff has from 2 to {MAX_PLAYOFF} entries")));
    }
    if caller.snapshot.latest(caller.snapshot.settings.frozen_at).count() < 2 {
        return Err(Code::BadInput.because("a showdown needs two entries on the ladder"));
    }
    blocking(move || {
        caller.app.ladder.ask_for_showdown(wish.playoff);
        Ok(Json(caller.app.ladder.showdown(&caller.snapshot)))
    })
    .await
}

/// A file of the public site that the showdown wrote, such as `projector.html`.
pub(super) async fn showdown_file(caller: Caller, Path(path): Path<String>) -> Result<Response> {
    blocking(move || {
        let stays_inside = std::path::Path::new(&path).components().all(|step| matches!(step, Component::Normal(_)));
        let file = crate::ladder::folder(&caller.snapshot.class).join(PROJECTOR_PAGE).with_file_name(&path);
        let contents = stays_inside.then(|| std::fs::read(file).ok()).flatten();
        let missing = || Code::NotFound.because("the showdown has no such page; hold it first");
        Ok(report_file(&path, contents.ok_or_else(missing)?))
    })
    .await
}
