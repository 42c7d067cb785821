//! The game IDs of Simon Tatham's Inertia: `WIDTHxHEIGHT:cells`, for one player with eight directions.

use std::fmt;

use wardroom_core::text::counted;
use wardroom_core::{BadInput, Size};

use super::{Flaw, Map, check_size};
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

/// Whether the text starts as an ID does, with a size and then a colon, or the `#` of one of his random seeds.
pub(super) fn is_meant(text: &str) -> bool {
    text.split_once([':', '#']).is_some_and(|(size, _)| size.contains(['x', 'X', '×']) && !size.trim().contains('\n'))
        && text.trim_start().starts_with(|first: char| first.is_ascii_digit())
}

pub(super) fn read(text: &str) -> Result<Map, Flaw> {
    let (size, cells) = text.split_once(':').ok_or_else(|| {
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
    let grid = Grid::new(size, true, letters.enumerate().map(tile).collect::<Result<Vec<_>, _>>()?);
    match grid.find(Tile::Player).count() {
        1 => Map::new(grid, None),
        starts => Err(BadInput::new(format!("this ID has {starts} starts, not 1"))
            .mend("keep the ID's case: a capital S is the start, and a small s is a stop")
            .into()),
    }
}

pub(super) fn write(map: &Map, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let letter = |tile: &Tile| LETTERS.iter().find(|(_, known)| known == tile).map(|&(letter, _)| letter);
    writeln!(f, "{}:{}", map.size(), map.grid().rows().flatten().filter_map(letter).collect::<String>())
}
