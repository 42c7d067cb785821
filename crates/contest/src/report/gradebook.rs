//! The standings as CSV. It is private: it has the entrants' addresses, and is the key to an anonymous site.

use serde::Serialize;
use wardroom_core::text::printable;

use super::sheet::Sheet;
use crate::standings::{Standing, Status};
use crate::submission::Submitter;

/// What makes a spreadsheet take a cell for a formula, in plain and in full width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Serialize)]
struct Row {
    rank: usize,
    name: String,
    status: Status,
    score: i64,
    wins: u64,
    losses: u64,
    draws: u64,
    faults: u64,
    points: i64,
    rating: i64,
    rating_low: i64,
    rating_high: i64,
    public_name: String,
    email: String,
    student_id: String,
    feedback: String,
    substituted: String,
    qualifies: Option<bool>,
    lms_id: String,
    submitted_at: String,
    /// Empty unless the export says so: most do not know.
    late: Option<bool>,
}

pub(super) fn csv(sheet: &Sheet) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for standing in &sheet.table.standings {
        let line = &sheet.lines[standing.place];
        let of_each = |field: fn(&Submitter) -> Option<&str>| {
            csv_safe(&line.entry.submission.submitters.iter().filter_map(field).collect::<Vec<_>>().join(" & "))
        };
        let Standing { rank, status, score, wins, losses, draws, faults, points, rating, .. } = *standing;
        let row = Row {
            rank,
            name: csv_safe(&standing.name),
            status,
            score,
            wins,
            losses,
            draws,
            faults,
            points,
            rating,
            rating_low: standing.rating_low,
            rating_high: standing.rating_high,
            public_name: csv_safe(&standing.public_name),
            email: of_each(|who| who.email.as_deref()),
            student_id: of_each(|who| who.student_id.as_deref()),
            feedback: line.feedback.clone(),
            substituted: standing.substituted.join(" & "),
            qualifies: standing.qualifies,
            lms_id: of_each(|who| who.lms_id.as_deref()),
            submitted_at: csv_safe(line.entry.submission.time.as_deref().unwrap_or_default()),
            late: line.entry.submission.late.then_some(true),
        };
        csv.serialize(row).expect("a row is plain data, and memory can be written");
    }
    csv.into_inner().expect("memory can be written")
}

/// Text that stays text, even in a spreadsheet that starts a new cell at each semicolon.
pub fn csv_safe(text: &str) -> String {
    let guard = |cell: &str| {
        let is_a_formula = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_STARTS);
        format!("{}{cell}", if is_a_formula { "'" } else { "" })
    };
    printable(text).split_inclusive(';').map(guard).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula_and_ordinary_ones_are_untouched() {
        for (name, cell) in [("=1+1", "'=1+1"), ("\t@SUM(A1)", "' @SUM(A1)"), ("a;-1", "a;'-1"), ("Jo-Ann", "Jo-Ann")] {
            assert_eq!(csv_safe(name), cell);
        }
    }
}
