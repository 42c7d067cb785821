//! The search once few layouts are left.
//!
//! Each promising shot is tried against every layout, with the rest of the game played out by firing at the likeliest
//! cell. Every game needs the same hits, so the best shot is the one that leads to the fewest misses.

use crate::odds::{Evidence, Fate};
use crate::{Cell, Mark, View};

/// A set of the cells that may still hold a ship.
type Cells = u128;
const MAX_CELLS: usize = Cells::BITS as usize;
const MAX_AFLOAT: usize = 4;
const MAX_LAYOUTS: usize = 2000;
const CELLS_TRIED: usize = 6;
/// In playing out, a cell of the checkerboard counts as likelier by this share, but by no more than the most.
const CHECKERBOARD_SHARE: f32 = 0.3;
const CHECKERBOARD_MOST: f32 = 0.045;

/// The cells that are left to hit in one layout.
#[derive(Clone, Copy, Default)]
struct Suspect {
    cells: Cells,
    ships: [Cells; MAX_AFLOAT],
    /// The kind of each ship: the name that its sinking gives away.
    kinds: [u8; MAX_AFLOAT],
    weight: f32,
}

impl Suspect {
    /// A number for the answer to the latest of the shots `fired`, which is a hit: 0 unless it sinks a ship.
    fn answer(&self, shot: Cells, fired: Cells) -> u8 {
        let sunk = self.ships.iter().position(|ship| ship & !fired == 0 && ship & shot != 0);
        sunk.map_or(0, |ship| 1 + self.kinds[ship])
    }
}

/// The best of the first few `ranked` cells, if about this many `layouts` are few enough to search.
pub(super) fn best(view: &View, evidence: &Evidence, layouts: f64, covering: &[bool], ranked: &[Cell]) -> Option<Cell> {
    if layouts > MAX_LAYOUTS as f64 || view.enemy.afloat.len() > MAX_AFLOAT || view.shots_left + view.called.len() > 1 {
        return None;
    }
    let (mut suspects, cells) = suspects(view, evidence)?;
    let search =
        Search { covering: (0..cells.len()).filter(|&bit| covering[cells[bit]]).fold(0, |set, bit| set | 1 << bit) };
    let tried = ranked.iter().take(CELLS_TRIED).filter_map(|&cell| {
        let bit = cells.iter().position(|&at| at == view.rules.index(cell))?;
        Some((cell, search.misses(&mut suspects, 0, Some(bit))))
    });
    // An earlier cell keeps its place unless a later one is better by more than rounding.
    tried.reduce(|best, next| if next.1 < best.1 * 0.9999 { next } else { best }).map(|(cell, _)| cell)
}

/// Every layout, and the cell that each bit stands for, unless there are too many of either.
fn suspects(view: &View, evidence: &Evidence) -> Option<(Vec<Suspect>, Vec<usize>)> {
    let marks = view.enemy.rows.concat();
    let (mut bits, mut cells, mut suspects) = (vec![None; marks.len()], Vec::new(), Vec::new());
    for (weight, ships) in evidence.layouts(2 * MAX_LAYOUTS)?.iter() {
        let mut suspect = Suspect { weight: weight as f32, ..Suspect::default() };
        let afloat = ships.iter().filter(|(kind, _)| evidence.kinds[*kind].fate == Fate::Afloat);
        for (ship, (kind, hull)) in afloat.enumerate() {
            for at in hull.indices(view.rules).filter(|&at| marks[at] == Mark::Water) {
                let bit = *bits[at].get_or_insert_with(|| {
                    cells.push(at);
                    cells.len() as u32 - 1
                });
                suspect.ships[ship] |= Cells::checked_shl(1, bit)?;
            }
            suspect.kinds[ship] = *kind as u8;
            suspect.cells |= suspect.ships[ship];
        }
        suspects.push(suspect);
    }
    Some((suspects, cells))
}

struct Search {
    /// The cells of the checkerboard.
    covering: Cells,
}

impl Search {
    /// The misses that clearing these layouts takes, summed by weight, after the shots `fired` and starting at `first`.
    fn misses(&self, mut suspects: &mut [Suspect], mut fired: Cells, mut first: Option<usize>) -> f32 {
        match (&*suspects, first) {
            ([_], None) => return 0.0,
            ([a, b], None) if a.cells != b.cells => return a.weight.min(b.weight),
            _ => {}
        }
        let mut chances = [0.0; MAX_CELLS];
        let (mut live, mut weight, mut misses) = (0, 0.0, 0.0);
        for suspect in &*suspects {
            members(suspect.cells & !fired).for_each(|cell| chances[cell] += suspect.weight);
            live |= suspect.cells & !fired;
            weight += suspect.weight;
        }
        // Each round of the loop follows the answer "miss".
        while suspects.len() > 1 || first.is_some() {
            let Some(cell) = first.take().or_else(|| self.likeliest(&chances, live & !fired, weight)) else { break };
            let (shot, before) = (1 << cell, fired);
            fired |= shot;
            let (mut hit, missed) = split(suspects, |suspect| suspect.cells & shot != 0);
            suspects = missed;
            if !suspects.is_empty() {
                for suspect in &*hit {
                    members(suspect.cells & !before).for_each(|cell| chances[cell] -= suspect.weight);
                    weight -= suspect.weight;
                }
                misses += weight;
            }
            while let Some(answer) = hit.first().map(|suspect| suspect.answer(shot, fired)) {
                let (alike, rest) = split(hit, |suspect| suspect.answer(shot, fired) == answer);
                misses += self.misses(alike, fired, None);
                hit = rest;
            }
        }
        misses
    }

    fn likeliest(&self, chances: &[f32; MAX_CELLS], live: Cells, weight: f32) -> Option<usize> {
        let bonus = |cell: usize| (CHECKERBOARD_SHARE * chances[cell]).min(CHECKERBOARD_MOST * weight);
        let worth = |cell: usize| chances[cell] + if self.covering >> cell & 1 == 1 { bonus(cell) } else { 0.0 };
        members(live)
            .map(|cell| (cell, worth(cell)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map(|(cell, _)| cell)
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// Moves the suspects that `belong` to the front, and returns them and the others.
fn split(suspects: &mut [Suspect], belong: impl Fn(&Suspect) -> bool) -> (&mut [Suspect], &mut [Suspect]) {
    let mut count = 0;
    for at in 0..suspects.len() {
        if belong(&suspects[at]) {
            suspects.swap(at, count);
            count += 1;
        }
    }
    suspects.split_at_mut(count)
}
