//! What marking a whole class leaves in its folder: the gradebooks, the feedback and the page of entries that look alike.

use std::fmt::Write;
use std::path::Path;

use jiff::Timestamp;
use wardroom_contest::{ContestError, Entry, Field, UniqueNames};
use wardroom_core::BadInput;
use wardroom_core::text::printable_lines;

use crate::{
    Assignment, Choices, Claim, Class, ComparedEntry, Comparison, Gradebook, Grading, Handin, Lateness, Person, Roster,
};

/// The gradebook to read, within the folder of reports.
pub const GRADES_FILE: &str = "grades.csv";
/// The private page of entries that look alike, within the folder of reports.
pub const SIMILAR_PAGE: &str = "similar.html";
/// Where the tests' results are kept so that marking resumes, within the folder of reports.
pub const MARKS_FOLDER: &str = "marks";
const CANVAS_FILE: &str = "canvas.csv";
const MOODLE_FILE: &str = "moodle.csv";
const FEEDBACK_FOLDER: &str = "feedback";

/// The reports on a whole class.
pub struct Reports<'a> {
    assignment: &'a Assignment,
    claims: Vec<Claim>,
    /// Whether the entries' export marks those that are late.
    marks_late: bool,
    /// Every person's mark.
    pub gradebook: Gradebook<'a>,
    /// The entries that look alike.
    pub comparison: Comparison,
}

impl<'a> Reports<'a> {
    /// Refuses a folder where the reports would replace files that are not an earlier run's.
    pub fn ensure_room(out: &Path) -> Result<(), BadInput> {
        let names = [GRADES_FILE, CANVAS_FILE, MOODLE_FILE, SIMILAR_PAGE, FEEDBACK_FOLDER];
        match names.into_iter().find(|name| out.join(name).exists()) {
            Some(name) if !out.join(MARKS_FOLDER).is_dir() => {
                Err(BadInput::new(format!("this folder has a {name} that the marks would replace"))
                    .in_file(out.to_string_lossy())
                    .mend("choose another --out, or move it away"))
            }
            _ => Ok(()),
        }
    }

    /// The reports on the field's entries, as far as they are graded. They are also compared with the `earlier` ones.
    pub fn new(
        class: &'a Class,
        roster: &Roster,
        field: &Field,
        grading: &Grading<'_>,
        starter_choices: &Choices,
        earlier: Vec<ComparedEntry>,
    ) -> Result<Reports<'a>, ContestError> {
        let assignment = class.assignment();
        let mut stems = UniqueNames::default();
        let claim = |entry: &Entry| {
            let (submission, grade) = (entry.submission(), grading.grade(entry));
            let handin = Handin {
                entry: entry.name().to_owned(),
                time: submission.time.as_deref().and_then(|time| assignment.time(time)),
                marked_late: submission.late,
                feedback: grade.as_ref().map(|_| format!("{FEEDBACK_FOLDER}/{}.txt", stems.slug(entry.name()))),
                grade,
            };
            Claim { handin, authors: authors(entry, field.is_from_canvas()) }
        };
        let claims: Vec<_> = field.entries().iter().map(claim).collect();
        let gradebook = Gradebook::matching(assignment, roster, &claims);

        let mut compared = Vec::new();
        for (entry, claim) in field.entries().iter().zip(&claims) {
            // Two entries of one person or one team are meant to be alike.
            let author = claim.authors.first().cloned().unwrap_or_else(|| Person::named(entry.name()));
            let team = match roster.candidates(&author)[..] {
                [place] => Some(roster.people[roster.team_of(place)[0]].key()),
                _ => None,
            };
            compared.push(ComparedEntry {
                team,
                ..ComparedEntry::new(entry.name(), field.files(entry)?, grading.choices(entry))
            });
        }
        compared.extend(earlier);
        let comparison = Comparison::find(class.starter(), starter_choices, compared);
        Ok(Reports { assignment, claims, marks_late: field.is_from_canvas(), gradebook, comparison })
    }

    /// What the instructor should know before importing the marks.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.gradebook.notices();
        let has_times = self.gradebook.rows().iter().any(|row| row.time().is_some());
        let has_passed = self.assignment.is_late(Timestamp::now(), None);
        if has_passed && !has_times && !self.marks_late {
            warnings.push(
                "nothing says when these entries arrived, so none is late; the roster may have a column Submitted"
                    .into(),
            );
        }
        warnings
    }

    /// Writes them all into `out`.
    pub fn write(&self, out: &Path) -> Result<(), ContestError> {
        wardroom_files::create_folder(&out.join(FEEDBACK_FOLDER))?;
        for Claim { handin, .. } in &self.claims {
            if let Some(path) = &handin.feedback {
                wardroom_files::write(&out.join(path), self.feedback(handin))?;
            }
        }
        wardroom_files::write(&out.join(SIMILAR_PAGE), self.comparison.page())?;
        wardroom_files::write(&out.join(GRADES_FILE), self.gradebook.grades_csv())?;
        wardroom_files::write(&out.join(CANVAS_FILE), self.gradebook.canvas_csv())?;
        Ok(wardroom_files::write(&out.join(MOODLE_FILE), self.gradebook.moodle_csv())?)
    }

    /// An entry's grade, and how each of its authors' marks comes of that.
    fn feedback(&self, handin: &Handin) -> String {
        let assignment = self.assignment;
        let mut text = format!("{}\n", assignment.title);
        for row in
            self.gradebook.rows().iter().filter(|row| row.handin.as_ref().is_some_and(|it| it.entry == handin.entry))
        {
            let mark = row.mark(assignment).unwrap_or_default();
            let _ = write!(text, "{}: {mark} of {}.", row.person.name, assignment.max_score());
            if matches!(row.lateness(assignment), Lateness::Late(_)) {
                let _ = write!(text, " The work was late, and keeps {}% of its total.", assignment.late_credit);
            }
            if row.person.adjustment != 0.0 {
                let _ = write!(text, " Your instructor adjusted the mark by {:+}.", row.person.adjustment);
            }
            text.push('\n');
        }
        let grade = handin.grade.as_ref().map(ToString::to_string).unwrap_or_default();
        printable_lines(&format!("{text}\n{grade}")) + "\n"
    }
}

fn authors(entry: &Entry, is_from_canvas: bool) -> Vec<Person> {
    let submitters = entry.submission().submitters.iter();
    let person = |submitter: &wardroom_contest::Submitter| Person {
        email: submitter.email.clone(),
        student_id: submitter.student_id.clone(),
        lms_id: submitter.lms_id.clone(),
        // Anonymous grading has codes in place of Canvas's numbers.
        is_from_canvas: is_from_canvas && submitter.lms_id.as_ref().is_some_and(|id| id.parse::<u64>().is_ok()),
        ..Person::named(submitter.name.as_deref().or(submitter.email.as_deref()).unwrap_or(entry.name()))
    };
    submitters.map(person).collect()
}
