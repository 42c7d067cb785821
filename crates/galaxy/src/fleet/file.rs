//! Fleet files, as people really type them.

use wardroom_core::BadInput;
use wardroom_core::text::{clipped, printable, written_lines};

use super::{Fleet, Loaded};
use crate::ship::words;
use crate::{Class, Module, Rules, Ship};

/// A line that holds something, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    written_lines(text).map(|(number, text)| Line { number, text }).filter(|line| words(line.text).next().is_some())
}

pub(super) fn read<'a>(
    name: &str,
    lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules,
) -> Result<Loaded<Fleet>, BadInput> {
    let (mut ships, mut notices) = (Vec::new(), Vec::new());
    for (place, Line { number, text }) in lines.enumerate() {
        match Ship::parse_under(text, rules) {
            Ok(ship) => ships.push(ship),
            Err(_) if place == 0 && is_title(text) => {
                let title = printable(&clipped(text, 40));
                notices.push(format!("line {number}: \"{title}\" was skipped as a title; start it with # to say so"));
            }
            Err(mut mistake) => {
                if place == 0 && is_mixed_case(text) {
                    mistake.mend = mistake.mend.map(|mend| format!("{mend}; if this is a title, start it with #"));
                }
                return Err(mistake.on_line(number, text));
            }
        }
    }
    Ok(Loaded { value: Fleet::new_under(name, ships, rules)?, notices })
}

/// Whether a line is plainly no attempt at a ship. A doubtful one is not, since skipping it might lose a ship.
fn is_title(line: &str) -> bool {
    let words: Vec<&str> = words(line).collect();
    let is_class = |word: &str| Class::named(word).is_some();
    let strangers = |word: &str| word.chars().filter(|&letter| Module::lettered(letter).is_none()).count();
    // Names are capitalised, and modules seldom are, so a stray letter among modules is a slip only in one case.
    let is_modules =
        |word: &str| strangers(word) == 0 || (strangers(word) == 1 && word.len() <= 8 && !is_mixed_case(line));
    let lost_its_space = |word: &str| {
        let mut splits = word.char_indices().skip(1).take("Battleship".len()).map(|(at, _)| word.split_at(at));
        splits.any(|(class, modules)| is_class(class) && is_modules(modules))
    };
    let is_fleet = |word: &str| word.eq_ignore_ascii_case("fleet");
    match words[..] {
        [first, ..] if is_class(first) => false,
        [first, ..] if lost_its_space(first) && !is_fleet(first) => !words[1..].iter().all(|word| is_modules(word)),
        [only] => is_fleet(only) || is_mixed_case(only) || !is_modules(only),
        [first, last] if first.chars().count() == 1 && !is_fleet(last) => !is_modules(last),
        [.., last] => strangers(last) > 0 || (is_mixed_case(last) && !words.iter().any(|word| is_class(word))),
        [] => true,
    }
}

fn is_mixed_case(text: &str) -> bool {
    text.contains(char::is_uppercase) && text.contains(char::is_lowercase)
}
