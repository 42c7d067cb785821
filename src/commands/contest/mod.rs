//! `wardroom contest`.

mod nats;
mod standings;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_cluster::{ClusterError, Event};
use wardroom_contest::{Contest, ContestError, Field, Fixture, Report, Request};
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Stop};

pub(super) use self::nats::NatsFlags;
use self::standings::Shown;
use super::bot::BotFlags;
use crate::flags::{self, Format, Seeding, Terms, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::{output, progress};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game: galaxy, inertia or subs
    game: GameName,
    /// A folder with a folder, a zip or a file for each entrant, or a Gradescope export, zipped or not
    entries: PathBuf,
    /// The folder for the results and the reports. A contest that is already there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games in each pairing [default: 1 in galaxy, otherwise 100]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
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
        let (format, out) = (self.format, self.out.clone());
        let report = self.hold(&stop_on_ctrl_c()?).map_err(|error| match error.downcast_ref() {
            Some(ContestError::Stopped) => {
                Interrupted("the finished games are kept, and the same command carries on".into()).into()
            }
            _ => error,
        })?;
        format.report(&Shown { report: &report, out: &out })?;
        let unplayed = counted(report.unplayed_games, "game");
        ensure!(report.unplayed_games == 0, "these standings lack {unplayed}, set aside; the same command tries again");
        Ok(())
    }

    fn hold(self, stop: &Stop) -> Result<Report> {
        let sandbox = sandbox_for_strangers(self.bots.no_sandbox)?;
        let runner = self.threading.runner()?;
        let mut request = Request::new(flags::draw_seed()?);
        (request.games, request.seed, request.limits) = (self.games, self.seeding.given(), self.bots.limits());
        request.terms = self.game.visit(&self.terms)?.main;
        let server = self.nats.connect()?;
        let field = Field::gather(self.game, &self.entries, &self.out, stop)?;
        field.notices().iter().for_each(|notice| output::notice(format_args!("notice: {notice}")));
        let mut contest = Contest::open(&self.out, field, request)?;

        let bar = progress::counting(contest.entries().len() as u64, "trials");
        contest.hold_trials(&runner, sandbox, stop, || bar.inc(1))?;
        drop(bar);
        let played = introduce(&contest)?;

        let bar = progress::counting(contest.total_games(), "games").with_position(played);
        bar.reset_eta();
        match server {
            None => contest.play(&runner, sandbox, stop, |games| bar.inc(games))?,
            Some(server) => {
                let lease = self.lease.unwrap_or(wardroom_cluster::DEFAULT_LEASE);
                match wardroom_cluster::coordinate(&server, &contest, lease, stop, |event| show(&bar, event)) {
                    Err(ClusterError::Contest(error)) => bail!(error),
                    outcome => outcome?,
                }
            }
        }
        bar.set_message("- writing the reports");
        Ok(contest.publish(self.anonymous, stop)?)
    }
}

/// How to run other people's code: in the sandbox, unless the user has said otherwise.
pub(super) fn sandbox_for_strangers(no_sandbox: bool) -> Result<Sandbox, BadInput> {
    if no_sandbox {
        return Ok(Sandbox::Off);
    }
    let mend = "use Linux 5.13 or later, or pass --no-sandbox if you trust every entry with your account";
    Sandbox::check().map(|()| Sandbox::On).map_err(|why| BadInput::new(why.0).mend(mend))
}

fn lease(typed: &str) -> Result<Duration, String> {
    flags::seconds(typed).ok().filter(|lease| lease.as_secs() > 0).ok_or_else(|| "give at least 1 second".into())
}

/// Lists the entries and what is to be played. Returns how many games have been.
fn introduce(contest: &Contest) -> Result<u64> {
    for entry in contest.entries() {
        let findings: Vec<_> = entry.findings().map(|finding| format!("  {}", finding.replace('\n', "\n  "))).collect();
        output::notice(format_args!("{}\n{}", entry.name(), findings.join("\n")));
    }
    let (entries, games, seed) = (contest.entries().len(), contest.total_games(), contest.seed());
    let played = games - contest.unplayed()?.iter().map(Fixture::games).sum::<u64>();
    let resumed = if played > 0 { format!(", {played} of them already played") } else { String::new() };
    output::notice(format_args!("\n{entries} entries, seed {seed}, {}{resumed}\n", counted(games, "game")));
    Ok(played)
}

fn show(bar: &ProgressBar, event: Event) {
    let notice = match event {
        Event::Played(games) => return bar.inc(games),
        Event::Crew { workers: 0, .. } => {
            bar.set_message("- no workers");
            "no worker is at work; waiting for `wardroom worker --nats URL` to be started".to_owned()
        }
        Event::Crew { workers, threads } => {
            let crew = format!("{} at work, with {}", counted(workers, "worker"), counted(threads, "thread"));
            if !bar.is_hidden() {
                return bar.set_message(format!("- {crew}"));
            }
            crew
        }
        Event::Notice(notice) => notice,
        _ => return,
    };
    bar.suspend(|| output::notice(notice));
}

pub(super) fn schemas() -> Vec<super::schema::Named> {
    vec![super::schema::of::<Report>("contest")]
}
