//! What the headings of a roster mean.

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    GivenName,
    FamilyName,
    Email,
    Login,
    StudentId,
    /// `ID`, which is Canvas's own number in Canvas's export, and the school's anywhere else.
    Id,
    /// Moodle's `Participant 123`.
    Participant,
    Section,
    Role,
    Team,
    /// A bare number in it counts days, or hours if its heading says so.
    Extension {
        in_hours: bool,
    },
    HandedIn,
    Adjustment,
    Other,
}

/// Headings in lower case, with only their letters. Moodle translates its own, so the commonest of those are here too.
const HEADINGS: &[(Column, &[&str])] = &[
    (
        Column::Name,
        &["name", "student", "fullname", "studentname", "vollstandigername", "nomcomplet", "nombrecompleto"],
    ),
    (Column::GivenName, &["firstname", "first", "givenname", "vorname", "prenom", "nombre"]),
    (
        Column::FamilyName,
        &["lastname", "last", "surname", "familyname", "nachname", "nom", "nomdefamille", "apellidos"],
    ),
    (Column::Email, &["email", "emailaddress", "mail", "emailadresse", "adressedecourriel", "direcciondecorreo"]),
    (Column::Login, &["sisloginid", "login", "loginid", "username", "netid", "anmeldename"]),
    (Column::StudentId, &["sid", "sisuserid", "sisid", "studentid", "studentnumber", "idnumber", "idnummer"]),
    (Column::Id, &["id"]),
    (Column::Participant, &["identifier"]),
    (Column::Section, &["section", "sections"]),
    (Column::Role, &["role"]),
    (Column::Team, &["team", "pair"]),
    (Column::HandedIn, &["lastmodifiedsubmission", "submissiontime", "handedin", "submitted"]),
    (Column::Adjustment, &["adjustment"]),
];

impl Column {
    pub(super) fn headed(heading: &str) -> Column {
        let mut letters = deunicode::deunicode(heading).to_lowercase();
        letters.retain(|letter| letter.is_ascii_alphanumeric());
        // Canvas and Moodle have a column for each assignment, and one may be "Extension task (77)".
        let is_an_assignment = heading.contains(':')
            || heading.trim_end_matches(')').ends_with(|c: char| c.is_ascii_digit())
            || ["score", "points", "grade"].iter().any(|word| letters.contains(word));
        if ["extension", "extended", "deadline"].iter().any(|word| letters.contains(word)) && !is_an_assignment {
            return Column::Extension { in_hours: letters.contains("hour") };
        }
        HEADINGS.iter().find(|(_, known)| known.contains(&&*letters)).map_or(Column::Other, |found| found.0)
    }

    /// Whether it says who somebody is.
    pub(super) fn identifies(self) -> bool {
        use Column::{Email, FamilyName, Login, Name, StudentId};
        matches!(self, Name | FamilyName | Email | Login | StudentId)
    }
}
