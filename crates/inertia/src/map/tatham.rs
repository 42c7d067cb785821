//! The game IDs of Simon Tatham's Inertia: `WIDTHxHEIGHT:cells`, for one player with eight directions.
//!
//! His site also offers an ID as a link, where it is percent-encoded and follows a `#`.

use std::borrow::Cow;
use std::fmt;

use percent_encoding::percent_decode_str;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Size};

use super::{Flaw, check_size};
use crate::grid::Grid;
use crate::{Cell, Tile};

const LETTERS: [(char, Tile); 6] = [
    ('b', Tile::Floor),
    ('g', Tile::Gem),
    ('m', Tile::Mine),
    ('s', Tile::Stop),
    ('w', Tile::Wall),
    ('S', Tile::Player),
];

/// Whether the text is a link, or starts as an ID does: a size and then a colon, or the `#` of one of his random seeds.
pub(super) fn is_meant(text: &str) -> bool {
    let id = id_in(text);
    let is_a_size = |size: &str| size.contains(['x', 'X', '×']) && !size.trim().contains('\n');
    let starts_with_a_digit = id.starts_with(|first: char| first.is_ascii_digit());
    is_a_link(text) || starts_with_a_digit && id.split_once([':', '#']).is_some_and(|(size, _)| is_a_size(size))
}

fn is_a_link(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.contains("://") || word.contains(".html#"))
}

/// The ID itself, which is empty for a link that has none.
fn id_in(text: &str) -> Cow<'_, str> {
    let encoded = if is_a_link(text) { text.split_once('#').map_or("", |(_, id)| id) } else { text };
    percent_decode_str(encoded.trim()).decode_utf8_lossy()
}

/// The board, with however many starts it has.
pub(super) fn read(text: &str) -> Result<Grid, Flaw> {
    let id = id_in(text);
    if !id.contains([':', '#']) {
        let mistake = BadInput::new("this link holds no board");
        return Err(mistake.mend("on Tatham's page, copy the link to this puzzle \"by game ID\"").into());
    }
    let (size, cells) = id.split_once(':').ok_or_else(|| {
        BadInput::new("this is a random seed, which only Tatham's own program can turn into a board")
            .mend("copy the game ID instead, which looks like 10x8:gwmsb…")
    })?;
    let size: Size = size.trim().parse()?;
    check_size(size)?;
    // A long ID is often wrapped on its way here.
    let letters = cells.chars().filter(|letter| !letter.is_whitespace());
    let (found, needed) = (letters.clone().count(), size.width * size.height);
    if found != needed {
        let mistake = BadInput::new(format!("this ID has {}, but {size} needs {needed}", counted(found, "cell")));
        return Err(mistake.mend("copy the whole ID, and nothing else").into());
    }
    let tile = |(place, letter)| {
        LETTERS.iter().find(|(known, _)| *known == letter).map(|&(_, tile)| tile).ok_or_else(|| {
            let cell = Cell { row: place / size.width, col: place % size.width };
            let mistake = BadInput::new(format!("{letter:?} at {cell} is not a cell of a Tatham ID"));
            Flaw::at(cell, mistake.mend("use b floor, g gem, m mine, s stop, w wall, and one capital S for the start"))
        })
    };
    Ok(Grid::new(size, true, letters.enumerate().map(tile).collect::<Result<Vec<_>, _>>()?))
}

pub(super) fn check_start(grid: &Grid) -> Result<(), BadInput> {
    match grid.find(Tile::Player).count() {
        1 => Ok(()),
        starts => Err(BadInput::new(format!("this ID has {starts} starts, not 1"))
            .mend("keep the ID's case: a capital S is the start, and a small s is a stop")),
    }
}

pub(super) fn write(grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let letter = |tile: &Tile| LETTERS.iter().find(|(_, known)| known == tile).map(|&(letter, _)| letter);
    writeln!(f, "{}:{}", grid.size(), grid.rows().flatten().filter_map(letter).collect::<String>())
}
