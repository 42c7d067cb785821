//! The enemy's zone as somebody types it in from a game on paper.

use std::collections::BTreeMap;

use wardroom_core::text::written_lines;
use wardroom_core::{BadInput, Size};

use crate::drawing::{self, drawn_rows};
use crate::odds::{Evidence, Fate, SonarEvidence};
use crate::{Cell, Class, Distance, Hint, Mark, RuleSet, Rules};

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
    /// Under `sonar`, the steps that misses reported.
    steps: BTreeMap<Cell, usize>,
}

impl Position {
    /// Reads a position. Without a `size`, the grid is as large as it is drawn, or else the usual one.
    pub fn parse(set: RuleSet, size: Option<Size>, text: &str) -> Result<Position, BadInput> {
        let lines: Vec<_> = written_lines(text).filter(|(_, line)| listed(line).is_none()).collect();
        let rows = drawn_rows(set, &lines)?;
        let drawn = rows.first().map(|row| Size { width: row.len(), height: rows.len() });
        let rules = Rules::new(set, size.or(drawn).unwrap_or(set.usual_size()))?;
        if let Some(drawn) = drawn.filter(|&drawn| drawn != rules.size()) {
            return Err(BadInput::new(format!("the grid that is drawn is {drawn}, not {}", rules.size())));
        }
        let marks = vec![Mark::Water; rules.area()];
        let mut position = Position { rules, marks, sunk: Vec::new(), steps: BTreeMap::new() };
        for (cell, (mark, steps)) in rules.cells().zip(rows.concat()) {
            position.marks[rules.index(cell)] = mark;
            position.steps.extend(steps.map(|steps| (cell, steps)));
        }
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
        let hint = if marks.iter().filter(|mark| mark.is_struck()).count() > self.rules.set().fleet_cells() {
            None
        } else if self.rules.set().reports_distances() {
            self.hint_from_numbers(&marks)
        } else {
            self.hint_from_hits(&marks)
        };
        hint.ok_or_else(|| {
            BadInput::new(format!("no layout of the {} fleet fits this position", self.rules.set()))
                .mend("check each mark and the rules, and that every sunk ship is marked or named")
        })
    }

    fn hint_from_hits(&self, marks: &[Mark]) -> Option<Hint> {
        let sunk = self.sunk.iter().map(|(class, on)| (*class, Fate::Sunk { on: on.clone(), not_on: Vec::new() }));
        let ships = sunk.chain(self.unnamed().into_iter().map(|class| (class, Fate::Unknown)));
        Hint::of(&Evidence::new(self.rules, marks, ships), marks)
    }

    /// A position does not give the order of the shots, so any sunk submarine may account for any number.
    fn hint_from_numbers(&self, marks: &[Mark]) -> Option<Hint> {
        let sunk = self.rules.cells().filter(|&cell| marks[self.rules.index(cell)].is_struck());
        let distances: Vec<_> =
            self.steps.iter().map(|(&cell, &steps)| Distance::new(cell, steps, sunk.clone())).collect();
        let afloat = self.rules.fleet().len() - sunk.count();
        let evidence = SonarEvidence::new(self.rules, marks, &distances, afloat);
        // A submarine that is named as sunk must also be marked.
        Hint::from_numbers(self.rules, &evidence, marks).filter(|_| afloat <= self.unnamed().len())
    }

    /// The fleet without the ships that are named as sunk.
    fn unnamed(&self) -> Vec<Class> {
        let mut fleet = self.rules.fleet().to_vec();
        for (class, _) in &self.sunk {
            fleet.iter().position(|other| other == class).map(|at| fleet.remove(at));
        }
        fleet
    }

    /// Marks a list of cells, like `A1, B2`. A list of sunk cells may start with the name of their ship. Under
    /// `sonar` a miss may have its distance, like `A1=3`.
    pub fn add(&mut self, mark: Mark, list: &str) -> Result<(), BadInput> {
        let (name, after_name) = first_word(list);
        let named = (mark == Mark::Sunk && name.len() > 1).then(|| self.ship_named(name)).transpose()?;
        let list = if named.is_some() { after_name } else { list };
        let list = list.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut cells = Vec::new();
        for word in list.split(|c: char| c.is_whitespace() || ",;:".contains(c)).filter(|word| !word.is_empty()) {
            let (cell, steps) = self.shot(mark, word)?;
            if steps.is_some_and(|steps| *self.steps.entry(cell).or_insert(steps) != steps) {
                return Err(BadInput::new(format!("{cell} is given two different distances")));
            }
            cells.push(cell);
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

    /// A cell, and any distance that is written with it.
    fn shot(&self, mark: Mark, word: &str) -> Result<(Cell, Option<usize>), BadInput> {
        let (cell, steps) = word.split_once('=').map_or((word, None), |(cell, steps)| (cell, Some(steps)));
        let cell: Cell = cell.parse().map_err(|mistake: BadInput| match self.rules.set() {
            RuleSet::Sonar => mistake.mend("write a cell like C4, and a miss with its distance like C4=3"),
            _ => mistake,
        })?;
        if !self.rules.contains(cell) {
            return Err(BadInput::new(self.rules.off_the_grid(cell)));
        }
        if steps.is_some() && !(mark == Mark::Miss && self.rules.set().reports_distances()) {
            return Err(BadInput::new(format!("{word} has a distance, which only a miss under the sonar rules has")));
        }
        Ok((cell, steps.map(drawing::steps).transpose()?))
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
