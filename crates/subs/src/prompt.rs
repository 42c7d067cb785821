//! The front ends' kindness to people: whatever is typed or picked becomes a sound action, or costs nothing.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;

use crate::cell::column_letter;
use crate::layout::check_placement;
use crate::typed::{Token, tokens};
use crate::{Action, Cell, Class, Command, Direction, Mark, Phase, Placement, View};

/// What came of a line or a pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// Play this.
    Act(Action),
    /// Nothing is wrong, but more is needed: ask the prompt's [`question`](Prompt::question).
    Ask,
    /// The front end is to do this.
    Command(Command),
    /// Show this sentence and ask again. Nothing is lost.
    Refused(String),
    /// Call each of these shots of a salvo. They have been checked together, so the game refuses none.
    Salvo(Vec<Cell>),
}

impl Reply {
    /// The actions to play, in order. There may be none.
    pub fn actions(&self) -> Vec<Action> {
        match self {
            Reply::Act(action) => vec![action.clone()],
            Reply::Salvo(cells) => cells.iter().copied().map(Action::Fire).collect(),
            _ => Vec::new(),
        }
    }
}

/// Reads a person's answers, and remembers half an answer until the rest comes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prompt {
    half: Option<PartialAnswer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PartialAnswer {
    Column(usize),
    Row(usize),
    /// A long ship's first cell, which waits for a direction.
    Bow(Cell),
}

/// Where the next ship would lie.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Preview {
    /// Those of its cells that are on the grid.
    pub cells: Vec<Cell>,
    /// Why it may not lie there, as a sentence.
    pub refusal: Option<String>,
}

/// Where the next ship would lie, and whether it may. It has no cells once the fleet is placed.
pub fn preview(view: &View, placement: Placement) -> Preview {
    let Some(&ship) = view.to_place.first() else { return Preview::default() };
    let cells = placement.cells(ship.length).filter(|&cell| view.rules.contains(cell)).collect();
    Preview { cells, refusal: place(view, ship, placement).err().map(sentence) }
}

impl Prompt {
    /// What to ask now, without closing punctuation.
    pub fn question(&self, view: &View) -> String {
        let size = view.rules.size();
        match (self.half, view.to_place.first()) {
            (Some(PartialAnswer::Column(column)), _) => {
                format!("Column {}. Row (1-{})", column_letter(column), size.height)
            }
            (Some(PartialAnswer::Row(row)), _) => {
                format!("Row {}. Column (A-{})", row + 1, column_letter(size.width - 1))
            }
            (Some(PartialAnswer::Bow(cell)), _) => format!("From {cell}, across or down"),
            (None, Some(ship)) if ship.length > 1 => "Position (like A1 across, or A1 down)".to_owned(),
            (None, ship) => {
                let last = view.rules.cell(view.rules.area() - 1);
                format!("{} (A1-{last})", if ship.is_some() { "Position" } else { "Target" })
            }
        }
    }

    /// Reads a typed line.
    pub fn read(&mut self, view: &View, line: &str) -> Reply {
        let reply = self.understand(view, line);
        self.settle(reply)
    }

    /// Takes a cell that was picked with the arrow keys or the mouse. The direction matters only to a long ship.
    pub fn pick(&mut self, view: &View, cell: Cell, direction: Direction) -> Reply {
        let reply = self.choose(view, cell, Some(direction));
        self.settle(reply)
    }

    /// Whether half an answer is waiting for the rest.
    pub fn is_halfway(&self) -> bool {
        self.half.is_some()
    }

    /// The line that would leave a new prompt as this one is.
    pub(crate) fn half_typed(&self) -> String {
        match self.half {
            None => String::new(),
            Some(PartialAnswer::Column(column)) => column_letter(column).to_string(),
            Some(PartialAnswer::Row(row)) => (row + 1).to_string(),
            Some(PartialAnswer::Bow(cell)) => cell.to_string(),
        }
    }

    fn settle(&mut self, reply: Result<Reply, String>) -> Reply {
        if let Ok(Reply::Act(_) | Reply::Salvo(_)) = reply {
            self.half = None;
        }
        reply.unwrap_or_else(|why| Reply::Refused(sentence(why)))
    }

