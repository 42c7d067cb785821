//! Who is in the class, and which of them an entry belongs to.

mod columns;
mod read;

use jiff::Timestamp;

/// The name of the roster in a class's folder.
pub const ROSTER_FILE: &str = "roster.csv";
/// The most people on a roster.
const MAX_PEOPLE: usize = 5000;

/// The people of a class.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    /// In the file's order.
    pub people: Vec<Person>,
    /// The headings of the columns that say nothing about who people are, such as Canvas's assignments.
    pub(crate) other_columns: Vec<String>,
}

/// Somebody on a roster, or what an export says about whoever handed in an entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    /// Their name as the roster has it, or failing that their address, login or number.
    pub name: String,
    /// Their e-mail address.
    pub email: Option<String>,
    /// What they log in with.
    pub login: Option<String>,
    /// The number that their school gave them.
    pub student_id: Option<String>,
    /// The number in the names of their exported files: Canvas's for the user, or Moodle's for the participant.
    pub lms_id: Option<String>,
    /// Whether `lms_id` is Canvas's.
    pub is_from_canvas: bool,
    /// Their section of the course.
    pub section: Option<String>,
    /// People with one team share an entry.
    pub team: Option<String>,
    /// Their own deadline.
    pub extension: Option<Timestamp>,
    /// When they handed in, if the roster says.
    pub handed_in: Option<Timestamp>,
    /// Points that the instructor adds to their mark, or takes from it.
    pub adjustment: f64,
}

impl Person {
    /// Somebody of whom only the name is known.
    pub fn named(name: &str) -> Person {
        Person { name: name.to_owned(), ..Person::default() }
    }

    /// What tells them from everybody else on their roster, and lasts when it is exported again.
    pub fn key(&self) -> String {
        let canvas_id = self.lms_id.as_ref().filter(|_| self.is_from_canvas);
        let ids = [
            ("canvas", canvas_id),
            ("email", self.email.as_ref()),
            ("id", self.student_id.as_ref()),
            ("login", self.login.as_ref()),
            ("participant", self.lms_id.as_ref()),
        ];
        let (sort, id) = ids.into_iter().find_map(|(sort, id)| Some((sort, id?))).unwrap_or(("name", &self.name));
        format!("{sort}:{}", id.to_lowercase())
    }

    /// Their e-mail address, which at many schools is their login.
    pub fn address(&self) -> Option<&str> {
        self.email.as_deref().or(self.login.as_deref().filter(|login| login.contains('@')))
    }

    /// Whether `other` has a number that shows them to be somebody else.
    fn differs_from(&self, other: &Person) -> bool {
        let differ =
            |ours: &Option<String>, theirs: &Option<String>| ours.is_some() && theirs.is_some() && !same(ours, theirs);
        (self.is_from_canvas && other.is_from_canvas && differ(&self.lms_id, &other.lms_id))
            || differ(&self.student_id, &other.student_id)
    }

    /// Whether a file or a folder with this name is named after their address, login or number.
    fn goes_by(&self, name: &str) -> bool {
        let local_part = self.address().and_then(|address| address.split('@').next());
        let ids = [self.address(), local_part, self.login.as_deref(), self.student_id.as_deref()];
        ids.into_iter().flatten().any(|id| id.eq_ignore_ascii_case(name.trim()))
    }
}

impl Roster {
    /// The places of those who fit what is known of somebody. Only a single place is a match.
    ///
    /// Numbers and addresses go before names. A name fits whatever its case, its accents and the order of its words.
    pub fn candidates(&self, wanted: &Person) -> Vec<usize> {
        let words = words_of(&wanted.name);
        let rules: [&dyn Fn(&Person) -> bool; 6] = [
            &|person| person.is_from_canvas == wanted.is_from_canvas && same(&person.lms_id, &wanted.lms_id),
            &|person| same(&person.student_id, &wanted.student_id),
            &|person| person.address().zip(wanted.address()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b)),
            &|person| person.name == wanted.name && !person.differs_from(wanted),
            &|person| person.goes_by(&wanted.name) && !person.differs_from(wanted),
            &|person| is_the_same_name(&words_of(&person.name), &words) && !person.differs_from(wanted),
        ];
        let fitting = |fits: &dyn Fn(&Person) -> bool| -> Vec<usize> {
            (0..self.people.len()).filter(|&place| fits(&self.people[place])).collect()
        };
        rules.into_iter().map(fitting).find(|places| !places.is_empty()).unwrap_or_default()
    }

    /// The places of the members of a team.
    pub fn team(&self, name: &str) -> Vec<usize> {
        let wanted = team_key(name);
        if wanted.is_empty() {
            return Vec::new();
        }
        let is_in = |person: &Person| person.team.as_deref().is_some_and(|team| team_key(team) == wanted);
        (0..self.people.len()).filter(|&place| is_in(&self.people[place])).collect()
    }

    /// The places of the person at `place` and of whoever shares their entry, in the roster's order.
    pub fn team_of(&self, place: usize) -> Vec<usize> {
        let members = self.team(self.people[place].team.as_deref().unwrap_or_default());
        if members.is_empty() { vec![place] } else { members }
    }
}

/// A team's name, whatever its case and its gaps. A gap between two numbers stays, since `1-12` is not `11-2`.
fn team_key(name: &str) -> String {
    let mut key = String::new();
    for word in words_of(name) {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key += &word;
    }
    key
}

/// Spreadsheets drop the zeros in front of a number.
fn same(ours: &Option<String>, theirs: &Option<String>) -> bool {
    let both = ours.as_deref().zip(theirs.as_deref());
    both.is_some_and(|(a, b)| a.trim_start_matches('0').eq_ignore_ascii_case(b.trim_start_matches('0')))
}

/// A name's words in lower case. Latin letters lose their accents; other scripts stay, since sounds do not tell names apart.
fn words_of(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in name.chars() {
        match letter {
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            '\u{80}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => plain += deunicode::deunicode_char(letter).unwrap_or(" "),
            _ => plain.push(letter),
        }
    }
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Canvas names a file by the family name and the given name run together.
fn is_the_same_name(listed: &[String], wanted: &[String]) -> bool {
    let run_together = wanted.concat();
    (0..listed.len()).any(|start| [&listed[start..], &listed[..start]].concat().concat() == run_together)
}
