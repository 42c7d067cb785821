//! `wardroom contest`.

mod standings;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_cluster::Server;
use wardroom_contest::{Contest, Field, Fixture, MAX_PLAYOFF, Report, Request};
use wardroom_core::Stop;
use wardroom_core::text::counted;

use self::standings::Shown;
use super::bot::{BotFlags, sandbox_for_strangers};
use super::display::Display;
use super::nats::NatsFlags;
use crate::flags::{self, Format, Seeding, Terms, Threading};
use crate::interrupt::{if_stopped, stop_on_ctrl_c};
use crate::output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game: galaxy, inertia or subs
    game: GameName,
    /// A folder with a folder, a zip or a file for each entrant, or an export from Canvas, Moodle or Gradescope, zipped or not
    entries: PathBuf,
    /// The folder for the results and the reports. A contest that is already there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games in each pairing [default: 1 in galaxy, otherwise 100]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    /// Follow the round robin with a knockout among this many of the leaders
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_PLAYOFF as u64))]
    playoff: Option<usize>,
    /// Forget this entry's trial and games, and play them again. May be repeated
    #[arg(long, value_name = "NAME")]
    rerun: Vec<String>,
    /// Lift this entry's disqualification, until its files change. May be repeated
    #[arg(long, value_name = "NAME")]
    pardon: Vec<String>,
    /// Give the entrants aliases on the public site. standings.csv is the key
    #[arg(long)]
    anonymous: bool,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    nats: NatsFlags,
    /// Seconds of a worker's silence after which its series goes to another [default: 10]
    #[arg(long, value_name = "S", value_parser = lease, requires = "nats")]
    lease: Option<Duration>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let stop = stop_on_ctrl_c()?;
        let sandbox = sandbox_for_strangers(self.bots.no_sandbox)?;
        let (runner, terms, server) = (self.threading.runner()?, self.game.visit(&self.terms)?, self.nats.connect()?);
        let field = Field::gather_under(self.game, terms, &self.entries, &self.out, &stop);
        let field = field.map_err(|error| if_stopped(error.into(), || Ok("nothing had been changed".to_owned())))?;
        output::notices(field.notices());
        let mut contest = self.open(field, sandbox, &stop)?;

        let display = Arc::new(Display::new());
        let listener = Arc::clone(&display);
        contest.on_notice(move |notice| listener.notice(notice));
        let held = self.hold(&mut contest, server.as_ref(), &display, &runner, sandbox, &stop);
        display.clear();
        let report = held.map_err(|error| if_stopped(error, || self.what_is_kept(&contest)))?;
        self.format.report(&Shown { report: &report, out: &self.out })?;
        output::warnings(&report.warnings);
        let unplayed = counted(report.unplayed_games, "game");
        ensure!(report.unplayed_games == 0, "these standings lack {unplayed}, set aside; the same command tries again");
        Ok(())
    }

    fn open(&self, field: Field, sandbox: Sandbox, stop: &Stop) -> Result<Contest> {
        let mut request = Request::new(flags::draw_seed()?);
        (request.games, request.seed) = (self.games, self.seeding.given());
        (request.limits, request.playoff) = (self.bots.limits(), self.playoff);
        let mut contest = Contest::open(&self.out, field, request)?;
        // Nothing is forgotten unless every name is right, and this machine can play the games again.
        self.rerun.iter().chain(&self.pardon).try_for_each(|name| contest.entry(name).map(drop))?;
        if !self.rerun.is_empty() {
            contest.field().tester(self.bots.limits(), sandbox, stop).check_host()?;
        }
        self.rerun.iter().try_for_each(|name| contest.rerun(name))?;
        self.pardon.iter().try_for_each(|name| contest.pardon(name))?;
        Ok(contest)
    }

    fn hold(
        &self,
        contest: &mut Contest,
        server: Option<&Server>,
        display: &Display,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
    ) -> Result<Report> {
        let bar = display.begin(contest.entries().len() as u64, "trials");
        contest.hold_trials(runner, sandbox, stop, || bar.inc(1))?;
        display.clear();
        introduce(contest)?;

        let bar = display.begin(contest.total_games(), "games").with_position(games_played(contest)?);
        bar.reset_eta();
        match server {
            None => contest.play(runner, sandbox, stop, |games| bar.inc(games))?,
            Some(server) => {
                let lease = self.lease.unwrap_or(wardroom_cluster::DEFAULT_LEASE);
                wardroom_cluster::coordinate(server, contest, lease, stop, |event| display.event(event))?;
            }
        }
        let ties = self.playoff.map_or(0, |size| size.min(contest.entries().len()) - 1);
        let bar = display.begin(ties as u64, "ties");
        contest.play_playoff(runner, sandbox, stop, || bar.inc(1))?;
        display
            .begin(contest.total_games(), "games")
            .with_position(games_played(contest)?)
            .set_message("- writing the reports");
        Ok(contest.publish_on(runner, self.anonymous, stop)?)
    }

    fn what_is_kept(&self, contest: &Contest) -> Result<String> {
        let (played, games, out) = (games_played(contest)?, counted(contest.total_games(), "game"), self.out.display());
        let without = if self.rerun.is_empty() { "" } else { " without --rerun" };
        Ok(format!("{played} of {games} are kept in {out}, and the same command carries on{without}"))
    }
}

fn lease(typed: &str) -> Result<Duration, String> {
    flags::seconds(typed).ok().filter(|lease| lease.as_secs() > 0).ok_or_else(|| "give at least 1 second".into())
}

fn games_played(contest: &Contest) -> Result<u64> {
    Ok(contest.total_games() - contest.unplayed()?.iter().map(Fixture::games).sum::<u64>())
}

/// Lists the entries and what is to be played.
fn introduce(contest: &Contest) -> Result<()> {
    for entry in contest.entries() {
        let findings: Vec<_> = entry.findings().map(|finding| format!("  {}", finding.replace('\n', "\n  "))).collect();
        output::notice(format_args!("{}\n{}", entry.name(), findings.join("\n")));
    }
    contest.field().warnings().iter().for_each(|warning| output::notice(format_args!("\nwarning: {warning}")));
    let (entries, games, seed) = (contest.entries().len(), counted(contest.total_games(), "game"), contest.seed());
    let played = games_played(contest)?;
    let resumed = if played > 0 { format!(", {played} of them already played") } else { String::new() };
    output::notice(format_args!("\n{entries} entries, seed {seed}, {games}{resumed}\n"));
    Ok(())
}

pub(super) fn schemas() -> Vec<crate::schema::Named> {
    vec![crate::schema::of::<Report>("contest")]
}
