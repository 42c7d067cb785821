//! `.game` files: the rows, the columns, each player's lives, then the grid.

use std::fmt;

use wardroom_core::text::{clipped, counted, numbered_lines};
use wardroom_core::{BadInput, Size};

use super::{Flaw, MAX_SIDE};
use crate::grid::Grid;
use crate::{Cell, Tile};

const LAYOUT: &str =
    "a map has its rows on line 1, its columns on line 2, each player's lives on line 3, then its grid";

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn mistake(self, cause: impl AsRef<str>, mend: impl Into<String>) -> BadInput {
        BadInput::new(cause).mend(mend).on_line(self.number, self.text)
    }
}

/// What a file holds, legal or not.
pub(super) struct Contents<'a> {
    pub(super) grid: Grid,
    pub(super) lives: Option<u64>,
    pub(super) rows: Rows<'a>,
}

/// The lines that hold the grid.
pub(super) struct Rows<'a>(Vec<Line<'a>>);

impl Rows<'_> {
    /// Adds the line of the cell that is to blame.
    pub(super) fn locate(&self, flaw: Flaw) -> Flaw {
        let Some(cell) = flaw.cell else { return flaw };
        let line = self.0[cell.row];
        Flaw::at(cell, flaw.mistake.on_line(line.number, line.text))
    }
}

pub(super) fn read(text: &str) -> Result<Contents<'_>, Flaw> {
    let mut lines = numbered_lines(text.trim_end()).map(|(number, text)| Line { number, text }).peekable();
    let mut next_filled = || lines.find(|line| !line.text.is_empty());
    let first = next_filled().ok_or_else(|| BadInput::new("the map is empty").mend(LAYOUT))?;
    let height = side(first, "rows")?;
    let second = next_filled().ok_or_else(|| first.mistake("the map ends before its columns", LAYOUT))?;
    let size = Size { width: side(second, "columns")?, height };

    lines.next_if(|line| line.text.is_empty());
    // An empty lives line is often dropped, so one that starts as a row does is a row.
    let lives = lines.next_if(|line| !line.text.starts_with(|letter| tile(letter).is_some()));
    let lives = lives.map(read_lives).transpose()?.flatten();

    let rows: Vec<Line> = lines.skip_while(|line| line.text.is_empty()).take(MAX_SIDE + 1).collect();
    let mut tiles = Vec::new();
    for (row, &line) in rows.iter().enumerate().take(height) {
        read_row(line, row, size.width, &mut tiles)?;
    }
    if rows.len() != height {
        let promised = format!("line {} promises {}", first.number, counted(height, "row"));
        let mistake = match rows.iter().skip(height).find(|line| !line.text.is_empty()).or(rows.get(height)) {
            Some(surplus) => surplus.mistake(format!("a row too many: {promised}"), "remove it, or raise that number"),
            None => (rows.last().unwrap_or(&second)).mistake(
                format!("the grid ends after {}, but {promised}", counted(rows.len(), "row")),
                "add the missing rows, or lower that number",
            ),
        };
        return Err(mistake.into());
    }
    Ok(Contents { grid: Grid::new(size, false, tiles), lives, rows: Rows(rows) })
}

fn side(line: Line<'_>, what: &str) -> Result<usize, BadInput> {
    match line.text.parse() {
        Ok(length @ 1..=MAX_SIDE) => Ok(length),
        _ if line.text.bytes().all(|byte| byte.is_ascii_digit()) => Err(line.mistake(
            format!("a map cannot have {} {what}: the limit is {MAX_SIDE}", clipped(line.text, 20)),
            format!("write a number from 1 to {MAX_SIDE}"),
        )),
        _ => Err(line.mistake(format!("this line must be the number of {what}"), LAYOUT)),
    }
}

fn read_lives(line: Line<'_>) -> Result<Option<u64>, BadInput> {
    let mend = "write 1 or more, or leave the line empty for unlimited lives";
    match line.text.parse::<i64>() {
        _ if line.text.is_empty() => Ok(None),
        Ok(0) => Err(line.mistake("a player cannot start with 0 lives", mend)),
        Ok(lives) => Ok(u64::try_from(lives).ok()),
        Err(_) => Err(line.mistake("this line is neither a number of lives nor a row of the grid", mend)),
    }
}

fn read_row(line: Line<'_>, row: usize, width: usize, tiles: &mut Vec<Tile>) -> Result<(), Flaw> {
    for (col, letter) in line.text.chars().enumerate().take(width) {
        tiles.push(tile(letter).ok_or_else(|| {
            let cause = format!("{letter:?} in column {} is not a cell", col + 1);
            let mend = "use . floor, W wall, S stop, P player, G gem, M mine or L extra life, with no spaces between";
            Flaw::at(Cell { row, col }, line.mistake(cause, mend))
        })?);
    }
    let length = line.text.chars().count();
    if length == width {
        return Ok(());
    }
    let how = if length > width { "long" } else { "short" };
    let cause = format!("this row is too {how}: it has {}, not {width}", counted(length, "cell"));
    Err(line.mistake(cause, "give every row as many cells as the map has columns").into())
}

fn tile(letter: char) -> Option<Tile> {
    Tile::ALL.into_iter().find(|tile| tile.letter() == letter.to_ascii_uppercase())
}

pub(super) fn write(grid: &Grid, lives: Option<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let lives = lives.map(|lives| lives.to_string()).unwrap_or_default();
    writeln!(f, "{}\n{}\n{lives}", grid.size().height, grid.size().width)?;
    grid.lettered_rows().try_for_each(|row| writeln!(f, "{row}"))
}