    fn understand(&mut self, view: &View, line: &str) -> Result<Reply, String> {
        let tokens = tokens(line);
        let unreadable = || "I cannot read that. Type a column and a row, like B2, or ? for help".to_owned();
        let bow = if let Some(PartialAnswer::Bow(cell)) = self.half { Some(cell) } else { None };
        match (&tokens[..], self.half) {
            ([], _) if line.trim().is_empty() => Ok(Reply::Ask),
            ([Token::Command(Command::Hint)], _) if view.phase != Phase::Battle => {
                Err("a hint is for the battle".to_owned())
            }
            (&[Token::Command(command)], _) => Ok(Reply::Command(command)),
            ([Token::Resign], _) => Ok(Reply::Act(Action::Resign)),
            ([Token::Random], _) if view.to_place.is_empty() => Err("the whole fleet is already placed".to_owned()),
            ([Token::Random], _) => Ok(Reply::Act(Action::PlaceAtRandom)),
            ([Token::Undo], Some(_)) => Ok(self.hold(None)),
            ([Token::Undo], None) if view.may_take_back => Ok(Reply::Act(Action::TakeBack)),
            ([Token::Undo], None) => Err("there is nothing to take back".to_owned()),
            (&[way], Some(PartialAnswer::Bow(cell))) => {
                self.choose(view, cell, Some(direction(way).ok_or("type across or down, or undo for another cell")?))
            }
            (&[Token::Letter(column)], Some(PartialAnswer::Row(row))) => {
                self.choose(view, cell(view, column, row + 1)?, None)
            }
            (&[Token::Number(number)], Some(PartialAnswer::Column(at))) => {
                self.choose(view, cell(view, at, number)?, None)
            }
            (&[Token::Letter(column)], _) => {
                check_line(view, &format!("column {}", column_letter(column)), |cell| cell.column() == column)?;
                Ok(self.hold(Some(PartialAnswer::Column(column))))
            }
            (&[Token::Number(number)], _) => {
                check_line(view, &row_name(number), |cell| cell.row() + 1 == number)?;
                Ok(self.hold(Some(PartialAnswer::Row(number - 1))))
            }
            ([_, _, _, _, ..], _) if view.to_place.is_empty() && view.rules.set().fires_salvos() => {
                let (pairs, odd) = tokens.as_chunks();
                let cells = pairs.iter().map(|&[a, b]| whole_cell(view, a, b).ok_or_else(unreadable)?);
                if odd.is_empty() { salvo(view, cells.collect::<Result<_, _>>()?) } else { Err(unreadable()) }
            }
            (&[a, b, ref rest @ ..], _) => {
                let first = whole_cell(view, a, b).ok_or_else(unreadable)??;
                let ship = view.to_place.first().copied();
                match (rest, ship) {
                    ([], Some(ship)) if let Some(lies) = bow.and_then(|bow| between(bow, first, ship)) => {
                        place(view, ship, lies)
                    }
                    ([], _) => self.choose(view, first, None),
                    (&[way], Some(_)) => self.choose(view, first, Some(direction(way).ok_or_else(unreadable)?)),
                    (&[c, d], Some(ship)) => {
                        let last = whole_cell(view, c, d).ok_or_else(unreadable)??;
                        let not_its_ends = || format!("{first} and {last} are not the two ends of a {}", ship.name);
                        place(view, ship, between(first, last, ship).ok_or_else(not_its_ends)?)
                    }
                    _ => Err(unreadable()),
                }
            }
            _ => Err(unreadable()),
        }
    }

    fn hold(&mut self, half: Option<PartialAnswer>) -> Reply {
        self.half = half;
        Reply::Ask
    }

    fn choose(&mut self, view: &View, cell: Cell, direction: Option<Direction>) -> Result<Reply, String> {
        check_cell(view, cell)?;
        match (view.to_place.first(), direction) {
            (None, _) => Ok(Reply::Act(Action::Fire(cell))),
            (Some(ship), None) if ship.length > 1 => Ok(self.hold(Some(PartialAnswer::Bow(cell)))),
            (Some(&ship), _) => place(view, ship, Placement { cell, direction: direction.unwrap_or_default() }),
        }
    }
}

