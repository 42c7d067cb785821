//! One side's waters: its ships, and the shots that have fallen there.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::{Cell, Class, Layout, Rules};

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `~`: nothing is known to be here.
    Water,
    /// `@`: a ship that is not hit here.
    Ship,
    /// `.`: a shot that missed.
    Miss,
    /// `*`: a hit on a ship that is not known to be sunk.
    Hit,
    /// `X`: a sunk ship.
    Sunk,
    /// `-`: water beside a sunk ship, where ships may not touch.
    Clear,
    /// `?`: called in a salvo, and not yet answered.
    Called,
}

impl Mark {
    /// The character that stands for it, on screens and in JSON.
    pub fn symbol(self) -> char {
        match self {
            Mark::Water => '~',
            Mark::Ship => '@',
            Mark::Miss => '.',
            Mark::Hit => '*',
            Mark::Sunk => 'X',
            Mark::Clear => '-',
            Mark::Called => '?',
        }
    }

    pub(crate) fn is_struck(self) -> bool {
        matches!(self, Mark::Hit | Mark::Sunk)
    }
}

/// Writes each row of marks as one string of symbols.
pub(crate) fn as_symbols<S: Serializer>(rows: &[Vec<Mark>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|row| row.iter().map(|mark| mark.symbol()).collect::<String>()))
}

/// What a shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Answer {
    /// It found water.
    Miss,
    /// It hit a ship that is still afloat.
    Hit,
    /// It hit the last whole cell of a ship.
    Sunk,
    /// It fell on a cell that was already fired at or marked.
    Wasted,
}

/// A shot and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Shot {
    /// The turn on which it was fired, counted from 1.
    pub turn: u32,
    /// Where it fell.
    pub cell: Cell,
    /// What it did.
    pub answer: Answer,
    /// The ship that it sank, if it sank one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sank: Option<Class>,
    /// For a miss under `sonar`: how many steps, along rows and columns, the nearest unhit submarine lay from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
}

impl Shot {
    pub(crate) fn struck(&self) -> bool {
        matches!(self.answer, Answer::Hit | Answer::Sunk)
    }
}

/// A ship whose place may be seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ship {
    /// Its class's name.
    pub name: &'static str,
    /// The cells that it covers, in reading order.
    pub cells: Vec<Cell>,
    /// Whether all of them are hit.
    pub sunk: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Zone {
    pub(crate) layout: Layout,
    /// What the attacker knows of each cell, in reading order.
    known: Vec<Mark>,
    /// A bit for each sunk ship.
    sunk: u32,
    pub(crate) shots: Vec<Shot>,
}

impl Zone {
    pub(crate) fn new(rules: Rules) -> Zone {
        Zone { layout: Layout::empty(rules), known: vec![Mark::Water; rules.area()], sunk: 0, shots: Vec::new() }
    }

    pub(crate) fn is_deployed(&self) -> bool {
        self.layout.to_place().is_empty()
    }

    pub(crate) fn is_afloat(&self, ship: usize) -> bool {
        self.sunk >> ship & 1 == 0
    }

    /// The ships that are not sunk, placed or not.
    pub(crate) fn afloat(&self) -> impl Iterator<Item = Class> {
        let fleet = self.layout.rules().fleet().iter().enumerate();
        fleet.filter(|&(ship, _)| self.is_afloat(ship)).map(|(_, class)| *class)
    }

    /// The cells where a shot would not be wasted.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.layout.rules().cells().zip(&self.known).filter(|&(_, &mark)| mark == Mark::Water).map(|(cell, _)| cell)
    }

    /// Answers a shot, and keeps it.
    pub(crate) fn receive(&mut self, cell: Cell, turn: u32) -> Shot {
        let (answer, sank) = self.answer(cell);
        let is_measured = answer == Answer::Miss && self.layout.rules().set().reports_distances();
        let distance = if is_measured { self.steps_to_nearest(cell) } else { None };
        let shot = Shot { turn, cell, answer, sank, distance };
        self.shots.push(shot);
        shot
    }

    fn steps_to_nearest(&self, from: Cell) -> Option<usize> {
        let afloat = self.layout.placements().iter().enumerate().filter(|&(ship, _)| self.is_afloat(ship));
        afloat.map(|(_, submarine)| submarine.cell.steps_to(from)).min()
    }

    fn answer(&mut self, cell: Cell) -> (Answer, Option<Class>) {
        let rules = self.layout.rules();
        let at = rules.index(cell);
        if self.known[at] != Mark::Water {
            return (Answer::Wasted, None);
        }
        let struck =
            self.layout.ships().enumerate().find(|(_, (class, lies))| lies.cells(class.length).any(|c| c == cell));
        let Some((ship, (class, placement))) = struck else {
            self.known[at] = Mark::Miss;
            return (Answer::Miss, None);
        };
        self.known[at] = Mark::Hit;
        let hull = placement.cells(class.length);
        if !hull.clone().all(|cell| self.known[rules.index(cell)].is_struck()) {
            return (Answer::Hit, None);
        }
        self.sunk |= 1 << ship;
        // Where ships may touch, which of the earlier hits were on this one stays a secret.
        self.known[at] = Mark::Sunk;
        if !rules.set().ships_may_touch() {
            for near in hull.flat_map(|cell| rules.around(cell)) {
                let mark = &mut self.known[rules.index(near)];
                match *mark {
                    Mark::Water => *mark = Mark::Clear,
                    Mark::Hit => *mark = Mark::Sunk,
                    _ => {}
                }
            }
        }
        (Answer::Sunk, Some(class))
    }

    /// The ships that are placed, if they are `revealed`.
    pub(crate) fn ships(&self, revealed: bool) -> Vec<Ship> {
        let ships = self.layout.ships().enumerate().filter(|_| revealed);
        ships
            .map(|(ship, (class, placement))| Ship {
                name: class.name,
                cells: placement.cells(class.length).collect(),
                sunk: !self.is_afloat(ship),
            })
            .collect()
    }

    /// The rows as the attacker knows them, with these `ships` drawn in and these cells `called`.
    pub(crate) fn rows(&self, ships: &[Ship], called: &[Cell]) -> Vec<Vec<Mark>> {
        let mut rows: Vec<_> = self.known.chunks(self.layout.rules().size().width).map(<[Mark]>::to_vec).collect();
        let mut draw = |cell: &Cell, over: Mark, mark: Mark| {
            let shown = &mut rows[cell.row()][cell.column()];
            if *shown == over {
                *shown = mark;
            }
        };
        called.iter().for_each(|cell| draw(cell, Mark::Water, Mark::Called));
        for ship in ships {
            let (over, mark) = if ship.sunk { (Mark::Hit, Mark::Sunk) } else { (Mark::Water, Mark::Ship) };
            ship.cells.iter().for_each(|cell| draw(cell, over, mark));
        }
        rows
    }

    /// The shots of the attacker's latest turn.
    pub(crate) fn latest_shots(&self) -> &[Shot] {
        self.shots.chunk_by(|a, b| a.turn == b.turn).next_back().unwrap_or_default()
    }
}
