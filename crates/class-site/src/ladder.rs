//! The ladder: a contest among every team's latest submission, which is opened again whenever one changes.
//!
//! A contest keeps every series that it has played, so only the changed entry's series are left to play.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use wardroom_arena::{Runner, SERIES_GAMES};
use wardroom_bots::Sandbox;
use wardroom_contest::{Contest, Executor, Fixture, PROJECTOR_PAGE, Request, Stage, Standing, until_an_error};
use wardroom_core::{Seed, Source, Stop};
use wardroom_grading::Class;
use wardroom_web::shared::locked;

use crate::database::SITE_FOLDER;
use crate::error::{Result, SiteError};
use crate::protocol::Showdown;
use crate::site::Site;
use crate::snapshot::Snapshot;

/// Working out the ratings of a large class takes a moment.
const RANK_EVERY: Duration = Duration::from_secs(2);

pub(crate) struct Ladder {
    /// The games in each pairing.
    pub(crate) games: u64,
    contest: RwLock<Option<Contest>>,
    status: Mutex<Status>,
}

/// What the pages read, so that they never wait for a game.
#[derive(Default)]
struct Status {
    /// Whom the standings are of.
    lineup: Lineup,
    unplayed_series: u64,
    /// Their public names are aliases.
    under_aliases: Vec<Standing>,
    under_names: Vec<Standing>,
    /// The size of the playoff that the instructor has asked for, until it has been held.
    playoff: Option<usize>,
    showdown_failure: Option<String>,
    /// Ends the play that is under way.
    interruption: Stop,
}

/// Which submissions are on the ladder, and where its results are.
#[derive(Clone, Default, PartialEq)]
struct Lineup {
    folder: PathBuf,
    /// Each entry's name and submission.
    entries: Vec<(String, i64)>,
}

impl Lineup {
    fn of(snapshot: &Snapshot) -> Lineup {
        let entries = snapshot.latest(snapshot.settings.frozen_at).map(|(team, latest)| (team.name.clone(), latest.id));
        Lineup { folder: folder(&snapshot.class), entries: entries.collect() }
    }
}

/// Where the ladder's results are. Other rules or limits make another contest, and other tests do not.
pub(crate) fn folder(class: &Class) -> PathBuf {
    let scheme = &class.assignment().scheme;
    let contents = [&scheme.terms, &scheme.rules].map(|source| match source {
        Some(Source::File { text, .. } | Source::Named(text)) => text.as_str(),
        None => "",
    });
    let digest = Sha256::digest(serde_json::json!([scheme.game, contents, scheme.limits]).to_string());
    class.folder().join(SITE_FOLDER).join(format!("ladder-{}", hex::encode(&digest[..4])))
}

impl Ladder {
    pub(crate) fn new(games: u64) -> Ladder {
        Ladder { games, contest: RwLock::default(), status: Mutex::default() }
    }

    /// Plays until the site stops.
    pub(crate) fn run(&self, site: &Site) {
        site.repeat("the ladder", || {
            let interruption = site.stop.child();
            // After a restart the standings are wanted at once, however much waits to be marked.
            if !locked(&self.status).lineup.entries.is_empty() {
                site.wait_for_urgent_jobs(&interruption);
            }
            let mut status = locked(&self.status);
            let (snapshot, playoff) = (site.snapshot()?, status.playoff);
            if status.jobs(&snapshot) == 0 && playoff.is_none() {
                return Ok(false);
            }
            status.interruption = interruption.clone();
            drop(status);

            let played = self.play(site, &snapshot, playoff, &interruption);
            let mut status = locked(&self.status);
            if playoff.is_some() && status.playoff == playoff && !matches!(played, Err(SiteError::Stopped)) {
                (status.playoff, status.showdown_failure) = (None, played.as_ref().err().map(SiteError::to_string));
            }
            played.map(|()| true)
        });
    }

    /// Ends the play that is under way whenever its entries are no longer the latest.
    pub(crate) fn watch(&self, site: &Site) {
        site.repeat("watching the ladder", || {
            let status = locked(&self.status);
            if status.unplayed_series > 0 && status.lineup != Lineup::of(&*site.snapshot()?) {
                status.interruption.request();
            }
            Ok(false)
        });
    }

    fn play(&self, site: &Site, snapshot: &Snapshot, playoff: Option<usize>, stop: &Stop) -> Result<()> {
        let lineup = Lineup::of(snapshot);
        let runner = Runner::new(None).map_err(SiteError::host)?;
        self.open(site, snapshot, &lineup, playoff)?;
        self.hold_trials(site, &runner, stop)?;

        let contest = self.contest.read().unwrap_or_else(PoisonError::into_inner);
        let contest = contest.as_ref().expect("it has just been opened");
        let mut ranked_at = Instant::now();
        let mut rank_now_and_then = || {
            // If this fails, so does the ranking at the end, which is told.
            if ranked_at.elapsed() > RANK_EVERY && self.rank(contest, &lineup).is_ok() {
                ranked_at = Instant::now();
            }
        };
        let played = match &site.workers {
            None => play_here(site, snapshot, contest, &runner, stop, rank_now_and_then),
            Some(workers) => {
                wardroom_cluster::coordinate(workers, contest, wardroom_cluster::DEFAULT_LEASE, stop, |event| {
                    site.notices.add_cluster_event(event);
                    rank_now_and_then();
                })
                .map_err(SiteError::from)
            }
        };
        self.rank(contest, &lineup)?;
        played?;
        if !contest.unplayed()?.is_empty() {
            return Err(SiteError::host("several workers died playing one series"));
        }
        if playoff.is_some() {
            contest.play_playoff(&runner, Sandbox::On, stop, || {})?;
            contest.publish_on(&runner, !snapshot.settings.ladder.shows_names, stop)?;
        }
        Ok(())
    }

