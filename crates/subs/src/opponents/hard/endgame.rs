//! The search once few layouts are left.
//!
//! Each promising shot is tried against every layout, with the rest of the game played out by firing at the likeliest
//! cell. Every game needs the same hits, so the best shot is the one that leads to the fewest misses.

use crate::odds::{Evidence, Fate, Listing};
use crate::{Cell, Mark, View};

/// A set of the cells that may still hold a ship.
type Cells = u128;
const MAX_CELLS: usize = Cells::BITS as usize;
const MAX_SHIPS: usize = 4;

/// The cells that are left to hit in one layout.
#[derive(Clone, Copy)]
struct Suspect {
    cells: Cells,
    ships: [Cells; MAX_SHIPS],
    /// The kind of each ship: the name that its sinking gives away.
    kinds: [u8; MAX_SHIPS],
    weight: f32,
}

impl Suspect {
    /// A number for the answer to the latest of the shots `fired`, which is a hit: 0 unless it sinks a ship.
    fn answer(&self, shot: Cells, fired: Cells) -> u8 {
        let sunk = self.ships.iter().position(|ship| ship & !fired == 0 && ship & shot != 0);
        sunk.map_or(0, |ship| 1 + self.kinds[ship])
    }
}

/// The best of the `candidates`, unless too many ships or cells are left. `bias` multiplies each cell's chance.
pub(super) fn best(
    view: &View,
    evidence: &Evidence,
    listing: &Listing,
    bias: &[f64],
    candidates: &[Cell],
) -> Option<Cell> {
    let rules = view.rules;
    let mut bits: Vec<Option<usize>> = vec![None; rules.area()];
    let mut search = Search { bias: Vec::new() };
    let mut suspects = Vec::new();
    let marks = view.enemy.rows.concat();
    for (weight, ships) in listing.iter() {
        let mut suspect = Suspect { cells: 0, ships: [0; MAX_SHIPS], kinds: [0; MAX_SHIPS], weight: weight as f32 };
        for (ship, (kind, hull)) in
            ships.iter().filter(|(kind, _)| evidence.kinds[*kind].fate == Fate::Afloat).enumerate()
        {
            *suspect.kinds.get_mut(ship)? = *kind as u8;
            for at in hull.indices(rules).filter(|&at| marks[at] == Mark::Water) {
                let bit = *bits[at].get_or_insert_with(|| {
                    search.bias.push(bias[at] as f32);
                    search.bias.len() - 1
                });
                suspect.ships[ship] |= Cells::checked_shl(1, bit as u32)?;
            }
            suspect.cells |= suspect.ships[ship];
        }
        suspects.push(suspect);
    }
    let tried = candidates
        .iter()
        .filter_map(|&cell| Some((cell, search.misses(&mut suspects, 0, Some(bits[rules.index(cell)]?)))));
    // An earlier candidate keeps its place unless a later one is better by more than rounding.
    tried.reduce(|best, next| if next.1 < best.1 * 0.9999 { next } else { best }).map(|(cell, _)| cell)
}

struct Search {
    bias: Vec<f32>,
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
        // The bias is for hunting; near a wounded ship the chance alone decides.
        let worth = |cell: usize| chances[cell].min(0.15 * weight) * (self.bias[cell] - 1.0) + chances[cell];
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
