//! `wardroom inertia solve`.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Budget, Deadline};
use wardroom_inertia::{Direction, NoRoute, Route};

use super::MapArgument;
use crate::flags::{self, Format};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::progress;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgument,
    /// The longest to search. A proof ends the search early
    #[arg(long, value_name = "S", default_value = "5", value_parser = flags::seconds)]
    seconds: Duration,
    #[command(flatten)]
    format: Format,
}

/// The best route that was found.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// Its moves, or null if the map cannot be won.
    moves: Option<Vec<Direction>>,
    /// Whether it is proved that no route is shorter.
    optimal: bool,
    /// It is proved that no route has fewer moves than this. Null if the map cannot be won.
    lower_bound: Option<usize>,
    /// The result, in a sentence.
    text: String,
}

/// A deadline that shows how much of it has gone.
struct Shown(Deadline, ProgressBar);

impl Budget for Shown {
    fn used(&self, work: u64) -> f64 {
        let used = self.0.used(work);
        self.1.set_position((100.0 * used) as u64);
        used
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let stop = stop_on_ctrl_c()?;
        let deadline = Deadline::after(self.seconds).or_stop(stop.clone());
        let map = self.map.read()?;
        let solved = map.solve(&Shown(deadline, progress::searching()));
        let report = match solved {
            Ok(route) => Report::of(route),
            Err(NoRoute::SeveralPlayers) => {
                let cause = format!("routes are for one player, and \"{}\" has {}", map.name(), map.players());
                return Err(BadInput::new(cause).mend("`wardroom inertia check` takes any map").into());
            }
            Err(NoRoute::OutOfBudget) if stop.is_requested() => return Err(Interrupted("no route yet".into()).into()),
            Err(why @ NoRoute::OutOfBudget) => {
                return Err(BadInput::new(format!("no route yet: {why}")).mend("give it more --seconds").into());
            }
            Err(why) => {
                Report { moves: None, optimal: false, lower_bound: None, text: format!("It cannot be won: {why}.") }
            }
        };
        self.format.report(&report)?;
        if stop.is_requested() { Err(Interrupted("that is the best route so far".into()).into()) } else { Ok(()) }
    }
}

impl Report {
    fn of(Route { moves, optimal, lower_bound, .. }: Route) -> Report {
        let length = counted(moves.len(), "move");
        let text = if optimal {
            format!("{length}, and no route is shorter.")
        } else {
            format!("{length}, not proved the shortest. No route has fewer than {lower_bound}.")
        };
        Report { moves: Some(moves), optimal, lower_bound: Some(lower_bound), text }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = &self.moves {
            writeln!(f, "{}", moves.iter().map(|direction| direction.letters()).collect::<Vec<_>>().join(" "))?;
        }
        f.write_str(&self.text)
    }
}
