//! Who handed an entry in, and when. None of it is ever published.

/// What an export says about an entry besides its files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// One person, or each member of a group. Empty for an entry that came from no export.
    pub submitters: Vec<Submitter>,
    /// When it was handed in, like `2026-04-26T17:34:00.861687000Z`. Only Gradescope says.
    pub time: Option<String>,
    /// Whether the export marks it as late. Only Canvas does.
    pub late: bool,
}

/// A person who handed an entry in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submitter {
    /// The name as the export has it. Canvas runs it together in lower case, family name first.
    pub name: Option<String>,
    /// The e-mail address, from Gradescope.
    pub email: Option<String>,
    /// The school's own number for the student, from Gradescope.
    pub student_id: Option<String>,
    /// Canvas's user ID, or Moodle's participant number, which differs from one assignment to the next.
    pub lms_id: Option<String>,
}
