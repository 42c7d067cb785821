//! The gradebook as files: one to read, and one each for Canvas and Moodle to import.

use wardroom_contest::csv_safe;

use super::{Gradebook, Lateness, Row};
use crate::Person;
use crate::grade::rounded;

/// The fields by which Moodle can find a user, under the names that its import form gives them.
type MoodleField = (&'static str, fn(&Person) -> Option<&str>);
const MOODLE_FIELDS: [MoodleField; 3] = [
    ("Email address", Person::address),
    ("Username", |person| person.login.as_deref()),
    ("ID number", |person| person.student_id.as_deref()),
];

impl Gradebook<'_> {
    /// One row for each person, with the time, the lateness and every test's marks.
    pub fn grades_csv(&self) -> Vec<u8> {
        let assignment = self.assignment;
        let headings = "name,email,student_id,section,status,mark,max_score,score,credit_percent,adjustment,time,late,\
                        hours_late,extension,entry,feedback,note";
        let tests = assignment.scheme.tests.iter().map(|test| csv_safe(&test.name));
        let mut table = vec![headings.split(',').map(str::to_owned).chain(tests).collect::<Vec<_>>()];
        for row in &self.rows {
            let (person, handin) = (&row.person, row.handin.as_ref());
            let grade = handin.and_then(|handin| handin.grade.as_ref());
            let (late, hours) = match row.lateness(assignment) {
                Lateness::OnTime => (if handin.is_some() { "no" } else { "" }, None),
                Lateness::Excused => ("excused", None),
                Lateness::Late(by) => ("yes", by.map(|by| rounded(by.as_secs_f64() / 3600.0))),
            };
            let fault = row.fault().map(|fault| format!("{}: {}", fault.kind, fault.message));
            let mut cells = vec![
                csv_safe(&person.name),
                text(person.address()),
                text(person.student_id.as_deref()),
                text(person.section.as_deref()),
                row.status().to_owned(),
                number(row.mark(assignment)),
                number(Some(assignment.max_score())),
                number(grade.map(|grade| grade.score)),
                number(grade.map(|_| row.credit(assignment).into())),
                number(Some(person.adjustment).filter(|points| *points != 0.0)),
                row.time().map(|time| assignment.shown(time)).unwrap_or_default(),
                late.to_owned(),
                number(hours),
                person.extension.map(|time| assignment.shown(time)).unwrap_or_default(),
                text(handin.map(|handin| handin.entry.as_str())),
                text(handin.and_then(|handin| handin.feedback.as_deref())),
                text(row.doubt.as_deref().or(fault.as_deref())),
            ];
            let score = |place: usize| number(grade.and_then(|grade| Some(grade.tests.get(place)?.score)));
            cells.extend((0..assignment.scheme.tests.len()).map(score));
            table.push(cells);
        }
        // Without the mark, Excel reads accents wrongly.
        ["\u{feff}".as_bytes(), &written(&table)].concat()
    }

    /// The marks as Canvas's gradebook imports them.
    ///
    /// Its importer (`lib/gradebook_importer.rb`) wants these four headings in this order, and takes a row that begins
    /// with "Points Possible" for the maximum. It finds a student by `ID`, then by login, then by name. It would take
    /// any number in `ID` for one of its own, so a school's number never goes there.
    pub fn canvas_csv(&self) -> Vec<u8> {
        let mut table = vec![
            ["Student", "ID", "SIS Login ID", "Section", &csv_safe(&self.canvas_title)].map(str::to_owned).to_vec(),
            ["    Points Possible", "", "", "", &number(Some(self.assignment.max_score()))].map(str::to_owned).to_vec(),
        ];
        for (Row { person, .. }, mark) in self.settled() {
            table.push(vec![
                csv_safe(&person.name),
                text(person.lms_id.as_deref().filter(|_| person.is_from_canvas)),
                text(person.login.as_deref().or(person.address())),
                text(person.section.as_deref()),
                number(Some(mark)),
            ]);
        }
        written(&table)
    }

    /// The marks as Moodle's gradebook imports them.
    ///
    /// Its importer (`grade/import/csv/classes/load_data.php`) finds users by one column. One user that it does not know
    /// ends the whole import, and a row with that column empty gives its mark to the user of the row above. So only
    /// people from the roster who have that field are here.
    pub fn moodle_csv(&self) -> Vec<u8> {
        let (heading, field) = self.moodle_field();
        let mut table = vec![vec![heading.to_owned(), csv_safe(&self.assignment.title)]];
        table.extend(
            self.settled().filter_map(|(row, mark)| Some(vec![csv_safe(field(&row.person)?), number(Some(mark))])),
        );
        written(&table)
    }

    /// The first of the fields that the most people have.
    fn moodle_field(&self) -> MoodleField {
        let lacking = |(_, field): &MoodleField| self.settled().filter(|(row, _)| field(&row.person).is_none()).count();
        MOODLE_FIELDS.into_iter().min_by_key(lacking).expect("there are three")
    }

    pub(super) fn moodle_notice(&self) -> Option<String> {
        let (heading, field) = self.moodle_field();
        let lacking = self.settled().filter(|(row, _)| field(&row.person).is_none());
        let names: Vec<_> = lacking.map(|(row, _)| row.person.name.as_str()).collect();
        match names.len() {
            0 => None,
            all if all == self.settled().count() => Some(
                "moodle.csv has no rows: Moodle needs a roster with addresses, user names or ID numbers".to_owned(),
            ),
            _ => Some(format!("moodle.csv leaves out those who have no \"{heading}\": {}", names.join("; "))),
        }
    }
}

fn text(cell: Option<&str>) -> String {
    cell.map(csv_safe).unwrap_or_default()
}

fn number(cell: Option<f64>) -> String {
    cell.map(|number| number.to_string()).unwrap_or_default()
}

fn written(table: &[Vec<String>]) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in table {
        csv.write_record(row).expect("the rows have one length, and memory can be written");
    }
    csv.into_inner().expect("memory can be written")
}
