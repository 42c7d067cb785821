//! `wardroom match`: players against each other, in any game.

mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use wardroom_arena::{Match, MatchError, Series, Sprt, Tally, Verdict};
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::text::counted;
use wardroom_core::{Playable, Stop};

use self::report::Report;
use super::bot::{BotFlags, Choice};
use crate::flags::{self, Format, Seeding, Terms, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::schema;
use crate::{output, progress};

const USUAL_GAMES: u64 = 100;
const USUAL_GAMES_FOR_A_TEST: u64 = 100_000;
const LOSSES_LISTED: usize = 3;

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// Built-in names or bots' paths. The first is the one on trial
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<PathBuf>,
    /// How many games to play, with the seats moving round after each [default: 100, or with --sprt at most 100000]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    /// Stop as soon as it is clear whether the first of two players is stronger by this many Elo
    #[arg(long, value_name = "ELO", num_args = 0..=1, default_missing_value = "20", value_parser = margin)]
    sprt: Option<f64>,
    /// Write each game's replay into this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Keep only the replays of the first player's N worst losses
    #[arg(long, value_name = "N", requires = "keep", value_parser = clap::value_parser!(u16).range(1..=1000))]
    worst: Option<u16>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

fn margin(typed: &str) -> Result<f64, &'static str> {
    typed.parse().ok().filter(|elo| (0.1..=1000.0).contains(elo)).ok_or("give a number of Elo from 0.1 to 1000")
}

pub(super) fn schemas() -> Vec<schema::Named> {
    vec![schema::of::<Report>("match")]
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        self.game.visit(self)
    }

    /// Somebody who has changed only a fleet would otherwise learn that the change did nothing.
    fn say_if_own_fleets_differ(&self) {
        let text_of = |player: &PathBuf| std::fs::read(wardroom_contest::fleet_in(self.game, player).ok()??).ok();
        if let [first, second] = &self.players[..]
            && text_of(first).zip(text_of(second)).is_some_and(|(first, second)| first != second)
        {
            output::notice(
                "their own fleets differ, but a match gives both sides the same one: `galaxy odds` compares fleets",
            );
        }
    }

    fn tally(&self) -> Tally {
        Tally::new(self.players.len(), self.worst.map_or(LOSSES_LISTED, usize::from))
    }

    /// Plays one series, and returns what there is of it even if it was stopped.
    fn play_series<G: Playable>(
        &self,
        arranged: &Match<'_, G>,
        series: &Series,
        stop: &Stop,
        tick: impl Fn(),
    ) -> Result<Tally> {
        let (mut tally, mut kept) = (self.tally(), Ok(()));
        let played = arranged.play_series(series, stop, |game| {
            tally.add(&game);
            tick();
            if let (Some(folder), None, Ok(())) = (&self.keep, self.worst, &kept) {
                kept = wardroom_files::write(&replay_path(folder, game.number), game.played.replay.to_json());
            }
        });
        kept?;
        match played {
            Ok(()) | Err(MatchError::Stopped) => Ok(tally),
            Err(other) => Err(other.into()),
        }
    }

    /// Plays until the games run out, the test decides or `stop` is requested, and says whether it was the last.
    fn play<G: Playable>(&self, arranged: &Match<'_, G>, stop: &Stop) -> Result<(Tally, bool)> {
        let games = self.games.unwrap_or(if self.sprt.is_some() { USUAL_GAMES_FOR_A_TEST } else { USUAL_GAMES });
        let bar = progress::counting(games, "games");
        let (mut tally, mut was_interrupted) = (self.tally(), false);
        let play = |series| self.play_series(arranged, &series, stop, || bar.inc(1));
        self.threading.runner()?.run_series(games, stop, play, |series| {
            tally.merge(series);
            was_interrupted = stop.is_requested();
            let is_decided = |(margin, record)| Sprt::new(margin).verdict(record) != Verdict::Undecided;
            if self.sprt.zip(tally.duel()).is_some_and(is_decided) {
                stop.request();
            }
        })?;
        Ok((tally, was_interrupted))
    }
}

impl Visitor for Args {
    type Output = Result<()>;

    fn visit<G: Playable>(self) -> Result<()> {
        if self.sprt.is_some() && self.players.len() != 2 {
            bail!("--sprt compares exactly two players");
        }
        let choices = Choice::<G>::find_all(&self.players, &self.bots)?;
        self.say_if_own_fleets_differ();
        let (terms, seed) = (self.terms.of::<G>()?, self.seeding.seed()?);
        let arranged = Match::under(choices.iter().map(Choice::contender).collect(), terms, seed)?;
        self.keep.as_deref().map(wardroom_files::create_folder).transpose()?;

        let (tally, was_interrupted) = self.play(&arranged, &stop_on_ctrl_c()?)?;
        choices.iter().for_each(Choice::show_printed);
        let kept = self.keep.as_deref().map_or(Ok(()), |folder| {
            let mut losses = tally.worst_losses.iter();
            losses.try_for_each(|loss| wardroom_files::write(&replay_path(folder, loss.game), &loss.replay))
        });
        // A replay that cannot be written must not cost the figures too.
        let path_of = |game| self.keep.as_deref().filter(|_| kept.is_ok()).map(|folder| replay_path(folder, game));
        let names = choices.iter().map(|choice| choice.name().to_owned()).collect();
        let reported = self.format.report(&Report::new::<G>(seed, names, &tally, self.sprt, path_of));
        kept?;
        reported?;
        if was_interrupted {
            bail!(Interrupted(format!("the figures are those of the {} played", counted(tally.games, "game"))));
        }
        Ok(())
    }
}

/// People count games from 1.
fn replay_path(folder: &Path, game: u64) -> PathBuf {
    folder.join(format!("game-{:04}.json", game + 1))
}
