//! How hard a one-player map is to win in par.
//!
//! A long route is more to hold in the head. A map on which the nearest gem is the wrong one needs a plan. And each
//! tempting slide that loses is a chance to go wrong. The rating adds these up.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::find_named;
use wardroom_core::{BadInput, Seat};

use crate::par::PAR_BUDGET;
use crate::solver::Puzzle;
use crate::{Action, Direction, Map, NoRoute, Par, State, Winnable};

/// A one-player map's difficulty, and what makes it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difficulty {
    /// The fewest moves that win.
    pub par: Par,
    /// The moves over par of a route that always heads for the nearest gem that is safe to take.
    pub detour: u32,
    /// The slides off the best route that the player survives, but after which the map cannot be won.
    pub dead_ends: u32,
    /// The slides off the best route that pass a gem and end on a mine.
    pub lures: u32,
    /// Par + 3 × detour + 2 × dead ends + lures.
    pub rating: u32,
    /// The rating in a word.
    pub level: Level,
}

impl Map {
    /// Its difficulty, unless it has several players or no route. This can take half a second.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let puzzle = State::new(self).view(Seat(0)).puzzle(&PAR_BUDGET).ok()?;
        let nearest_first = puzzle.first_route().len() as u32;
        let route = puzzle.solve();
        let par = Par::of(&route);
        // A map too large for a proof is an expert's by its length alone, and its traps would be slow to count.
        let (dead_ends, lures) = if par.proved { traps_along(self, &route.moves) } else { (0, 0) };
        let detour = nearest_first - par.moves;
        let rating = par.moves + 3 * detour + 2 * dead_ends + lures;
        Some(Difficulty { par, detour, dead_ends, lures, rating, level: Level::of(rating) })
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Par {}. Difficulty: {} ({}).", self.par, self.level, self.rating)
    }
}

/// The dead ends and the lures that are one slide off a route. Each counts once, however often the route passes it.
fn traps_along(map: &Map, route: &[Direction]) -> (u32, u32) {
    let (mut game, mut dead_ends, mut lures) = (State::new(map), HashSet::new(), HashSet::new());
    for &next in route {
        let view = game.view(Seat(0));
        for slide in view.slides().filter(|slide| slide.direction != next) {
            let trap = (slide.from.index(), slide.direction);
            if slide.is_fatal && slide.gems > 0 {
                lures.insert(trap);
            } else if slide.is_safe() {
                let after = Puzzle::new(&view.board.grid_after(slide), slide.to, &PAR_BUDGET).map(drop);
                if after.map_err(NoRoute::winnable) == Err(Winnable::No) {
                    dead_ends.insert(trap);
                }
            }
        }
        game.play(Seat(0), Action::Slide(next));
    }
    (dead_ends.len() as u32, lures.len() as u32)
}

/// A band of [`Difficulty::rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Up to 14.
    Easy,
    /// From 15 to 29.
    Medium,
    /// From 30 to 49.
    Hard,
    /// From 50.
    Expert,
}

impl Level {
    /// From the easiest to the hardest.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];

    fn of(rating: u32) -> Level {
        match rating {
            ..15 => Level::Easy,
            15..30 => Level::Medium,
            30..50 => Level::Hard,
            50.. => Level::Expert,
        }
    }

    /// What users type to choose it.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Level, BadInput> {
        find_named(&Level::ALL, |level| level.name(), typed).copied().map_err(|names| {
            BadInput::new(format!("\"{typed}\" is not a difficulty")).mend(format!("choose one of: {names}"))
        })
    }
}
