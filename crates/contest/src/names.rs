//! Entrants' names made fit to publish and to name files by.

use std::collections::HashSet;

use wardroom_core::BadInput;
use wardroom_core::text::clipped;

const MAX_SLUG_BYTES: usize = 48;
const MAX_OFFER_CHARS: usize = 400;

/// Hands out names that differ in more than their case.
#[derive(Default)]
pub struct UniqueNames(HashSet<String>);

impl UniqueNames {
    /// The first of these that has not been handed out.
    pub(crate) fn first_of(&mut self, choices: impl IntoIterator<Item = String>) -> String {
        choices.into_iter().find(|name| self.0.insert(name.to_lowercase())).expect("the choices never end")
    }

    /// `name`, or else `name (2)` and so on.
    pub fn numbered(&mut self, name: &str) -> String {
        self.first_of([name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})"))))
    }

    /// A file's stem for `name` that is safe on every system and in a link.
    pub fn slug(&mut self, name: &str) -> String {
        let mut slug = slug::slugify(name);
        slug.truncate(MAX_SLUG_BYTES);
        let is_a_windows_device = matches!(
            slug.trim_end_matches(|c: char| c.is_ascii_digit()),
            "con" | "prn" | "aux" | "nul" | "com" | "lpt"
        );
        if slug.is_empty() || is_a_windows_device {
            slug = slug::slugify(format!("entry {slug}"));
        }
        self.first_of([slug.clone()].into_iter().chain((2..).map(|number| format!("{slug}-{number}"))))
    }
}

/// A name with every e-mail address cut down to the part before its `@`.
pub(crate) fn without_addresses(name: &str) -> String {
    let mut parts = name.split('@');
    let start = parts.next().unwrap_or_default();
    let past_domains =
        parts.map(|part| part.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '.' | '-')));
    let kept: String = [start].into_iter().chain(past_domains).collect();
    if kept.trim().is_empty() { "Entry".to_owned() } else { kept }
}

/// The place of the entry that somebody means, among entries that each have a name and an alias. Any case will do, and
/// so will a part of a name that no other has.
pub(crate) fn find(entries: &[[&str; 2]], typed: &str) -> Result<usize, BadInput> {
    let wanted = typed.trim().to_lowercase();
    let places =
        |fits: &dyn Fn(&[&str; 2]) -> bool| Vec::from_iter((0..entries.len()).filter(|&at| fits(&entries[at])));
    let ways = [
        places(&|[name, _]| name.to_lowercase() == wanted),
        places(&|[_, alias]| alias.to_lowercase() == wanted),
        places(&|[name, _]| name.to_lowercase().contains(&wanted)),
    ];
    let (cause, offered) = match ways.into_iter().find(|found| !found.is_empty()) {
        Some(found) if found.len() == 1 => return Ok(found[0]),
        Some(found) => (format!("several entries have \"{typed}\" in their names"), found),
        None => (format!("this contest has no entry named \"{typed}\""), (0..entries.len()).collect()),
    };
    let names: Vec<_> = offered.into_iter().map(|at| entries[at][0]).collect();
    Err(BadInput::new(cause).mend(format!("choose one of: {}", clipped(&names.join(", "), MAX_OFFER_CHARS))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_survives() {
        for (name, public) in [
            ("ada@cs.example.edu", "ada"),
            ("Ada <ada@example.edu> & bo@example.org", "Ada <ada> & bo"),
            ("ada@example.edu_late", "ada_late"),
            ("@example.edu", "Entry"),
            ("Zoë O'Neil", "Zoë O'Neil"),
        ] {
            assert_eq!(without_addresses(name), public);
        }
    }

    #[test]
    fn an_entry_is_found_by_its_name_its_alias_or_a_part_that_only_it_has() {
        let entries = [["Ada", "Entry 1"], ["Ada & Bo", "Entry 2"], ["Zoë", "Entry 3"]];
        let found = ["ada", "bo", "ZOË", "entry 2", "a", "cy"].map(|typed| find(&entries, typed).ok());
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(1), None, None]);
    }

    #[test]
    fn slugs_are_plain_short_and_never_shared() {
        let mut slugs = UniqueNames::default();
        let names = ["Zoë O'Neil", "zoe o neil", "../..", "?", "CON", "李明", &"x".repeat(300)];
        let wanted = ["zoe-o-neil", "zoe-o-neil-2", "entry", "entry-2", "entry-con", "li-ming", &"x".repeat(48)];
        assert_eq!(names.map(|name| slugs.slug(name)), wanted);
    }
}
