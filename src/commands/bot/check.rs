//! `wardroom bot check`: a trial game as a contest would hold it, then a short match against each built-in player.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use wardroom_arena::{Contender, Match, MatchError, MatchGame, Series, Tally};
use wardroom_bots::Sandbox;
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{BadInput, BuiltIn, Playable, Seed, Source, Stop};

use super::choice::OwnBot;
use super::report::{Against, Report};
use super::{BotFlags, Choice};
use crate::flags::{self, Format, Seeding, Terms, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::{output, progress};

const USUAL_GAMES: u64 = 20;
/// Unless told how many games to play, a match with a slow bot starts no more after this long.
const USUAL_PATIENCE: Duration = Duration::from_secs(4);
/// The fleet for the trial of a computer that has none. It must meet one unlike its own.
const TRIAL_FLEET: &str = "balanced";

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// A Python file, an executable, or a bot's folder
    path: PathBuf,
    /// Games against each built-in player [default: 20, or fewer for a slow bot]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let format = self.format;
        let report = self.game.visit(self)?;
        format.report(&report)?;
        if !report.accepted {
            bail!("the bot did not pass its check");
        }
        Ok(())
    }

    /// The terms that were given or else, in a game of fleets, the fleet in the bot's folder.
    fn terms<G: Playable>(&self) -> Result<Option<Source>> {
        let fleet = match &self.terms.fleet {
            Some(given) => Some(given.clone()),
            None => wardroom_contest::fleet_in(self.game, &self.path)
                .map_err(|why| anyhow!("a contest would put a random fleet in place of this entry's:\n{why}"))?,
        };
        if fleet.is_none() && has_fleets::<G>() {
            output::notice(
                "only the computer is checked: name a folder that has its fleet too, or a contest gives it a random one",
            );
        }
        Ok(self.terms.with_fleet::<G>(fleet.as_deref())?.main)
    }
}

impl Visitor for Args {
    type Output = Result<Report>;

    fn visit<G: Playable>(self) -> Result<Report> {
        let own = OwnBot::find(&self.path, &self.bots)?;
        let terms = self.terms::<G>()?;
        let check = Check::<G> { bot: Choice::Bot(own.clone()), seed: self.seeding.seed()?, ctrl_c: stop_on_ctrl_c()? };
        let (mut trial, slip) = check.trial(terms.clone())?;
        let mut fault = trial.standings[0].first_fault.take();

        // Some built-in players play only on certain terms.
        let arrange = |rival: &BuiltIn<G>| Some((rival.name, check.against(rival, None, terms.clone()).ok()?));
        let matches: Vec<_> = G::PLAYERS.iter().filter(|_| fault.is_none()).filter_map(arrange).collect();
        let (games, patience) = self.games.map_or((USUAL_GAMES, USUAL_PATIENCE), |games| (games, Duration::MAX));
        let bar = progress::counting(games * matches.len() as u64, "games");
        let runner = self.threading.runner()?;
        let played = runner.map(&matches, |(_, arranged)| check.play(arranged, games, patience, |_| bar.inc(1)));
        if check.ctrl_c.is_requested() {
            check.bot.show_printed();
            bail!(Interrupted("the check is unfinished, so the bot has no verdict".to_owned()));
        }
        let mut results = Vec::new();
        for ((rival, _), tally) in matches.iter().zip(played) {
            let mut tally = tally?;
            results.push(Against::new(rival, &tally));
            fault = fault.or(tally.standings[0].first_fault.take());
        }
        Ok(Report {
            name: check.bot.name().to_owned(),
            seed: check.seed,
            slip: slip.filter(|_| fault.is_none()),
            accepted: fault.is_none(),
            fault: fault.map(|(_, fault)| fault),
            sandboxed: own.sandbox == Sandbox::On,
            slowest_call_ms: own.log.slowest_call().as_micros() as f64 / 1000.0,
            call_limit_ms: self.bots.limits().call_ms,
            printed: own.log.printed(),
            results,
        })
    }
}

struct Check<G: Playable> {
    bot: Choice<G>,
    seed: Seed,
    ctrl_c: Stop,
}

impl<G: Playable> Check<G> {
    /// One game against `random`, which in a game of fleets gets a random one, and the bot's slip in it.
    fn trial(&self, terms: Option<Source>) -> Result<(Tally, Option<String>), MatchError> {
        let (fleet, terms) =
            if has_fleets::<G>() { (terms.or(Some(Source::Named(TRIAL_FLEET.into()))), None) } else { (None, terms) };
        let arranged = self.against(G::built_in("random")?, fleet, terms)?;
        let mut slip = None;
        let tally =
            self.play(&arranged, 1, Duration::MAX, |game| slip = G::likely_mistake(&game.played.state, game.seats[0]))?;
        Ok((tally, slip))
    }

    fn against(
        &self,
        rival: &BuiltIn<G>,
        brings: Option<Source>,
        terms: Option<Source>,
    ) -> Result<Match<'static, G>, BadInput> {
        Match::new(vec![self.bot.contender().bringing(brings), Contender::built_in(rival)], terms, self.seed)
    }

    /// Plays until the games are done, the bot has a fault, patience runs out, or the user interrupts.
    fn play(
        &self,
        arranged: &Match<'_, G>,
        games: u64,
        patience: Duration,
        mut each: impl FnMut(&MatchGame<G>),
    ) -> Result<Tally, MatchError> {
        let (mut tally, stop, began) = (Tally::new(2, 0), Stop::default(), Instant::now());
        let played = Series::cut(games).try_for_each(|series| {
            arranged.play_series(&series, &stop, |game| {
                tally.add(&game);
                each(&game);
                if tally.standings[0].faults > 0 || began.elapsed() > patience || self.ctrl_c.is_requested() {
                    stop.request();
                }
            })
        });
        match played {
            Ok(()) | Err(MatchError::Stopped) => Ok(tally),
            Err(error) => Err(error),
        }
    }
}

fn has_fleets<G: Playable>() -> bool {
    G::TERMS == "fleet"
}
