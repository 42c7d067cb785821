//! Every layout that is left, one by one.

use super::{Evidence, Hull};

/// A ship's kind and its place.
type Berthed<'a> = (usize, &'a Hull);

/// How many places may be tried for each layout that is asked for.
const TRIES_PER_LAYOUT: usize = 40;

/// All the layouts that fit the evidence.
pub(crate) struct Listing<'a> {
    evidence: &'a Evidence,
    /// The layouts, end to end.
    found: Vec<Berthed<'a>>,
    placed: Vec<Berthed<'a>>,
    left: Vec<usize>,
    layouts_left: usize,
    tries_left: usize,
}

impl Evidence {
    /// Lists the layouts, unless there are more than `most` or they are too hard to find.
    pub(crate) fn layouts(&self, most: usize) -> Option<Listing<'_>> {
        let mut listing = Listing {
            evidence: self,
            found: Vec::new(),
            placed: Vec::new(),
            left: self.kinds.iter().map(|kind| kind.count).collect(),
            layouts_left: most,
            tries_left: most * TRIES_PER_LAYOUT,
        };
        listing.account_for(self.hits).map(|()| listing)
    }
}

impl<'a> Listing<'a> {
    /// Each layout's weight and ships.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (f64, &[Berthed<'a>])> {
        let layouts = self.found.chunks(self.evidence.rules.fleet().len());
        layouts.map(|ships| (ships.iter().map(|(_, hull)| hull.weight).product(), ships))
    }

    fn account_for(&mut self, hits: u32) -> Option<()> {
        let evidence = self.evidence;
        if hits == 0 {
            let has_room = evidence.kinds.iter().zip(&self.left).all(|(kind, &left)| kind.untouched.len() >= left);
            return if has_room { self.place_the_rest(0) } else { Some(()) };
        }
        evidence.suspects[hits.trailing_zeros() as usize].iter().try_for_each(|&(kind, index)| {
            let hull = &evidence.kinds[kind].struck[index];
            self.with(kind, hull, |listing| listing.account_for(hits & !hull.hits))
        })
    }

    /// Twins take their places in order, starting `from` an index, so that no layout is listed twice.
    fn place_the_rest(&mut self, from: usize) -> Option<()> {
        let Some(kind) = self.left.iter().position(|&left| left > 0) else {
            self.layouts_left = self.layouts_left.checked_sub(1)?;
            self.found.extend(&self.placed);
            return Some(());
        };
        self.evidence.kinds[kind].untouched.iter().enumerate().skip(from).try_for_each(|(index, hull)| {
            self.with(kind, hull, |listing| listing.place_the_rest(if listing.left[kind] > 0 { index + 1 } else { 0 }))
        })
    }

    /// Goes on with one more ship placed, if it can be.
    fn with(&mut self, kind: usize, hull: &'a Hull, go_on: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let gap = self.evidence.rules.set().gap();
        if self.left[kind] > 0 && !self.placed.iter().any(|(_, other)| other.clashes(hull, gap)) {
            self.left[kind] -= 1;
            self.placed.push((kind, hull));
            go_on(self)?;
            self.placed.pop();
            self.left[kind] += 1;
        }
        Some(())
    }
}
