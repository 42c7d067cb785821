//! Entrants' names made fit to publish and to name files by.

use std::collections::HashSet;

const MAX_SLUG_BYTES: usize = 48;

/// Hands out names that differ in more than their case.
#[derive(Default)]
pub(crate) struct Distinct(HashSet<String>);

impl Distinct {
    /// The first of these that has not been handed out.
    pub(crate) fn first_of(&mut self, choices: impl IntoIterator<Item = String>) -> String {
        choices.into_iter().find(|name| self.0.insert(name.to_lowercase())).expect("the choices never end")
    }

    /// `name`, or else `name (2)` and so on.
    pub(crate) fn numbered(&mut self, name: &str) -> String {
        self.first_of([name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})"))))
    }

    /// A file's stem for `name` that is safe on every system and in a link.
    pub(crate) fn slug(&mut self, name: &str) -> String {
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
    fn slugs_are_plain_short_and_never_shared() {
        let mut slugs = Distinct::default();
        let names = ["Zoë O'Neil", "zoe o neil", "../..", "?", "CON", "李明", &"x".repeat(300)];
        let wanted = ["zoe-o-neil", "zoe-o-neil-2", "entry", "entry-2", "entry-con", "li-ming", &"x".repeat(48)];
        assert_eq!(names.map(|name| slugs.slug(name)), wanted);
    }
}
