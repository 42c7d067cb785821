use super::Hull;
use crate::{Cell, Class, Mark, Rules, View};

/// What is known about one ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Afloat,
    /// It is sunk, and lies on all of `on` and on none of `not_on`.
    Sunk {
        on: Vec<Cell>,
        not_on: Vec<Cell>,
    },
    /// It is sunk if it lies on a cell that is marked so, and otherwise afloat.
    Unknown,
}

/// Ships that cannot be told apart, and the places that are left for them.
pub(crate) struct Kind {
    pub(crate) class: Class,
    pub(super) count: usize,
    fate: Fate,
    /// The places that have no hit.
    pub(crate) untouched: Vec<Hull>,
    /// The places that would account for a hit.
    pub(super) struck: Vec<Hull>,
}

impl Kind {
    /// The total weight of its untouched places.
    pub(crate) fn room(&self) -> f64 {
        self.untouched.iter().map(|hull| hull.weight).sum()
    }
}

/// The places that the answers leave for each ship, taken alone.
pub(crate) struct Evidence {
    pub(crate) rules: Rules,
    pub(crate) kinds: Vec<Kind>,
    /// A bit for each hit.
    pub(super) hits: u32,
    /// For each hit, the places that would account for it: a kind, and an index into its `struck`.
    pub(super) suspects: Vec<Vec<(usize, usize)>>,
}

impl Evidence {
    /// What a player knows, including that a sunk ship has no cell that was hit after it sank.
    pub(crate) fn of(view: &View) -> Evidence {
        let shots = &view.enemy.shots;
        let sunk = shots.iter().enumerate().filter_map(|(number, shot)| {
            let not_on = shots[number + 1..].iter().filter(|later| later.struck()).map(|later| later.cell).collect();
            Some((shot.sank?, Fate::Sunk { on: vec![shot.cell], not_on }))
        });
        let afloat = view.enemy.afloat.iter().map(|&class| (class, Fate::Afloat));
        Evidence::new(view.rules, &view.enemy.rows.concat(), afloat.chain(sunk))
    }

    /// `marks` is in reading order, and has no more hits than the fleet has cells.
    pub(crate) fn new(rules: Rules, marks: &[Mark], ships: impl Iterator<Item = (Class, Fate)>) -> Evidence {
        // Sinkings come first, because they leave the fewest choices to whatever takes the hits in order.
        let marked = |mark| (0..marks.len()).filter(move |&at| marks[at] == mark);
        let hits: Vec<_> = marked(Mark::Sunk).chain(marked(Mark::Hit)).collect();
        let chart = Chart::new(rules, marks, &hits);
        let mut kinds: Vec<Kind> = Vec::new();
        for (class, fate) in ships {
            match kinds.iter_mut().find(|kind| kind.class == class && kind.fate == fate) {
                Some(kind) => kind.count += 1,
                None => kinds.push(chart.places_for(class, fate)),
            }
        }
        let mut suspects = vec![Vec::new(); hits.len()];
        for (number, kind) in kinds.iter().enumerate() {
            // Hits are accounted for in order, so a place is only ever tried for the first of its own.
            for (index, hull) in kind.struck.iter().enumerate() {
                suspects[hull.hits.trailing_zeros() as usize].push((number, index));
            }
        }
        Evidence { rules, kinds, hits: (1 << hits.len()) - 1, suspects }
    }

    /// Weighs each place by the mean of these weights, one for each cell.
    pub(crate) fn favour(&mut self, weights: &[f64]) {
        for hull in self.kinds.iter_mut().flat_map(|kind| kind.untouched.iter_mut().chain(&mut kind.struck)) {
            hull.weight = hull.mean(self.rules, weights);
        }
    }

    /// Multiplies the weight of each untouched place by `factor` for each of these cells that it covers.
    pub(crate) fn discount_untouched(&mut self, cells: &[Cell], factor: f64) {
        for at in cells.iter().map(|&cell| self.rules.index(cell)) {
            let hulls = self.kinds.iter_mut().flat_map(|kind| &mut kind.untouched);
            hulls.filter(|hull| hull.indices(self.rules).any(|own| own == at)).for_each(|hull| hull.weight *= factor);
        }
    }
}

/// The marks, as a few bits for each cell that can be gathered along a hull.
struct Chart {
    rules: Rules,
    /// The cell's own bit if it is a hit, or [`Chart::EMPTY`].
    here: Vec<u32>,
    /// The hits that a ship on this cell would have to account for, since no other ship could.
    binding: Vec<u32>,
    sinkings: u32,
}

impl Chart {
    const EMPTY: u32 = 1 << 31;

    fn new(rules: Rules, marks: &[Mark], hits: &[usize]) -> Chart {
        let is_empty = |mark: &Mark| matches!(mark, Mark::Miss | Mark::Clear);
        let here = marks.iter().map(|mark| if is_empty(mark) { Chart::EMPTY } else { 0 }).collect();
        let mut chart = Chart { rules, here, binding: vec![0; marks.len()], sinkings: 0 };
        for (number, &at) in hits.iter().enumerate() {
            chart.here[at] = 1 << number;
            chart.sinkings |= u32::from(marks[at] == Mark::Sunk) << number;
            if !rules.set().ships_may_touch() {
                rules.around(rules.cell(at)).for_each(|near| chart.binding[rules.index(near)] |= 1 << number);
            }
        }
        chart
    }

    fn places_for(&self, class: Class, fate: Fate) -> Kind {
        let bits = |cells: &[Cell]| cells.iter().fold(0, |bits, &cell| bits | self.here[self.rules.index(cell)]);
        let (on, not_on) = if let Fate::Sunk { on, not_on } = &fate { (bits(on), bits(not_on)) } else { (0, 0) };
        let (mut untouched, mut struck) = (Vec::with_capacity(2 * self.here.len()), Vec::new());
        self.rules.placements(class.length).for_each(|placement| {
            let mut hull = Hull::new(placement, class.length);
            let cells = hull.indices(self.rules);
            hull.hits = cells.clone().fold(0, |hits, at| hits | self.here[at]);
            let is_whole = || hull.hits.count_ones() as usize == class.length;
            let fits = hull.hits & Chart::EMPTY == 0
                && match fate {
                    Fate::Afloat => hull.hits & self.sinkings == 0 && !is_whole(),
                    Fate::Sunk { .. } => hull.hits & on == on && hull.hits & not_on == 0 && is_whole(),
                    Fate::Unknown => (hull.hits & self.sinkings != 0) == is_whole(),
                }
                && cells.clone().all(|at| self.binding[at] & !hull.hits == 0);
            if fits {
                if hull.hits == 0 { &mut untouched } else { &mut struck }.push(hull);
            }
        });
        Kind { class, count: 1, fate, untouched, struck }
    }
}
