//! The exact odds, by going through every layout that is left.

use super::{Evidence, Hull};

/// How many places may be tried for each layout that is allowed.
const TRIES_PER_LAYOUT: usize = 40;

/// How many layouts fit the evidence, and how many of them have a ship on each cell.
pub(crate) struct Census {
    pub(crate) layouts: usize,
    pub(crate) ships: Vec<usize>,
}

impl Evidence {
    /// Counts the layouts, unless there are more than `most` or they are too hard to find. Weights play no part.
    pub(crate) fn census(&self, most: usize) -> Option<Census> {
        let mut count = Count {
            evidence: self,
            census: Census { layouts: 0, ships: vec![0; self.rules.area()] },
            placed: Vec::new(),
            left: self.kinds.iter().map(|kind| kind.count).collect(),
            most,
            tries_left: most * TRIES_PER_LAYOUT,
        };
        count.account_for(self.hits).map(|()| count.census)
    }
}

/// A census under way. Its steps give `None` once it has gone past a limit.
struct Count<'a> {
    evidence: &'a Evidence,
    census: Census,
    placed: Vec<&'a Hull>,
    /// How many ships of each kind are not placed.
    left: Vec<usize>,
    most: usize,
    tries_left: usize,
}

impl<'a> Count<'a> {
    fn account_for(&mut self, hits: u32) -> Option<()> {
        let evidence = self.evidence;
        if hits == 0 {
            let has_room = evidence.kinds.iter().zip(&self.left).all(|(kind, &left)| kind.untouched.len() >= left);
            return if has_room { self.place_the_rest(0) } else { Some(()) };
        }
        evidence.suspects[hits.trailing_zeros() as usize].iter().try_for_each(|&(kind, index)| {
            let hull = &evidence.kinds[kind].struck[index];
            self.with(kind, hull, |count| count.account_for(hits & !hull.hits))
        })
    }

    /// Twins take their places in order, starting `from` an index, so that no layout is counted twice.
    fn place_the_rest(&mut self, from: usize) -> Option<()> {
        let Some(kind) = self.left.iter().position(|&left| left > 0) else {
            self.census.layouts += 1;
            return (self.census.layouts <= self.most).then_some(());
        };
        self.evidence.kinds[kind].untouched.iter().enumerate().skip(from).try_for_each(|(index, hull)| {
            self.with(kind, hull, |count| count.place_the_rest(if count.left[kind] > 0 { index + 1 } else { 0 }))
        })
    }

    /// Goes on with one more ship placed, if it can be.
    fn with(&mut self, kind: usize, hull: &'a Hull, go_on: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let rules = self.evidence.rules;
        if self.left[kind] > 0 && !self.placed.iter().any(|other| other.clashes(hull, rules.set().gap())) {
            let before = self.census.layouts;
            self.left[kind] -= 1;
            self.placed.push(hull);
            go_on(self)?;
            self.placed.pop();
            self.left[kind] += 1;
            hull.indices(rules).for_each(|at| self.census.ships[at] += self.census.layouts - before);
        }
        Some(())
    }
}
