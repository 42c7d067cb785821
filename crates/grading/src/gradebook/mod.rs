//! The gradebook: a mark for each person, with lateness counted.

mod csv;
mod matching;

use jiff::{SignedDuration, Timestamp};
use wardroom_core::Fault;

pub use self::matching::Claim;
use crate::grade::rounded;
use crate::{Assignment, Grade, Person};

/// Every person's mark.
pub struct Gradebook<'a> {
    assignment: &'a Assignment,
    rows: Vec<Row>,
    /// The heading of the assignment's column in Canvas.
    canvas_title: String,
}

/// One person's line.
#[derive(Clone, Debug)]
pub struct Row {
    /// Who it is.
    pub person: Person,
    /// What they handed in, if anything.
    pub handin: Option<Handin>,
    /// What the instructor must settle. Until then the line is left out of the files to import.
    pub doubt: Option<String>,
}

/// An entry as it was handed in and graded.
#[derive(Clone, Debug)]
pub struct Handin {
    /// The entry's name.
    pub entry: String,
    /// When it arrived, if that is known.
    pub time: Option<Timestamp>,
    /// Whether the learning system calls it late. That counts only where the time is not known.
    pub marked_late: bool,
    /// Its grade, unless that is still to come.
    pub grade: Option<Grade>,
    /// The path of its feedback, if that is a file.
    pub feedback: Option<String>,
}

/// Whether work was on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    /// It was, or nothing says otherwise.
    OnTime,
    /// It was late, by this much if that is known.
    Late(Option<SignedDuration>),
    /// It is marked late without a time, and its author has an extension. It keeps its full credit.
    Excused,
}

impl Row {
    /// A line with nothing to settle.
    pub fn new(person: Person, handin: Option<Handin>) -> Row {
        Row { person, handin, doubt: None }
    }

    /// One of `graded`, `missing`, `ungraded` and `unmatched`.
    pub fn status(&self) -> &'static str {
        match &self.handin {
            _ if self.doubt.is_some() => "unmatched",
            None => "missing",
            Some(handin) if handin.grade.is_none() => "ungraded",
            Some(_) => "graded",
        }
    }

    /// The first fault of the person's bot, which is often why a mark is low.
    pub fn fault(&self) -> Option<&Fault> {
        self.handin.as_ref()?.grade.as_ref()?.fault.as_ref()
    }

    /// When the person's work arrived, if that is known.
    pub fn time(&self) -> Option<Timestamp> {
        self.handin.as_ref()?.time.or(self.person.handed_in)
    }

    /// Whether the person's work was on time.
    pub fn lateness(&self, assignment: &Assignment) -> Lateness {
        let is_marked_late = assignment.deadline.is_some() && self.handin.as_ref().is_some_and(|it| it.marked_late);
        match self.time() {
            Some(time) => match assignment.lateness(time, self.person.extension) {
                Some(by) => Lateness::Late(Some(by)),
                None => Lateness::OnTime,
            },
            None if !is_marked_late => Lateness::OnTime,
            None if self.person.extension.is_some() => Lateness::Excused,
            None => Lateness::Late(None),
        }
    }

    /// The percentage of its score that the person's work keeps.
    pub fn credit(&self, assignment: &Assignment) -> u32 {
        if matches!(self.lateness(assignment), Lateness::Late(_)) { assignment.late_credit } else { 100 }
    }

    /// The person's mark, unless their entry is still to be graded or it is unclear which it is.
    pub fn mark(&self, assignment: &Assignment) -> Option<f64> {
        let score = match &self.handin {
            Some(handin) => handin.grade.as_ref()?.score,
            None if self.doubt.is_some() => return None,
            None => 0.0,
        };
        Some(rounded((score * f64::from(self.credit(assignment)) / 100.0 + self.person.adjustment).max(0.0)))
    }
}

impl<'a> Gradebook<'a> {
    /// A gradebook with these lines.
    pub fn new(assignment: &'a Assignment, rows: Vec<Row>) -> Gradebook<'a> {
        Gradebook { assignment, rows, canvas_title: assignment.title.clone() }
    }

    /// Its lines: the roster's people in order, and then anybody who could not be matched.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// What the instructor should know before importing it.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for row in &self.rows {
            let name = &row.person.name;
            notices.extend(row.doubt.as_ref().map(|doubt| format!("{name}: {doubt}")));
            if row.lateness(self.assignment) == Lateness::Excused {
                notices.push(format!(
                    "{name}: the work is marked late, and the export has no time to compare with the extension, so it \
                     keeps its full credit"
                ));
            }
        }
        notices.extend(self.moodle_notice());
        notices
    }

    /// The lines that can be imported, each with its mark.
    fn settled(&self) -> impl Iterator<Item = (&Row, f64)> {
        self.rows.iter().filter(|row| row.doubt.is_none()).filter_map(|row| Some((row, row.mark(self.assignment)?)))
    }
}
