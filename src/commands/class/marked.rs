//! What `wardroom class grade` reports.

use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_grading::{Assignment, GRADES_FILE, Group, Lateness, Reports, Row, SIMILAR_PAGE};

use crate::output;

/// A class's marks.
#[derive(Serialize, JsonSchema)]
pub(super) struct Marked {
    /// What the assignment is worth.
    max_score: f64,
    /// The roster's people in order, and then the authors of entries that could not be matched.
    people: Vec<Line>,
    /// The groups of entries that look alike. They are leads, not verdicts.
    similar: Vec<Group>,
    /// What to settle before the marks are imported.
    pub(super) warnings: Vec<String>,
    #[serde(skip)]
    out: PathBuf,
}

/// One person's mark.
#[derive(Serialize, JsonSchema)]
struct Line {
    /// Their name on the roster.
    name: String,
    /// `graded`, `missing`, `ungraded` or `unmatched`.
    status: &'static str,
    /// Their entry, if they have one.
    entry: Option<String>,
    /// What the entry scored.
    score: Option<f64>,
    /// Whether it was late.
    late: bool,
    /// Their mark, with lateness and any adjustment.
    mark: Option<f64>,
    /// The kind of their bot's first fault, if it had one.
    #[serde(skip)]
    fault: Option<String>,
}

impl Marked {
    pub(super) fn new(assignment: &Assignment, reports: &Reports<'_>, mut warnings: Vec<String>, out: &Path) -> Marked {
        let line = |row: &Row| Line {
            name: row.person.name.clone(),
            status: row.status(),
            entry: row.handin.as_ref().map(|handin| handin.entry.clone()),
            score: row.handin.as_ref().and_then(|handin| Some(handin.grade.as_ref()?.score)),
            late: matches!(row.lateness(assignment), Lateness::Late(_)),
            mark: row.mark(assignment),
            fault: row.fault().map(|fault| fault.kind.to_string()),
        };
        warnings.extend(reports.warnings());
        Marked {
            max_score: assignment.max_score(),
            people: reports.gradebook.rows().iter().map(line).collect(),
            similar: reports.comparison.groups().to_vec(),
            warnings,
            out: out.to_owned(),
        }
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = |points: Option<f64>| points.map(|points| format!("{points:.2}")).unwrap_or_default();
        let row = |line: &Line| {
            let status = Some(line.status).filter(|&status| status != "graded");
            let notes: Vec<_> =
                [status, line.late.then_some("late"), line.fault.as_deref()].into_iter().flatten().collect();
            [line.name.clone(), points(line.score), points(line.mark), notes.join(", ")]
        };
        writeln!(f, "{}\n", output::columns(["Name", ">Score", ">Mark", ""], self.people.iter().map(row)))?;
        if !self.similar.is_empty() {
            let page = self.out.join(SIMILAR_PAGE);
            writeln!(f, "Entries look alike in {}. See {}", counted(self.similar.len(), "group"), page.display())?;
            self.similar.iter().try_for_each(|group| writeln!(f, "  {}", group.names.join(" · ")))?;
            writeln!(f)?;
        }
        let grades = self.out.join(GRADES_FILE);
        write!(
            f,
            "The marks are out of {}. Beside {} are canvas.csv, moodle.csv and feedback/.",
            self.max_score,
            grades.display()
        )
    }
}