/// Several shots on one line are called together, or none is.
fn salvo(view: &View, cells: Vec<Cell>) -> Result<Reply, String> {
    for (number, cell) in cells.iter().enumerate() {
        check_cell(view, *cell)?;
        if cells[..number].contains(cell) {
            return Err(format!("{cell} is named twice"));
        }
    }
    if cells.len() > view.shots_left {
        return Err(format!("this salvo has only {} left", counted(view.shots_left, "shot")));
    }
    Ok(Reply::Salvo(cells))
}

fn place(view: &View, ship: Class, placement: Placement) -> Result<Reply, String> {
    let placed = view.own.ships.iter().flat_map(|ship| ship.cells.iter().map(|&cell| (ship.name, cell)));
    check_placement(view.rules, placed, ship, placement).map(|()| Reply::Act(Action::Place(placement)))
}

/// Says why the next shot, or the next ship, cannot start at this cell.
fn check_cell(view: &View, cell: Cell) -> Result<(), String> {
    if let Some(&ship) = view.to_place.first() {
        let [across, down] =
            [Direction::Across, Direction::Down].map(|direction| place(view, ship, Placement { cell, direction }));
        return down.or(across).map(drop);
    }
    match view.enemy.mark(cell) {
        _ if view.phase == Phase::Over => Err("the game is over".to_owned()),
        _ if view.shots_left == 0 => Err("stand by, Commander: it is not our turn".to_owned()),
        None => Err(view.rules.off_the_grid(cell)),
        Some(Mark::Water) => Ok(()),
        Some(Mark::Called) => Err(format!("{cell} is already called in this salvo")),
        Some(Mark::Clear) => Err(format!("{cell} is beside a sunk ship, so it is known to be clear")),
        Some(_) => Err(format!("we have already fired at {cell}")),
    }
}

/// Says why no cell of a column or row can be chosen.
fn check_line(view: &View, name: &str, holds: impl Fn(&Cell) -> bool) -> Result<(), String> {
    let mut cells = view.rules.cells().filter(holds).peekable();
    let first = *cells.peek().ok_or_else(|| view.rules.off_the_grid(name))?;
    match view.to_place.first() {
        _ if cells.any(|cell| check_cell(view, cell).is_ok()) => Ok(()),
        Some(ship) => Err(format!("{name} has no cell left for the {}", ship.name)),
        None if view.shots_left == 0 => check_cell(view, first),
        None => Err(format!("{name} has no cell left to fire at")),
    }
}

fn row_name(number: usize) -> String {
    if number < 1000 { format!("row {number}") } else { "that row".to_owned() }
}

fn cell(view: &View, column: usize, number: usize) -> Result<Cell, String> {
    let size = view.rules.size();
    if column >= size.width {
        Err(view.rules.off_the_grid(format_args!("column {}", column_letter(column))))
    } else if !(1..=size.height).contains(&number) {
        Err(view.rules.off_the_grid(row_name(number)))
    } else {
        Ok(Cell::at(column, number - 1))
    }
}

pub(crate) fn whole_cell(view: &View, a: Token, b: Token) -> Option<Result<Cell, String>> {
    Token::column_and_row(a, b).map(|(column, number)| cell(view, column, number))
}

/// Where no column can be meant, a letter may stand for a direction.
fn direction(token: Token) -> Option<Direction> {
    match token {
        Token::Direction(direction) => Some(direction),
        Token::Letter(letter) if "AHR".contains(column_letter(letter)) => Some(Direction::Across),
        Token::Letter(letter) if "DV".contains(column_letter(letter)) => Some(Direction::Down),
        _ => None,
    }
}

/// The placement whose ends are these two cells.
fn between(one: Cell, other: Cell, ship: Class) -> Option<Placement> {
    let mut ways =
        Direction::all_for(ship.length).iter().map(|&direction| Placement { cell: one.min(other), direction });
    ways.find(|placement| placement.cell_at(ship.length - 1) == one.max(other))
}

pub(crate) fn sentence(mut reason: String) -> String {
    if let Some(first) = reason.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    reason + "."
}
