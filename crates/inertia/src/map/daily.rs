//! One puzzle for each date, harder from Monday to Sunday.
//!
//! Friends compare results across machines and releases, so nothing here is searched for or drawn at random. The
//! puzzles are read from a calendar that must never change. When it runs out it begins again, turned or mirrored.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use jiff::civil::{Date, date};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::{clipped, counted};
use wardroom_core::{BadInput, Size};

use super::{Map, Sketch};
use crate::grid::Grid;
use crate::{Cell, Par, Stars};

/// A `.game` file on each line, with spaces for its line ends. It has whole weeks.
const CALENDAR: &str = include_str!("../../maps/daily.txt");
/// The Monday of the calendar's first line.
const FIRST_DAY: Date = date(2026, 12, 28);
/// The ways to turn and mirror a board.
const SYMMETRIES: usize = 8;
const NAME_PREFIX: &str = "daily-";
/// When a date begins and ends on Earth, from its midnight in UTC. Clocks are from 14 hours ahead to 12 behind.
const FIRST_MOMENT: SignedDuration = SignedDuration::from_hours(-14);
const LAST_MOMENT: SignedDuration = SignedDuration::from_hours(24 + 12);

/// A date's puzzle. It displays, and goes in JSON, as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
pub struct Daily(Date);

impl Daily {
    /// Today's, in this machine's time zone.
    pub fn today() -> Daily {
        Daily(ZonedDateTime::now().date())
    }

    /// The puzzle whose map has this name, like `daily-2027-03-01`.
    pub fn named(name: &str) -> Option<Daily> {
        name.trim().to_lowercase().strip_prefix(NAME_PREFIX)?.parse().ok()
    }

    /// The puzzle that this map is, by both its name and its contents.
    pub fn of(map: &Map) -> Option<Daily> {
        Daily::named(map.name()).filter(|daily| daily.map().to_string() == map.to_string())
    }

    /// Its map's name, which [`Map::load`] takes.
    pub fn name(self) -> String {
        format!("{NAME_PREFIX}{self}")
    }

    /// What menus call it, like `Monday 1 March 2027`.
    pub fn title(self) -> String {
        self.0.strftime("%A %-d %B %Y").to_string()
    }

    /// The days from `earlier` to this one.
    pub(crate) fn days_since(self, earlier: Daily) -> i64 {
        self.0.duration_since(earlier.0).as_hours() / 24
    }

    /// The map itself.
    pub fn map(self) -> Map {
        let days = CALENDAR.lines().count();
        let day = self.days_since(Daily(FIRST_DAY)).rem_euclid((days * SYMMETRIES) as i64) as usize;
        let line = CALENDAR.lines().nth(day % days).expect("the day is within the calendar");
        let sketch = Sketch::parse(&line.replace(' ', "\n")).expect("the calendar holds maps");
        let map = Map::new(turned(&sketch, day / days), sketch.lives());
        map.expect("the calendar's maps are legal").named(&self.name())
    }

    /// Its par, which is always proved.
    pub fn par(self) -> Par {
        self.map().par().expect("the calendar's maps can be won")
    }

    /// Whether this was the date anywhere on Earth at a time like `2027-03-01T18:30:00Z`.
    pub(crate) fn was_current_at(self, time: &str) -> bool {
        time.parse().is_ok_and(|time| (FIRST_MOMENT..LAST_MOMENT).contains(&self.since_midnight(time)))
    }

    /// Whether this date had come anywhere on Earth.
    pub(crate) fn had_begun_at(self, time: SystemTime) -> bool {
        Timestamp::try_from(time).is_ok_and(|time| self.since_midnight(time) >= FIRST_MOMENT)
    }

    fn since_midnight(self, time: Timestamp) -> SignedDuration {
        Offset::UTC.to_datetime(time).duration_since(self.0.at(0, 0, 0, 0))
    }

    /// A line to send to friends about a win. It tells nothing of the route.
    pub(crate) fn share_line(self, stars: Stars, moves: u32, par: Par, streak: u32) -> String {
        let streak = if streak > 1 { format!(", {streak} days in a row") } else { String::new() };
        format!("Wardroom Inertia {self} {stars} {}, par {par}{streak}", counted(moves, "move"))
    }
}

/// The bits of `symmetry` mirror left to right, mirror top to bottom, and swap rows with columns.
fn turned(sketch: &Sketch, symmetry: usize) -> Grid {
    let [mirrors, flips, swaps] = [1, 2, 4].map(|bit| symmetry & bit != 0);
    let Size { width, height } = sketch.size();
    let size = if swaps { Size { width: height, height: width } } else { sketch.size() };
    let rows = sketch.rows();
    let tile = |cell: Cell| {
        let (row, col) = if swaps { (cell.col, cell.row) } else { (cell.row, cell.col) };
        rows[if flips { height - 1 - row } else { row }][if mirrors { width - 1 - col } else { col }]
    };
    let cells = (0..size.height).flat_map(|row| (0..size.width).map(move |col| Cell { row, col }));
    Grid::new(size, false, cells.map(tile))
}

impl fmt::Display for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Daily {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Daily, BadInput> {
        // A short year is more likely a day or a month in the wrong place.
        let date = Date::strptime("%Y-%m-%d", typed.trim()).ok().filter(|date| date.year() >= 1000);
        date.map(Daily).ok_or_else(|| {
            BadInput::new(format!("\"{}\" is not a date", clipped(typed, 30))).mend("write YYYY-MM-DD, like 2027-03-01")
        })
    }
}

impl From<Daily> for String {
    fn from(daily: Daily) -> String {
        daily.to_string()
    }
}

impl TryFrom<String> for Daily {
    type Error = BadInput;

    fn try_from(typed: String) -> Result<Daily, BadInput> {
        typed.parse()
    }
}
