//! Large letters, for titles.

use ratatui::prelude::*;

/// Only the letters that the titles have.
fn glyph(letter: char) -> [&'static str; 3] {
    match letter {
        'A' => ["▄▀▀▄", "█▄▄█", "▀  ▀"],
        'B' => ["█▀▀▄", "█▀▀▄", "▀▀▀ "],
        'D' => ["█▀▀▄", "█  █", "▀▀▀ "],
        'E' => ["█▀▀▀", "█▀▀ ", "▀▀▀▀"],
        'I' => ["▀█▀", " █ ", "▀▀▀"],
        'M' => ["█▄ ▄█", "█ ▀ █", "▀   ▀"],
        'N' => ["█▄  █", "█ ▀▄█", "▀   ▀"],
        'O' => ["▄▀▀▄", "█  █", " ▀▀ "],
        'R' => ["█▀▀▄", "█▄▄▀", "▀  ▀"],
        'S' => ["▄▀▀▀", " ▀▀▄", "▀▀▀ "],
        'T' => ["▀▀█▀▀", "  █  ", "  ▀  "],
        'U' => ["█  █", "█  █", " ▀▀ "],
        'W' => ["█   █", "█ █ █", " ▀ ▀ "],
        _ => [" "; 3],
    }
}

pub(crate) fn large(word: &str, colour: Color) -> Vec<Line<'static>> {
    let row = |row| word.chars().map(|letter| glyph(letter)[row]).collect::<Vec<_>>().join(" ");
    (0..3).map(|index| Line::from(row(index)).fg(colour)).collect()
}
