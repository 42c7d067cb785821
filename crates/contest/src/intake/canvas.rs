//! Canvas's "Download Submissions": every file side by side, named `name[_LATE]_USER_ATTACHMENT_file`.
//!
//! Typed text or a link is `name[_LATE]_USER_text.html` or `_link.html`. When grading is anonymous there is no name,
//! and the user is `anon_` and five letters or digits.

use std::collections::{BTreeMap, HashSet};

use super::entrant::{Entrant, is_a_number};
use crate::files::{Item, Kind};

/// Canvas counts resubmissions from 1, so a longer number is the file's own, as in `data-2026.txt`.
const MAX_COPY_DIGITS: usize = 2;

#[derive(Debug, PartialEq)]
struct FileName<'a> {
    name: String,
    user: String,
    late: bool,
    /// The attachment's ID and its own name, unless this is typed text.
    upload: Option<(&'a str, String)>,
}

/// Whether most of these are named as Canvas names them. No two uploads share an ID, as `team_1_2_bot.py` and
/// `team_2_2_bot.py` would.
pub(super) fn is_export(items: &[Item]) -> bool {
    let names: Vec<_> = items.iter().filter_map(parse_item).collect();
    let uploads: Vec<_> = names.iter().filter_map(|name| name.upload.as_ref()).map(|(id, _)| id).collect();
    2 * names.len() > items.len() && 2 * uploads.iter().collect::<HashSet<_>>().len() > uploads.len()
}

/// Takes Canvas's files out of `items`, and gives each user's back their own names.
pub(super) fn entrants(items: &mut Vec<Item>, notices: &mut Vec<String>) -> Vec<Entrant> {
    let mut users = BTreeMap::<String, Entrant>::new();
    items.retain(|item| {
        let Some(FileName { name, user, late, upload }) = parse_item(item) else { return true };
        let entrant = users.entry(user.clone()).or_insert_with(|| Entrant::with_id(&name, Some(&user), Vec::new()));
        entrant.submission.late |= late;
        entrant.origin.0.extend(upload.map(|(_, file)| item.renamed(&file)));
        false
    });
    for (_, entrant) in users.extract_if(.., |_, entrant| entrant.origin.0.is_empty()) {
        notices.push(format!("{} handed in text or a link but no file, and is not entered", entrant.name));
    }
    users.values_mut().for_each(|entrant| drop_copy_numbers(&mut entrant.origin.0));
    users.into_values().collect()
}

fn parse_item(item: &Item) -> Option<FileName<'_>> {
    parse(&item.name).filter(|_| item.kind == Kind::File)
}

fn parse(file_name: &str) -> Option<FileName<'_>> {
    let words: Vec<_> = file_name.split('_').collect();
    (1..words.len()).find_map(|at| {
        let upload = match &words[at + 1..] {
            ["text.html" | "link.html"] => None,
            [id, file @ ..] if is_a_number(id) && !file.is_empty() => Some((*id, file.join("_"))),
            _ => return None,
        };
        let (name, user, late) = match &words[..=at] {
            [late @ .., "anon", id] if late.iter().all(|word| *word == "LATE") => {
                (format!("anon_{id}"), format!("anon_{id}"), !late.is_empty())
            }
            [name @ .., "LATE", id] if is_a_number(id) => (name.join("_"), id.to_string(), true),
            [name @ .., id] if is_a_number(id) => (name.join("_"), id.to_string(), false),
            _ => return None,
        };
        Some(FileName { name: if name.is_empty() { "Entry".to_owned() } else { name }, user, late, upload })
    })
}

/// Canvas calls a second upload of `helper.py` `helper-1.py`, which nothing imports. Files that only their numbers
/// tell apart keep them.
fn drop_copy_numbers(files: &mut [Item]) {
    let plain: Vec<_> = files.iter().map(|file| without_copy_number(&file.name)).collect();
    for (file, name) in files.iter_mut().zip(&plain) {
        if plain.iter().filter(|other| *other == name).count() == 1 {
            file.name.clone_from(name);
        }
    }
}

fn without_copy_number(name: &str) -> String {
    let (mut stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    while let Some((rest, number)) = stem.rsplit_once('-')
        && !rest.is_empty()
        && is_a_number(number)
        && number.len() <= MAX_COPY_DIGITS
    {
        stem = rest;
    }
    format!("{stem}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_gives_its_user_lateness_and_own_name() {
        for (file_name, name, user, late, upload) in [
            ("doejo_101_9001_student.py", "doejo", "101", false, Some(("9001", "student.py"))),
            ("de_la_cruz_LATE_7_8_my_1_2_bot.py", "de_la_cruz", "7", true, Some(("8", "my_1_2_bot.py"))),
            ("doejo_LATE_101_text.html", "doejo", "101", true, None),
            ("LATE_anon_x7Qk2_55_bot.py", "anon_x7Qk2", "anon_x7Qk2", true, Some(("55", "bot.py"))),
        ] {
            let upload = upload.map(|(id, file)| (id, file.to_owned()));
            assert_eq!(parse(file_name), Some(FileName { name: name.into(), user: user.into(), late, upload }));
        }
        assert_eq!(["ada.py", "ada_2026_final.py", "1_2_bot.py", "a_1_2"].map(parse), [None, None, None, None]);
    }

    #[test]
    fn only_a_short_number_is_taken_for_canvass_own() {
        let names = ["student-1.py", "student-1-12.txt", "data-2026.txt", "-1.py", "run-2"].map(without_copy_number);
        assert_eq!(names, ["student.py", "student.txt", "data-2026.txt", "-1.py", "run"]);
    }
}
