//! `wardroom replay`: a recorded game, on the screen or told in words.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_catalog::{GameName, Visitor};
use wardroom_contest::{Archive, Stage};
use wardroom_core::{BadInput, Film, MAX_FILM_BYTES, MAX_REPLAY_BYTES, Outcome, Playable, Referee, Replay, Seed};
use wardroom_store::{GameId, Store};

use crate::flags::{self, Format};
use crate::output;
use crate::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay file, `last` for the latest finished game, a replay's number from `wardroom scores`, or with --between a
    /// contest's folder
    file: PathBuf,
    /// Show a contest's game between these two entries. An alias, or a part of a name that no other has, will do
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    between: Vec<String>,
    /// Which of their games, counted from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "between", value_parser = flags::count)]
    game: Option<u64>,
    /// Take the game from their tie in the playoff, and not from the round robin
    #[arg(long, requires = "between")]
    playoff: bool,
    /// Tell the game line by line, with no screen
    #[arg(long)]
    plain: bool,
    /// Write the replay to this file instead of showing it
    #[arg(long, value_name = "FILE", conflicts_with = "plain")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let json = match &self.between[..] {
            [first, second] => {
                let stage = if self.playoff { Stage::Playoff } else { Stage::RoundRobin };
                Archive::open(&self.file)?.replay([first, second], stage, self.game.unwrap_or(1) - 1)?
            }
            _ => find(&self.file)?,
        };
        let place = self.file.display().to_string();
        let game = GameName::of_replay(&json).with_context(|| place.clone())?;
        game.visit(Showing { args: self, json, place })
    }
}

/// The text of the replay that the argument names. A file goes before a stored game of the same name.
fn find(argument: &Path) -> Result<String> {
    let word = argument.to_str().filter(|_| !argument.is_file());
    let number = word.and_then(|word| word.parse().ok()).map(GameId);
    if word != Some("last") && number.is_none() {
        if argument.join(wardroom_contest::GRADEBOOK).exists() {
            let mistake = BadInput::new("this is a contest's folder").in_file(argument.to_string_lossy());
            return Err(mistake.mend("name two of its entries with --between A B").into());
        }
        return Ok(wardroom_files::read_text(argument, MAX_REPLAY_BYTES)?);
    }
    let store = Store::open_default()?;
    let latest = store.last_finished_game()?.map(|game| game.id);
    let stored = number.or(latest).map(|id| store.game(id)).transpose()?.flatten().filter(|game| game.summary.finished);
    let missing = || BadInput::new(format!("there is no file or finished game named \"{}\"", argument.display()));
    Ok(stored.ok_or_else(|| missing().mend("`wardroom scores` lists the finished games"))?.replay)
}

struct Showing {
    args: Args,
    json: String,
    place: String,
}

impl Visitor for Showing {
    type Output = Result<()>;

    fn visit<G: Playable>(self) -> Result<()> {
        let Showing { args, json, place } = self;
        let checked = Replay::<G>::from_json(&json).and_then(|replay| Referee::resume(replay, Seed(0)));
        let referee = checked.with_context(|| place.clone())?;
        let replay = referee.replay();
        if let Some(out) = &args.out {
            wardroom_files::write(out, replay.to_json())?;
        }
        if args.format.json || args.out.is_some() {
            let (players, outcome) = (replay.players.clone(), replay.outcome.clone());
            return args.format.report(&Summary { game: G::NAME, players, steps: replay.steps.len(), outcome });
        }
        // A game that has no screen of its own is told in words.
        if args.plain || !wardroom_tui::is_available() || wardroom_tui::watch(replay).is_err() {
            let film = Film::of(replay.clone(), MAX_FILM_BYTES).with_context(|| place.clone())?;
            film.frames.iter().try_for_each(|frame| output::say(G::caption(frame)))?;
            output::say("")?;
        }
        output::say(G::describe(referee.state()))
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    struct Formats;
    impl Visitor for Formats {
        type Output = [schema::Named; 2];
        fn visit<G: Playable>(self) -> Self::Output {
            [schema::of::<Replay<G>>(format!("replay {}", G::NAME)), schema::of::<Film<G>>(format!("film {}", G::NAME))]
        }
    }
    [schema::of::<Summary>("replay")]
        .into_iter()
        .chain(GameName::ALL.iter().flat_map(|game| game.visit(Formats)))
        .collect()
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    /// Which game it is of.
    game: &'static str,
    /// Who sat in each seat.
    players: Vec<String>,
    /// How many steps it has.
    steps: usize,
    /// How it ended, or null if it was left open.
    outcome: Option<Outcome>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = wardroom_core::text::counted(self.steps, "step");
        write!(f, "Wrote a replay of {} in {steps}: {}.", self.game, self.players.join(" v "))
    }
}
