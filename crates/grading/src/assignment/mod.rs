//! An assignment: what is tested, for how many points, and by when.

pub(crate) mod file;
pub(crate) mod resolve;
mod time;

use jiff::civil::Time;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use wardroom_core::BadInput;

use crate::digest::digest;
use crate::grade::rounded;
use crate::scheme::Scheme;

/// The name of an assignment's file in its class's folder.
pub const ASSIGNMENT_FILE: &str = "assignment.toml";

/// An assignment that has been checked, with every file that it names read in.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// Its name, which is also its column in a gradebook.
    pub title: String,
    /// All that marks depend on.
    pub scheme: Scheme,
    /// The last minute that is on time, if any.
    pub deadline: Option<ZonedDateTime>,
    /// The zone in which times are written and shown.
    pub time_zone: TimeZone,
    /// The percentage of its marks that late work keeps.
    pub late_credit: u32,
}

impl Assignment {
    /// The points of all its tests.
    pub fn max_score(&self) -> f64 {
        rounded(self.scheme.tests.iter().map(|test| test.points).sum())
    }

    /// A text that changes whenever an entry's marks might.
    pub fn fingerprint(&self) -> String {
        digest(&self.scheme)
    }

    /// Whether work that arrived at `time` is late, for somebody with this extension.
    pub fn is_late(&self, time: Timestamp, extension: Option<Timestamp>) -> bool {
        self.lateness(time, extension).is_some()
    }

    /// By how much work that arrived at `time` is late, if it is.
    pub fn lateness(&self, time: Timestamp, extension: Option<Timestamp>) -> Option<SignedDuration> {
        let usual = self.deadline.as_ref()?.timestamp();
        lateness(time, extension.map_or(usual, |own| own.max(usual)))
    }

    /// The deadline that an extension gives: a length such as "2 days" or "36 hours", a number of days, or a date.
    pub fn extension(&self, typed: &str) -> Result<Timestamp, BadInput> {
        let Some(deadline) = &self.deadline else {
            return Err(BadInput::new("the assignment has no deadline to extend")
                .mend(format!("set `deadline` in {ASSIGNMENT_FILE}")));
        };
        let extended = match time::length(typed) {
            Some(length) => deadline.checked_add(length).ok(),
            None => time::parse(typed, &self.time_zone, deadline.time()),
        };
        let extended = extended.ok_or_else(|| {
            BadInput::new(format!("\"{typed}\" is not an extension"))
                .mend("write a length such as 2 days or 36 hours, or a date with the year first, such as 2030-03-05")
        })?;
        if extended < *deadline {
            return Err(BadInput::new(format!("the extension to \"{typed}\" ends before the deadline"))
                .mend(format!("the deadline is {}", self.shown(deadline.timestamp()))));
        }
        Ok(extended.timestamp())
    }

    /// A time as it was written in a roster or an export.
    pub fn time(&self, typed: &str) -> Option<Timestamp> {
        time::parse(typed, &self.time_zone, Time::midnight()).map(|time| time.timestamp())
    }

    /// A time in the assignment's zone, such as `2030-03-05 23:59 EST`.
    pub fn shown(&self, time: Timestamp) -> String {
        time.to_zoned_datetime(self.time_zone.clone()).strftime("%Y-%m-%d %H:%M %Z").to_string()
    }
}

/// How long after `due` something arrived, if it is late. A deadline of 23:59 lasts until that minute ends.
pub(crate) fn lateness(time: Timestamp, due: Timestamp) -> Option<SignedDuration> {
    let minute = |time: Timestamp| time.as_second().div_euclid(60);
    (minute(time) > minute(due)).then(|| SignedDuration::from_mins(minute(time) - minute(due)))
}