    fn open(&self, site: &Site, snapshot: &Snapshot, lineup: &Lineup, playoff: Option<usize>) -> Result<()> {
        let mut field = snapshot.class.field()?;
        for (name, submission) in &lineup.entries {
            site.enter(&mut field, name, *submission)?;
        }
        // The assignment's seed is in the handout. The ladder draws one that no student knows.
        let mut request = Request::new(Seed(getrandom::u64().map_err(SiteError::host)?));
        (request.games, request.limits, request.playoff) =
            (Some(self.games), snapshot.assignment().scheme.limits, playoff);
        let mut contest = self.contest.write().unwrap_or_else(PoisonError::into_inner);
        // The old one must let go of the results first.
        *contest = None;
        self.rank(contest.insert(Contest::open(&lineup.folder, field, request)?), lineup)?;
        // The trials are a job too.
        locked(&self.status).unplayed_series += 1;
        Ok(())
    }

    fn hold_trials(&self, site: &Site, runner: &Runner, stop: &Stop) -> Result<()> {
        site.wait_for_urgent_jobs(stop);
        let mut contest = self.contest.write().unwrap_or_else(PoisonError::into_inner);
        Ok(contest.as_mut().expect("it has just been opened").hold_trials(runner, Sandbox::On, stop, || {})?)
    }

    fn rank(&self, contest: &Contest, lineup: &Lineup) -> Result<()> {
        let (under_aliases, under_names) = (contest.report(true)?, contest.report(false)?);
        let mut status = locked(&self.status);
        status.lineup = lineup.clone();
        status.unplayed_series = under_names.unplayed_games.div_ceil(self.games.min(SERIES_GAMES));
        (status.under_aliases, status.under_names) = (under_aliases.standings, under_names.standings);
        Ok(())
    }

    /// The jobs that the ladder has still to do.
    pub(crate) fn jobs(&self, snapshot: &Snapshot) -> u64 {
        locked(&self.status).jobs(snapshot)
    }

    /// The standings, with the jobs still to do. Their public names are aliases unless the instructor shows names.
    pub(crate) fn standings(&self, snapshot: &Snapshot) -> (Vec<Standing>, u64) {
        let status = locked(&self.status);
        let standings = if snapshot.settings.ladder.shows_names { &status.under_names } else { &status.under_aliases };
        (standings.clone(), status.jobs(snapshot))
    }

    /// The film of a game between two entries, with the names `shown` in place of theirs.
    pub(crate) fn film(&self, between: [&str; 2], game: u64, shown: [&str; 2]) -> Result<Option<String>> {
        let contest = self.contest.read().unwrap_or_else(PoisonError::into_inner);
        let Some(contest) = contest.as_ref() else { return Ok(None) };
        Ok(contest.film(between, Stage::RoundRobin, game, shown)?)
    }

    /// Has the playoff held and the projector's page written, once the round robin is over.
    pub(crate) fn ask_for_showdown(&self, playoff: usize) {
        let mut status = locked(&self.status);
        (status.playoff, status.showdown_failure) = (Some(playoff), None);
    }

    pub(crate) fn showdown(&self, snapshot: &Snapshot) -> Showdown {
        let is_ready = folder(&snapshot.class).join(PROJECTOR_PAGE).is_file();
        let status = locked(&self.status);
        Showdown { is_running: status.playoff.is_some(), is_ready, failure: status.showdown_failure.clone() }
    }
}

impl Status {
    fn jobs(&self, snapshot: &Snapshot) -> u64 {
        let wanted = Lineup::of(snapshot);
        if wanted == self.lineup || (wanted.entries.is_empty() && self.lineup.entries.is_empty()) {
            return self.unplayed_series;
        }
        let newcomers = wanted.entries.iter().filter(|entry| !self.lineup.entries.contains(entry)).count();
        self.unplayed_series + newcomers.max(1) as u64
    }
}

/// Plays the series of slow bots last, so that such a bot holds up only its own results.
fn play_here(
    site: &Site,
    snapshot: &Snapshot,
    contest: &Contest,
    runner: &Runner,
    stop: &Stop,
    mut each: impl FnMut(),
) -> Result<()> {
    let entries = snapshot.latest(snapshot.settings.frozen_at);
    let marking_times: HashMap<_, _> = entries.map(|(team, latest)| (team.name.as_str(), latest.marking_ms)).collect();
    let slowness = |fixture: &Fixture| {
        let names = contest.names(fixture).unwrap_or_default();
        names.iter().filter_map(|name| marking_times.get(name.as_str()).copied()).max()
    };
    let mut fixtures = contest.unplayed()?;
    fixtures.sort_by_cached_key(slowness);

    let executor = Executor::new(contest.settings(), contest.store(), Sandbox::On, stop);
    let play = |fixture: Fixture| {
        site.wait_for_urgent_jobs(stop);
        let job = contest.job(&fixture).expect("the contest listed it");
        executor.play(&job).and_then(|result| contest.record(&fixture, &result))
    };
    until_an_error(runner, fixtures, play, |_| {
        each();
        Ok(())
    })?;
    Ok(())
}
