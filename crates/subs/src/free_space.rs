//! Finding room for ships.
//!
//! Where ships may not touch, each is grown by a cell to its right and below, on a grid that is grown likewise. Two
//! ships then touch exactly when their grown rectangles overlap, so every rule set is a packing of rectangles.

use std::collections::HashSet;

use wardroom_core::{Rng, Size};

use crate::{Cell, Class, Direction, MAX_SIDE, Placement, Rules};

/// How many whole layouts are drawn and thrown away before a grid counts as crowded. On its usual grid, one
/// sea-battle layout in 4,000 is legal.
const UNIFORM_TRIES: usize = 100_000;

type Rows = [u32; MAX_SIDE + 1];

/// The room that is left in a zone.
#[derive(Clone)]
pub(crate) struct FreeSpace {
    rules: Rules,
    gap: usize,
    taken: Rows,
}

impl FreeSpace {
    pub(crate) fn new(rules: Rules) -> FreeSpace {
        FreeSpace { rules, gap: rules.set().gap(), taken: [0; _] }
    }

    /// The rows that a ship's rectangle spans, and its columns as bits.
    fn rectangle(&self, placement: Placement, length: usize) -> (std::ops::Range<usize>, u32) {
        let (first, last) = (placement.cell, placement.cell_at(length - 1));
        (first.row()..last.row() + 1 + self.gap, (2 << (last.column() + self.gap)) - (1 << first.column()))
    }

    /// Takes the room for a ship, if it is there.
    pub(crate) fn take(&mut self, placement: Placement, length: usize) -> bool {
        let (rows, columns) = self.rectangle(placement, length);
        let free = self.rules.contains(placement.cell_at(length - 1))
            && self.taken[rows.clone()].iter().all(|row| row & columns == 0);
        if free {
            self.taken[rows].iter_mut().for_each(|row| *row |= columns);
        }
        free
    }

    /// A random place for each ship, if there is room. Every layout is equally likely unless the grid is crowded.
    pub(crate) fn draw(&self, ships: &[Class], rng: &mut Rng) -> Option<Vec<Placement>> {
        let choices: Vec<Vec<_>> = ships.iter().map(|ship| self.rules.placements(ship.length).collect()).collect();
        let mut drawn = Vec::with_capacity(ships.len());
        for _ in 0..UNIFORM_TRIES {
            let mut space = self.clone();
            drawn.clear();
            drawn.extend(ships.iter().zip(&choices).map_while(|(ship, choices)| {
                rng.pick(choices).copied().filter(|&placement| space.take(placement, ship.length))
            }));
            if drawn.len() == ships.len() {
                return Some(drawn);
            }
        }
        self.pack(ships, Some(rng))
    }

    /// A place for each ship if there is any way at all to fit them, searched for in a random order or a fixed one.
    pub(crate) fn pack(&self, ships: &[Class], rng: Option<&mut Rng>) -> Option<Vec<Placement>> {
        let Size { width, height } = self.rules.size();
        let (width, height) = (width + self.gap, height + self.gap);
        let mut order: Vec<_> = (0..width * height).map(|at| Cell::at(at % width, at / width)).collect();
        // Crossing the narrow way keeps the edge of the packed part short, so that dead ends recur and are recognised.
        if width > height {
            order.sort_by_key(|cell| cell.column());
        }
        let taken: u32 = self.taken.iter().map(|row| row.count_ones()).sum();
        let needed: usize = ships.iter().map(|ship| (ship.length + self.gap) * (1 + self.gap)).sum();
        let spare = order.len().checked_sub(taken as usize + needed)?;
        let mut packing = Packing { ships, placed: vec![None; ships.len()], dead_ends: HashSet::new(), rng };
        packing.fill(self, &order, spare).then(|| packing.placed.into_iter().flatten().collect())
    }
}

struct Packing<'a> {
    ships: &'a [Class],
    placed: Vec<Option<Placement>>,
    dead_ends: HashSet<(Rows, u32)>,
    rng: Option<&'a mut Rng>,
}

impl Packing<'_> {
    /// Starts a ship in the first free cell of `order`, or spends one of the `spare` cells on leaving it empty.
    fn fill(&mut self, space: &FreeSpace, order: &[Cell], spare: usize) -> bool {
        let waiting = (0..self.ships.len()).filter(|&ship| self.placed[ship].is_none()).fold(0, |set, s| set | 1 << s);
        let is_free = |cell: &Cell| space.taken[cell.row()] >> cell.column() & 1 == 0;
        let Some(at) = order.iter().position(is_free).filter(|_| waiting != 0) else { return waiting == 0 };
        if !self.dead_ends.insert((space.taken, waiting)) {
            return false;
        }
        let (cell, rest) = (order[at], &order[at + 1..]);
        self.choices(waiting, spare).into_iter().any(|choice| {
            let mut space = space.clone();
            let Some((ship, direction)) = choice else {
                space.taken[cell.row()] |= 1 << cell.column();
                return self.fill(&space, rest, spare - 1);
            };
            let placement = Placement { cell, direction };
            self.placed[ship] = Some(placement);
            let fits = space.take(placement, self.ships[ship].length) && self.fill(&space, rest, spare);
            if !fits {
                self.placed[ship] = None;
            }
            fits
        })
    }

    /// One waiting ship of each length in each direction, and `None` for leaving the cell empty.
    fn choices(&mut self, waiting: u32, spare: usize) -> Vec<Option<(usize, Direction)>> {
        let mut ships: Vec<_> = (0..self.ships.len()).filter(|ship| waiting >> ship & 1 == 1).collect();
        ships.dedup_by_key(|ship| self.ships[*ship].length);
        let ways = |ship: usize| Direction::all_for(self.ships[ship].length).iter().map(move |&way| Some((ship, way)));
        let mut choices: Vec<_> = ships.into_iter().flat_map(ways).collect();
        let mut empty_at = choices.len();
        if let Some(rng) = &mut self.rng {
            rng.shuffle(&mut choices);
            // Spending the spare cells evenly keeps the ships from bunching in the first corner.
            if rng.below(spare + waiting.count_ones() as usize) < spare {
                empty_at = 0;
            }
        }
        if spare > 0 {
            choices.insert(empty_at, None);
        }
        choices
    }
}
