//! `wardroom inertia play`: on the full screen, line by line, or among robots alone.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Entrant, Playable, Replay, Seed};
use wardroom_inertia::{DEFAULT_INTERVAL, Inertia, Map, State};
use wardroom_session::{Lobby, Place, Robots, Seating};
use wardroom_store::{Name, Person, Store};
use wardroom_tui::InertiaOptions;

use super::plain::InertiaText;
use super::{Symbols, read_map, run};
use crate::commands::bot::{BotFlags, NamedRobots};
use crate::flags::{Format, Seeding};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::plain::{self, Keyboard, PlainGame, Wish};

/// What `--robots` calls a seat that a person has.
const HUMAN: &str = "human";
/// The longest that a robot may be told to wait: an hour.
const MAX_INTERVAL_MS: u64 = 3_600_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .game file, a bundled map's name, or a Tatham ID [default: choose on the screen]
    map: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

/// How a map is played, whichever command chose it.
#[derive(clap::Args)]
pub(super) struct Flags {
    /// Play line by line, for screen readers and scripts
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    symbols: Symbols,
    /// Who has each seat: human, random, greedy, smart or a bot's path. With no human there is no screen
    #[arg(long, value_name = "WHO,...", value_delimiter = ',')]
    robots: Vec<String>,
    /// About how long robots wait before each move [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_INTERVAL_MS))]
    interval_ms: Option<u64>,
    /// The first person's name on the scoreboard
    #[arg(long)]
    name: Option<Name>,
    /// Do not warn a lone player who can no longer win
    #[arg(long)]
    no_warnings: bool,
    /// Write the game's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    pub(super) format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

/// A game among robots.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// The seed of the robots' choices. The order of their moves also depends on their threads.
    seed: Seed,
    /// The moves, in the order that they took effect.
    moves: Vec<String>,
    #[serde(flatten)]
    position: run::Report,
    /// Whether the referee stopped the game.
    adjudicated: bool,
}

/// Each seat's robot, or `None` for a person.
type Seats = Vec<Option<String>>;

impl Args {
    pub(super) fn run(self) -> Result<()> {
        self.flags.play(self.map.as_deref().map(read_map).transpose()?)
    }
}

impl Flags {
    pub(super) fn names_robots(&self) -> bool {
        !self.robots.is_empty()
    }

    pub(super) fn play(self, map: Option<Map>) -> Result<()> {
        let named = NamedRobots::new(self.bots);
        let robots = named.maker();
        let seats = self.seats(map.as_ref(), &robots)?;
        let is_all_robots = !seats.is_empty() && seats.iter().all(Option::is_some);
        if self.format.json && !is_all_robots {
            let mistake = BadInput::new("--json needs a robot in every seat");
            return Err(mistake.mend("add --robots, like --robots smart,greedy").into());
        }
        self.record.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let played = if is_all_robots || self.plain || self.symbols.unicode {
            self.play_without_a_screen(map, &seats, robots, is_all_robots)
        } else {
            self.play_on_the_screen(map, seats, robots)
        };
        named.show_printed();
        played
    }

    fn seats(&self, map: Option<&Map>, robots: &Robots<Inertia>) -> Result<Seats> {
        if let Some(map) = map.filter(|map| !self.robots.is_empty() && self.robots.len() != map.players()) {
            let (seats, named) = (counted(map.players(), "player"), self.robots.len());
            let mistake =
                BadInput::new(format!("the map \"{}\" is for {seats}, but --robots names {named}", map.name()));
            return Err(mistake.mend(format!("name {seats}, with commas between; a person is {HUMAN}")).into());
        }
        let seat = |word: &String| match word.trim() {
            word if word.eq_ignore_ascii_case(HUMAN) => Ok(None),
            word => Ok(robots(word).map(|_| Some(word.to_owned()))?),
        };
        self.robots.iter().map(seat).collect()
    }

