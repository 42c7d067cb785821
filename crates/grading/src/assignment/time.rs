//! Times and lengths of time, as people and learning systems write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};

/// None of these can mistake a day for a month, as `3/5/2030` would.
const DATES: [&str; 7] = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%B %d, %Y", "%b %d, %Y"];
/// The first two are Moodle's.
const TIMES: [&str; 5] =
    ["%A, %d %B %Y, %I:%M %p", "%A, %d %B %Y, %H:%M", "%Y/%m/%d %H:%M", "%d %b %Y %H:%M", "%Y-%m-%d %I:%M %p"];
const GRADESCOPE_TIME: &str = "%Y-%m-%d %H:%M:%S %z";

/// A time in `zone`, unless it has an offset of its own. A date alone gets `time_of_day`.
pub(crate) fn parse(typed: &str, zone: &TimeZone, time_of_day: Time) -> Option<ZonedDateTime> {
    let typed = typed.trim();
    if let Ok(instant) = typed.parse().or_else(|_| Timestamp::strptime(GRADESCOPE_TIME, typed)) {
        return Some(instant.to_zoned_datetime(zone.clone()));
    }
    let civil = match DATES.iter().find_map(|form| Date::strptime(form, typed).ok()) {
        Some(date) => date.to_datetime(time_of_day),
        None => TIMES.iter().find_map(|form| DateTime::strptime(form, typed).ok()).or_else(|| typed.parse().ok())?,
    };
    civil.to_zoned_datetime(zone.clone()).ok()
}

/// A length of time such as `2 days` or `36h`. A bare number counts days.
pub(crate) fn length(typed: &str) -> Option<Span> {
    let typed = typed.trim().trim_start_matches('+').to_lowercase();
    match typed.parse::<f64>() {
        // A larger number is a date that a spreadsheet has turned into its serial number.
        Ok(days) if (0.0..=366.0).contains(&days) => {
            Some(Span::new().days(days as i64).minutes((days.fract() * 24.0 * 60.0).round() as i64))
        }
        Ok(_) => None,
        // jiff would also read a time of day as a length.
        Err(_) => typed.parse().ok().filter(|_| !typed.contains(':')),
    }
}
