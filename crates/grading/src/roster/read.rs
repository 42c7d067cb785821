//! Reading a roster: what Canvas, Moodle or Gradescope exports, or a plain list.

use std::collections::HashMap;

use wardroom_core::BadInput;
use wardroom_core::text::{numbered_lines, printable};

use super::columns::Column;
use super::{MAX_PEOPLE, Person, Roster};
use crate::Assignment;

const DELIMITERS: [u8; 3] = *b",;\t";
/// How many lines of titles and notes may stand above the headings.
const MAX_LINES_ABOVE: usize = 20;
/// What people write in a cell that has nothing to say.
const NOTHING: [&str; 7] = ["", "-", "–", "—", "n/a", "no", "none"];
/// What stands in place of a name in a row that sums up the others.
const SUMMARIES: [&str; 3] = ["points possible", "total", "average"];
const HOW_TO_HEAD: &str = "begin the file with headings, such as: Name,Email,Extension";

/// A line's number, and its cells without the space around them.
type Row = (usize, Vec<String>);

impl Roster {
    /// Reads a roster's text. Extensions are counted from the assignment's deadline.
    pub fn parse(text: &str, assignment: &Assignment) -> Result<Roster, BadInput> {
        let lines: Vec<_> = numbered_lines(text).map(|(_, line)| line).collect();
        let on_line = |number: usize, mistake: BadInput| mistake.on_line(number, lines.get(number - 1).unwrap_or(&""));
        if let Some(garbled) = lines.iter().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(on_line(garbled + 1, BadInput::new("this file is not UTF-8").mend("save it as \"CSV UTF-8\"")));
        }
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        let mut roster = Roster::default();
        let people: Vec<(usize, Result<Option<Person>, BadInput>)> = match table(&text) {
            Some((headings, rows)) => {
                let columns: Vec<_> = headings.iter().map(|heading| Column::headed(heading)).collect();
                let others = headings.iter().zip(&columns).filter(|(_, column)| **column == Column::Other);
                roster.other_columns = others.map(|(heading, _)| heading.clone()).collect();
                let rows = rows.into_iter().filter(|(_, cells)| *cells != headings);
                rows.map(|(line, cells)| (line, headed_person(&columns, &cells, assignment))).collect()
            }
            None => listed_people(&lines),
        };
        let mut first_lines = HashMap::new();
        for (line, person) in people {
            let Some(person) = person.map_err(|mistake| on_line(line, mistake))? else { continue };
            if let Some(first) = first_lines.insert(person.key(), line) {
                let twice = BadInput::new(format!("{} is on line {first} too", person.name));
                return Err(on_line(line, twice.mend("remove one line, or give each person their own e-mail address")));
            }
            roster.people.push(person);
        }
        if roster.people.len() > MAX_PEOPLE {
            return Err(BadInput::new(format!("a roster may have at most {MAX_PEOPLE} people")));
        }
        Ok(roster)
    }
}

/// The headings and the rows below them, under whichever delimiter gives the most headings that are known.
fn table(text: &str) -> Option<(Vec<String>, Vec<Row>)> {
    let known = |cells: &[String]| {
        let columns: Vec<_> = cells.iter().map(|cell| Column::headed(cell)).collect();
        let count = columns.iter().filter(|column| **column != Column::Other).count();
        if columns.iter().any(|column| column.identifies()) { count } else { 0 }
    };
    let mut best = None;
    for delimiter in DELIMITERS {
        for (place, (_, cells)) in rows(text, delimiter).take(MAX_LINES_ABOVE).enumerate() {
            // In a plain list, Canvas's "Student, Test" is a name and no heading.
            let is_heading = known(&cells) > 1 || (known(&cells) == 1 && (place == 0 || cells.len() == 1));
            if is_heading && best.is_none_or(|(most, _, _)| known(&cells) > most) {
                best = Some((known(&cells), delimiter, place));
            }
        }
    }
    let (_, delimiter, place) = best?;
    let mut rows = rows(text, delimiter).skip(place);
    Some((rows.next()?.1, rows.collect()))
}

/// The rows that hold something and are no comments.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        // The reader's position is before any empty lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        (line + skipped, record.iter().map(tidied).collect::<Vec<_>>())
    };
    let is_written =
        |(_, cells): &Row| cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) && !cells[0].starts_with("# ");
    reader.into_records().flatten().map(row).filter(is_written)
}

