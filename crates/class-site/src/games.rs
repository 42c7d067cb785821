//! Single games that are played to be watched: a student's try, and a fight that the instructor picks.

use std::ops::ControlFlow;

use serde_json::value::RawValue;
use wardroom_bots::{Log, Sandbox};
use wardroom_contest::{Conduct, Entry, Field, Fleets, GameRecord, Opponent};
use wardroom_core::text::clipped;
use wardroom_core::{BadInput, Fault, Seed, Stop};

use crate::error::{Result, SiteError};
use crate::protocol::{FightWish, TriedGame, TryWish};
use crate::site::Site;
use crate::snapshot::{Snapshot, Student};
use crate::submitting;

const ERROR_CHARS: usize = 200;

/// Plays a student's files against a built-in player. Where there are fleets, both sides have the student's.
pub(crate) fn try_out(
    site: &Site,
    snapshot: &Snapshot,
    student: &Student,
    wish: TryWish,
    stop: &Stop,
) -> Result<TriedGame> {
    let (field, entry) = submitting::inspect(snapshot, crate::files::zip_from_a_page(wish.files)?)?;
    let opponent = Opponent::built_in(&wish.opponent, Fleets::Mirrored);
    let (game, fault) = match entry.bot() {
        Ok(_) => play(site, snapshot, &field, &entry, &opponent, ["Your bot", &wish.opponent], stop)?,
        Err(_) => {
            let (verdict, findings) = ("There is no bot to play".to_owned(), problems(&entry));
            (TriedGame { verdict, findings, printed: String::new(), film: None }, None)
        }
    };
    let error = error(&entry, fault.as_ref());
    // The student has their game even if the instructor's page cannot be told of it.
    let _ = site.change(|database| database.set_error(&snapshot.team_of(student).members, error.as_deref()));
    Ok(game)
}

/// Plays two teams' latest submissions against each other.
pub(crate) fn fight(site: &Site, snapshot: &Snapshot, wish: &FightWish, stop: &Stop) -> Result<TriedGame> {
    let mut field = snapshot.class.field()?;
    let mut enter = |name: &str| match snapshot.latest(None).find(|(team, _)| team.name == name) {
        Some((_, latest)) => site.enter(&mut field, name, latest.id),
        None => Err(BadInput::new(format!("\"{name}\" has handed nothing in")).mend("choose two entries").into()),
    };
    let (first, second) = (enter(&wish.first)?, enter(&wish.second)?);
    let fleets = Fleets::Own(second.fleet().cloned());
    let opponent = match field.bot(&second) {
        Some(bot) => Opponent::bot(second.name(), bot, fleets),
        None => Opponent::built_in("random", fleets),
    };
    Ok(play(site, snapshot, &field, &first, &opponent, [first.name(), second.name()], stop)?.0)
}

/// What an entry's author is stuck on, in a line that others with the same trouble share.
pub(crate) fn error(entry: &Entry, fault: Option<&Fault>) -> Option<String> {
    let error = fault.map(Fault::to_string).or_else(|| problems(entry).into_iter().next())?;
    Some(clipped(error.lines().next().unwrap_or_default(), ERROR_CHARS))
}

fn problems(entry: &Entry) -> Vec<String> {
    let bot = entry.bot().err().map(|problem| format!("The bot {problem}"));
    bot.into_iter().chain(entry.fleet_problem().map(|problem| format!("The fleet {problem}"))).collect()
}

fn play(
    site: &Site,
    snapshot: &Snapshot,
    field: &Field,
    entry: &Entry,
    opponent: &Opponent,
    names: [&str; 2],
    stop: &Stop,
) -> Result<(TriedGame, Option<Fault>)> {
    let _urgent = site.urgent_job();
    let tester = field.tester(snapshot.assignment().scheme.limits, Sandbox::On, stop);
    let (seed, log) = (Seed(getrandom::u64().map_err(SiteError::host)?), Log::default());
    let mut played = None;
    tester.play(entry, opponent, seed, 1, &log, |game| {
        let mut conduct = tester.conduct(entry, game.faults[0], &log);
        conduct.likely_mistake = game.likely_mistake(0);
        let film = game.film(names).ok().and_then(|film| RawValue::from_string(film).ok());
        let findings = [findings(&conduct), problems(entry)].concat();
        played = Some((
            TriedGame { verdict: verdict(game, names), findings, printed: conduct.printed, film },
            conduct.fault,
        ));
        ControlFlow::Continue(())
    })?;
    played.ok_or(SiteError::Stopped)
}

fn verdict(game: &GameRecord, names: [&str; 2]) -> String {
    let result = match game.outcome.sole_winner() {
        Some(seat) if seat == game.seats[0] => format!("{} beat {}", names[0], names[1]),
        Some(_) => format!("{} lost to {}", names[0], names[1]),
        None => format!("{} drew with {}", names[0], names[1]),
    };
    match game.faults.iter().zip(names).find_map(|(fault, name)| Some((fault.as_ref()?.kind, name))) {
        Some((kind, name)) => format!("{name} had a fault: {kind}. {result}"),
        None => result,
    }
}

fn findings(conduct: &Conduct) -> Vec<String> {
    let fault = conduct.fault.iter().map(|fault| format!("{fault}\n{}", fault.detail).trim_end().to_owned());
    fault.chain(conduct.warnings.iter().cloned()).chain(conduct.likely_mistake.clone()).collect()
}
