//! Moodle's "Download all submissions": a folder `Full Name_ID_assignsubmission_file` for each student.
//!
//! Older versions end the folder's name with `_`. Without folders, each file's own name follows that `_`. Typed text
//! and comments have another word in place of `file`.

use std::collections::BTreeMap;

use super::entrant::{Entrant, is_a_number};
use crate::files::{Item, Kind};

const MARK: &str = "_assignsubmission_";

pub(super) fn is_export(items: &[Item]) -> bool {
    items.iter().any(|item| item.name.contains(MARK))
}

/// Takes Moodle's folders and files out of `items`.
pub(super) fn entrants(items: &mut Vec<Item>, notices: &mut Vec<String>) -> Vec<Entrant> {
    let mut people = BTreeMap::<String, Entrant>::new();
    items.retain(|item| {
        let Some((person, rest)) = item.name.split_once(MARK) else { return true };
        // A group that Moodle made by default has no ID.
        let numbered = person.rsplit_once('_').filter(|(_, id)| is_a_number(id));
        let (name, id) = numbered.map_or((person, None), |(name, id)| (name, Some(id)));
        let entrant = people.entry(person.to_owned()).or_insert_with(|| Entrant::with_id(name, id, Vec::new()));
        match rest.split_once('_').unwrap_or((rest, "")) {
            ("file", own_name) if item.kind == Kind::File && !own_name.is_empty() => {
                entrant.origin.0.push(item.renamed(own_name));
            }
            ("file", _) => entrant.origin.0.push(item.clone()),
            _ => {}
        }
        false
    });
    for (_, entrant) in people.extract_if(.., |_, entrant| entrant.origin.0.is_empty()) {
        notices.push(format!("{} handed in text but no file, and is not entered", entrant.name));
    }
    people.into_values().collect()
}
