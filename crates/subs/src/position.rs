//! The enemy's zone as somebody types it in from a game on paper.

use wardroom_core::text::counted;
use wardroom_core::text::written_lines;
use wardroom_core::{BadInput, Size};

use crate::odds::{Evidence, Fate};
use crate::{Cell, Class, Hint, Mark, RuleSet, Rules};

/// What a player has learnt about the enemy's zone.
///
/// It is typed as the rows of the grid, as lines that list cells, or as both:
///
/// ```
/// use wardroom_subs::{Position, RuleSet};
/// let position = Position::parse(RuleSet::Classic, None, "miss A2 \n hit A1 \n sunk Destroyer J9 J10").unwrap();
/// assert_eq!(position.hint().unwrap().best.unwrap().to_string(), "B1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: Vec<Mark>,
    /// The ships that are named as sunk, with any cells that were given for them.
    sunk: Vec<(Class, Vec<Cell>)>,
}

const HOW: &str = "draw each row with ~ for unknown, . miss, * hit and X sunk, or write lines like \"miss A1 B2\", \
                   \"hit C3\" and \"sunk Destroyer D4\"";

impl Position {
    /// Reads a position. Without a `size`, the grid is as large as it is drawn, or else the usual one.
    pub fn parse(set: RuleSet, size: Option<Size>, text: &str) -> Result<Position, BadInput> {
        let rows = drawn_rows(written_lines(text).filter(|(_, line)| listed(line).is_none()))?;
        let drawn = rows.first().map(|row| Size { width: row.len(), height: rows.len() });
        let rules = Rules::new(set, size.or(drawn).unwrap_or(set.usual_size()))?;
        if let Some(drawn) = drawn.filter(|&drawn| drawn != rules.size()) {
            return Err(BadInput::new(format!("the grid that is drawn is {drawn}, not {}", rules.size())));
        }
        let marks = if rows.is_empty() { vec![Mark::Water; rules.area()] } else { rows.concat() };
        let mut position = Position { rules, marks, sunk: Vec::new() };
        for (number, line) in written_lines(text) {
            let Some((mark, list)) = listed(line) else { continue };
            position.add(mark, list).map_err(|mistake| mistake.on_line(number, line))?;
        }
        Ok(position)
    }

    /// The rules and the grid.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The marks, from the top left.
    pub fn rows(&self) -> Vec<Vec<Mark>> {
        self.marks.chunks(self.rules.size().width).map(<[Mark]>::to_vec).collect()
    }

    /// The chance of a ship in each cell, or the news that no layout fits.
    pub fn hint(&self) -> Result<Hint, BadInput> {
        let mut marks = self.marks.clone();
        if !self.rules.set().has_long_ships() {
            marks.iter_mut().filter(|mark| mark.is_struck()).for_each(|mark| *mark = Mark::Sunk);
        }
        let sunk = self.sunk.iter().map(|(class, on)| (*class, Fate::Sunk { on: on.clone(), not_on: Vec::new() }));
        let ships = sunk.chain(self.unnamed().into_iter().map(|class| (class, Fate::Unknown)));
        let possible = marks.iter().filter(|mark| mark.is_struck()).count() <= self.rules.set().fleet_cells();
        possible.then(|| Hint::of(&Evidence::new(self.rules, &marks, ships), &marks)).flatten().ok_or_else(|| {
            BadInput::new(format!("no layout of the {} fleet fits this position", self.rules.set()))
                .mend("check each mark and the rules, and that every sunk ship is marked or named")
        })
    }

    /// The fleet without the ships that are named as sunk.
    fn unnamed(&self) -> Vec<Class> {
        let mut fleet = self.rules.fleet().to_vec();
        for (class, _) in &self.sunk {
            fleet.iter().position(|other| other == class).map(|at| fleet.remove(at));
        }
        fleet
    }

    /// Marks a list of cells, like `A1, B2`. A list of sunk cells may start with the name of their ship.
    pub fn add(&mut self, mark: Mark, list: &str) -> Result<(), BadInput> {
        let (name, after_name) = first_word(list);
        let named = (mark == Mark::Sunk && name.len() > 1).then(|| self.ship_named(name)).transpose()?;
        let cells = self.cells(if named.is_some() { after_name } else { list })?;
        for &cell in &cells {
            let known = &mut self.marks[self.rules.index(cell)];
            if *known != Mark::Water && known.is_struck() != mark.is_struck() {
                return Err(BadInput::new(format!("{cell} is given both as a hit and as a miss")));
            }
            if *known != Mark::Sunk {
                *known = mark;
            }
        }
        self.sunk.extend(named.map(|class| (class, cells)));
        Ok(())
    }

    fn ship_named(&self, name: &str) -> Result<Class, BadInput> {
        let is_it = |class: &Class| class.name.eq_ignore_ascii_case(name);
        self.unnamed().into_iter().find(is_it).ok_or_else(|| {
            let mut names: Vec<_> = self.rules.fleet().iter().map(|class| class.name).collect();
            names.dedup();
            let which = if self.rules.fleet().iter().any(is_it) { "further " } else { "" };
            BadInput::new(format!("the {} fleet has no {which}ship named \"{name}\"", self.rules.set()))
                .mend(format!("its ships are: {}", names.join(", ")))
        })
    }

    fn cells(&self, list: &str) -> Result<Vec<Cell>, BadInput> {
        let cell = |word: &str| match word.parse()? {
            cell if self.rules.contains(cell) => Ok(cell),
            cell => Err(BadInput::new(self.rules.off_the_grid(cell))),
        };
        list.split(|c: char| c.is_whitespace() || ",;:".contains(c)).filter(|word| !word.is_empty()).map(cell).collect()
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

/// The mark that a line lists cells for, and the rest of that line.
fn listed(line: &str) -> Option<(Mark, &str)> {
    let (word, rest) = first_word(line);
    match word.to_ascii_lowercase().as_str() {
        "miss" | "misses" => Some((Mark::Miss, rest)),
        "hit" | "hits" => Some((Mark::Hit, rest)),
        "sunk" => Some((Mark::Sunk, rest)),
        _ => None,
    }
}

/// The marks of a drawing. Column letters, row numbers, bars and spaces are only decoration.
fn drawn_rows<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Vec<Mark>>, BadInput> {
    let mut rows: Vec<Vec<Mark>> = Vec::new();
    for (number, line) in lines {
        let bare: String = line.chars().filter(|&c| !(c.is_whitespace() || c.is_ascii_digit() || c == '|')).collect();
        if bare.is_empty() || is_heading(&bare) {
            continue;
        }
        let mistake = |cause: String| BadInput::new(cause).mend(HOW).on_line(number, line);
        let marks = bare.chars().map(|c| mark(c).ok_or_else(|| mistake(format!("\"{c}\" is not a mark"))));
        let row: Vec<_> = marks.collect::<Result<_, _>>()?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            return Err(mistake(format!(
                "this row has {}, but the first has {}",
                counted(row.len(), "cell"),
                first.len()
            )));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn is_heading(bare: &str) -> bool {
    bare.bytes()
        .enumerate()
        .all(|(column, letter)| usize::from(letter.to_ascii_uppercase()) == usize::from(b'A') + column)
}

fn mark(symbol: char) -> Option<Mark> {
    let marks = [Mark::Water, Mark::Miss, Mark::Hit, Mark::Sunk, Mark::Clear];
    marks.into_iter().find(|mark| mark.symbol() == symbol.to_ascii_uppercase())
}