    fn play_on_the_screen(&self, map: Option<Map>, seats: Seats, robots: Robots<Inertia>) -> Result<()> {
        if !wardroom_tui::is_available() {
            return Err(BadInput::new(wardroom_tui::Error::NoTerminal.to_string())
                .mend("add --plain to play line by line")
                .into());
        }
        let mut options = InertiaOptions::default();
        options.map = map;
        options.seats = seats;
        options.interval = self.interval_ms.map(Duration::from_millis);
        options.name.clone_from(&self.name);
        options.warnings = self.no_warnings.then_some(false);
        options.robots = Some(robots);
        let seed = self.seeding.seed()?;
        let last_game = wardroom_tui::play_inertia(Lobby::new(Store::open_default()), seed, options)?;
        last_game.map_or(Ok(()), |replay| self.keep(&replay))
    }

    fn play_without_a_screen(
        &self,
        map: Option<Map>,
        seats: &Seats,
        robots: Robots<Inertia>,
        is_all_robots: bool,
    ) -> Result<()> {
        let stop = stop_on_ctrl_c()?;
        let (lobby, seed) = (plain::open_lobby(), self.seeding.seed()?);
        let keyboard = (!is_all_robots).then(|| Keyboard::new(stop.clone()));
        let offer = |keyboard| match &map {
            None => plain::offer_saved(keyboard, &lobby, &robots, self.name.as_ref()),
            Some(map) => plain::offer_saved_on(
                keyboard,
                &lobby,
                &robots,
                &self.name.clone().map_or_else(|| usual_name(0), Ok)?,
                map,
            ),
        };
        let mut game = match keyboard.as_ref().filter(|_| seats.is_empty()).map(offer).transpose()? {
            Some(Wish::Continue(resumed)) => resumed,
            Some(Wish::Leave) => return Ok(()),
            Some(Wish::New) | None => {
                let entrants = vec![Entrant::default(); seats.len().max(1)];
                let map = map.map_or_else(|| Inertia::set_up(None, &entrants, seed), Ok)?;
                let seating = self.seating(&map, seats, seed)?;
                PlainGame::open(&lobby, &robots, map, seating)?
            }
        };
        let mut screen = InertiaText::new(game.setup(), self.symbols, !self.no_warnings);
        let played = match &keyboard {
            Some(keyboard) => plain::play(&mut game, &mut screen, keyboard),
            None => game.watch(!self.format.json, &stop),
        };
        let replay = game.close();
        self.keep(&replay)?;
        played?;
        if is_all_robots {
            self.format.report(&Report::of(&replay, seed, self.symbols))?;
        }
        if stop.is_requested() { Err(Interrupted("the game is unfinished".into()).into()) } else { Ok(()) }
    }

    fn seating(&self, map: &Map, seats: &Seats, seed: Seed) -> Result<Seating> {
        let mut name = self.name.clone();
        let place = |seat: usize| match seats.get(seat) {
            Some(Some(robot)) => Ok(Place::robot(robot)),
            _ => name.take().map_or_else(|| usual_name(seat), Ok).map(Person::local).map(Place::person),
        };
        let places = (0..map.players()).map(place).collect::<Result<_, BadInput>>()?;
        Ok(Seating::new(places, seed, self.interval_ms.map_or(DEFAULT_INTERVAL, Duration::from_millis)))
    }

    fn keep(&self, replay: &Replay<Inertia>) -> Result<()> {
        Ok(self.record.as_ref().map_or(Ok(()), |path| wardroom_files::write(path, replay.to_json()))?)
    }
}

fn usual_name(seat: usize) -> Result<Name, BadInput> {
    format!("Player {}", seat + 1).parse()
}

impl Report {
    fn of(replay: &Replay<Inertia>, seed: Seed, symbols: Symbols) -> Report {
        let (game, moves) = State::retrace(replay);
        Report {
            seed,
            moves: moves.iter().map(|(made, _)| made.written(&replay.setup)).collect(),
            position: run::Report::new(&game, moves.iter().map(|&(_, outcome)| outcome).collect(), symbols),
            adjudicated: replay.outcome.as_ref().is_some_and(|outcome| outcome.adjudicated),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.position)
    }
}
