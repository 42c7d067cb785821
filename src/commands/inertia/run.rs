//! `wardroom inertia run`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_inertia::{Effect, Figures, Frame, Move, State};

use super::{MapArgument, Symbols};
use crate::flags::Format;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgument,
    /// The moves, like "R U undo", or "1R 2U" where there are several players
    #[arg(long, value_name = "LIST", default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    symbols: Symbols,
    #[command(flatten)]
    format: Format,
}

/// Where a list of moves led.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Position")]
pub(super) struct Report {
    /// What came of each move, in order.
    outcomes: Vec<Effect>,
    /// How many gems are still on the board.
    gems_left: u32,
    /// The winners' numbers, from 1. Empty if nobody won, and null while the game is unfinished.
    winners: Option<Vec<usize>>,
    /// Every player, in order.
    players: Vec<Figures>,
    #[serde(skip)]
    text: String,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let map = self.map.read()?;
        let moves = Move::parse_list(&self.moves, &map)?;
        let mut game = State::new(&map);
        let outcomes: Vec<_> = moves.iter().map(|next| game.play(next.seat, next.action)).collect();
        let told =
            moves.iter().zip(&outcomes).map(|(made, outcome)| format!("{}: {}\n", made.written(&map), outcome.name()));
        let told = told.collect::<String>() + if moves.is_empty() { "" } else { "\n" };
        let mut report = Report::new(&game, outcomes, self.symbols);
        report.text.insert_str(0, &told);
        report.text.extend(Frame::of(&game, &[]).notice.map(|notice| format!("\n{notice}")));
        self.format.report(&report)
    }
}

impl Report {
    pub(super) fn new(game: &State, outcomes: Vec<Effect>, symbols: Symbols) -> Report {
        Report {
            outcomes,
            gems_left: game.gems_left(),
            winners: game.winners().map(|seats| seats.iter().map(|seat| seat.number()).collect()),
            players: game.figures(),
            text: game.drawn(symbols.of_tiles()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