/// A cell without stray spaces, and without the wrapping by which spreadsheets keep a number as text.
fn tidied(cell: &str) -> String {
    let cell = cell.replace(['\u{feff}', '\u{200b}'], "");
    let cell = cell.trim();
    let quoted = cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    printable(&quoted.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The person in a row, unless the row is about something else.
fn headed_person(columns: &[Column], cells: &[String], assignment: &Assignment) -> Result<Option<Person>, BadInput> {
    if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(BadInput::new("this line has more cells than there are headings")
            .mend("put quotes around a name that has a comma, as in \"Lovelace, Ada\""));
    }
    let cell = |wanted: Column| {
        let filled = columns.iter().zip(cells).find(|(column, cell)| **column == wanted && !cell.is_empty());
        filled.map(|(_, cell)| cell.clone())
    };
    let value = |wanted: Column| cell(wanted).filter(|cell| !NOTHING.contains(&&*cell.to_lowercase()));
    // A spreadsheet may have given a whole number a decimal point.
    let number = |wanted: Column| value(wanted).map(|cell| cell.strip_suffix(".0").unwrap_or(&cell).to_owned());
    let is_from_canvas = [Column::Id, Column::Login, Column::Section].iter().all(|column| columns.contains(column));
    let participant = value(Column::Participant).map(|cell| cell.replace(|c: char| !c.is_ascii_digit(), ""));
    let mut person = Person {
        email: value(Column::Email),
        login: value(Column::Login),
        student_id: number(Column::StudentId).or(number(Column::Id).filter(|_| !is_from_canvas)),
        lms_id: if is_from_canvas { number(Column::Id) } else { participant.filter(|number| !number.is_empty()) },
        is_from_canvas,
        section: value(Column::Section),
        team: value(Column::Team),
        ..Person::default()
    };
    let name = match (cell(Column::Name), cell(Column::GivenName), cell(Column::FamilyName)) {
        (_, Some(given), Some(family)) => Some(format!("{given} {family}")),
        (Some(name), Some(given), None) if !name.contains(&given) => Some(format!("{given} {name}")),
        (name, given, family) => name.or(family).or(given),
    };
    let Some(name) = name.or(person.email.clone()).or(person.login.clone()).or(person.student_id.clone()) else {
        return Ok(None);
    };
    // Canvas has a row of maximum points, and a student of its own for trying things.
    let is_canvas_own = is_from_canvas && (person.lms_id.is_none() && person.login.is_none() || is_test_student(&name));
    let is_staff = value(Column::Role).is_some_and(|role| !role.to_lowercase().contains("student"));
    if is_staff || is_canvas_own || SUMMARIES.contains(&&*name.to_lowercase()) {
        return Ok(None);
    }
    person.name = name;

    let hours = value(Column::Extension { in_hours: true });
    let hours = hours.map(|cell| if cell.parse::<f64>().is_ok() { cell + " hours" } else { cell });
    let extension = value(Column::Extension { in_hours: false }).or(hours);
    person.extension = extension.map(|typed| assignment.extension(&typed)).transpose()?;
    if let Some(typed) = value(Column::HandedIn) {
        let mistake = BadInput::new(format!("\"{typed}\" is not a time"))
            .mend("write it with the year first, such as 2030-03-05 23:10, or remove this column");
        person.handed_in = Some(assignment.time(&typed).ok_or(mistake)?);
    }
    if let Some(typed) = value(Column::Adjustment) {
        let points = typed.replace(',', ".").replace('−', "-").parse().ok().filter(|points: &f64| points.is_finite());
        person.adjustment = points.ok_or(BadInput::new(format!("the adjustment \"{typed}\" is not a number")))?;
    }
    Ok(Some(person))
}

fn is_test_student(name: &str) -> bool {
    ["Student, Test", "Test Student"].contains(&name)
}

/// A plain list has a name, an address or both on each line.
fn listed_people(lines: &[&str]) -> Vec<(usize, Result<Option<Person>, BadInput>)> {
    let is_written = |line: &str| !line.starts_with('#') && line.contains(char::is_alphanumeric);
    let written: Vec<_> = (1..).zip(lines).filter(|(_, line)| is_written(line)).collect();
    let addresses = written.iter().filter(|(_, line)| line.contains('@')).count();
    if let [(first, line), _, _, ..] = written[..]
        && addresses == written.len() - 1
        && !line.contains('@')
    {
        return vec![(first, Err(BadInput::new("no heading on this line is known").mend(HOW_TO_HEAD)))];
    }
    written.into_iter().map(|(number, line)| (number, listed_person(line).map(Some))).collect()
}

fn listed_person(line: &str) -> Result<Person, BadInput> {
    let is_a_gap = |c: char| c.is_whitespace() || ",;<>()\"".contains(c);
    let email = line.split(is_a_gap).find(|word| word.contains('@'));
    let rest = line.replacen(email.unwrap_or_default(), "", 1).replace(['<', '>', '"'], "").replace("()", "");
    let parts: Vec<_> = rest.split([',', ';', '\t']).map(tidied).filter(|part| !part.is_empty()).collect();
    if parts.len() > 2 || (parts.len() == 2 && rest.contains(|c: char| c.is_ascii_digit())) {
        return Err(BadInput::new("this line holds more than a name and an address").mend(HOW_TO_HEAD));
    }
    let name = if parts.is_empty() { email.unwrap_or_default().to_owned() } else { parts.join(", ") };
    Ok(Person { email: email.map(printable), ..Person::named(&name) })
}
