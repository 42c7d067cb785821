use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use wardroom_core::BadInput;

use crate::MAX_SIDE;
use crate::typed::{self, Token};

/// A cell of a zone, written as a column letter and a row number. Cells sort in reading order.
///
/// ```
/// use wardroom_subs::Cell;
/// assert_eq!("4c".parse::<Cell>().unwrap().to_string(), "C4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this column and row, both counted from 0, unless no grid is that large.
    pub fn new(column: usize, row: usize) -> Option<Cell> {
        (column < MAX_SIDE && row < MAX_SIDE).then(|| Cell::at(column, row))
    }

    /// [`new`](Cell::new) for a place that is known to be on a grid, or a ship's length beyond one.
    pub(crate) fn at(column: usize, row: usize) -> Cell {
        Cell { row: row as u8, column: column as u8 }
    }

    /// Its column, counted from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Its row, counted from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The cell so many columns to the right and rows down, unless no grid has one there.
    pub fn moved(self, right: isize, down: isize) -> Option<Cell> {
        Cell::new(self.column().checked_add_signed(right)?, self.row().checked_add_signed(down)?)
    }

    /// How many steps along rows and columns lead to the other.
    pub(crate) fn steps_to(self, other: Cell) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// Whether the two are the same, or meet at a side or a corner.
    pub(crate) fn touches(self, other: Cell) -> bool {
        self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }
}

pub(crate) fn column_letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.column()), self.row + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Cell, BadInput> {
        let cell = match typed::tokens(text)[..] {
            [a, b] => Token::column_and_row(a, b).and_then(|(column, row)| Cell::new(column, row.checked_sub(1)?)),
            _ => None,
        };
        cell.ok_or_else(|| {
            BadInput::new(format!("\"{text}\" is not a cell")).mend("write a column letter and a row number, like C4")
        })
    }
}

impl TryFrom<String> for Cell {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Cell, BadInput> {
        text.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        cell.to_string()
    }
}

impl JsonSchema for Cell {
    fn schema_name() -> Cow<'static, str> {
        "Cell".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A column letter and a row number, like \"C4\". A1 is the top left.",
            "type": "string",
            "pattern": "^[A-Z][1-9][0-9]?$",
        })
    }
}
