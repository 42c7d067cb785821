//! The exact odds under the `sonar` rules.
//!
//! A number says two things: no submarine afloat is nearer, and at least one lies on the ring of cells at that very
//! distance, unless one there has been sunk since. Cells that lie on the same rings are alike, so layouts are counted
//! group by group and not cell by cell, which is quick on any grid.

use std::collections::BTreeMap;

use crate::{Cell, Distance, Mark, Rules, View};

/// Where the numbers leave room for the submarines that are afloat.
pub(crate) struct SonarEvidence {
    rules: Rules,
    afloat: usize,
    /// The cells that are not ruled out, grouped by the rings that they lie on.
    groups: Vec<Vec<Cell>>,
    /// The groups on each ring that must hold a submarine.
    rings: Vec<Vec<usize>>,
}

impl SonarEvidence {
    pub(crate) fn of(view: &View) -> SonarEvidence {
        let distances = Distance::all(&view.enemy.shots);
        SonarEvidence::new(view.rules, &view.enemy.rows.concat(), &distances, view.enemy.afloat.len())
    }

    /// `marks` is in reading order.
    pub(crate) fn new(rules: Rules, marks: &[Mark], distances: &[Distance], afloat: usize) -> SonarEvidence {
        let unmet: Vec<_> = distances.iter().filter(|distance| !distance.accounted_for).collect();
        let mut by_rings: BTreeMap<Vec<usize>, Vec<Cell>> = BTreeMap::new();
        for (cell, &mark) in rules.cells().zip(marks) {
            if mark == Mark::Water && !distances.iter().any(|distance| distance.rules_out(cell)) {
                let rings = (0..unmet.len()).filter(|&ring| unmet[ring].points_to(cell)).collect();
                by_rings.entry(rings).or_default().push(cell);
            }
        }
        let mut rings = vec![Vec::new(); unmet.len()];
        for (group, own_rings) in by_rings.keys().enumerate() {
            own_rings.iter().for_each(|&ring| rings[ring].push(group));
        }
        SonarEvidence { rules, afloat, groups: by_rings.into_values().collect(), rings }
    }

    /// The chance of a submarine on each cell, in reading order, unless no layout fits.
    pub(crate) fn chances(&self) -> Option<Vec<f64>> {
        let (layouts, submarines) = self.count(|_| true);
        let mut chances = vec![0.0; self.rules.area()];
        for (group, submarines) in self.groups.iter().zip(submarines) {
            let chance = submarines / layouts / group.len() as f64;
            group.iter().for_each(|&cell| chances[self.rules.index(cell)] = chance);
        }
        (layouts > 0.0).then_some(chances)
    }

    /// How much a shot at `target` would tell: the share of layouts that its answer is expected to rule out.
    pub(crate) fn information(&self, target: Cell) -> f64 {
        let with_none_nearer = |steps: usize| self.count(|cell| cell.steps_to(target) >= steps).0;
        let all = with_none_nearer(0);
        let (mut left, mut steps, mut kept) = (all, 0, 0.0);
        while left > 0.0 && self.afloat > 0 {
            steps += 1;
            let farther = with_none_nearer(steps);
            let chance_of_answer = (left - farther) / all;
            kept += chance_of_answer * chance_of_answer;
            left = farther;
        }
        1.0 - kept
    }

    /// How many layouts use only `allowed` cells, and how many submarines they put in each group between them.
    fn count(&self, allowed: impl Fn(Cell) -> bool) -> (f64, Vec<f64>) {
        let free = self.groups.iter().map(|group| group.iter().filter(|&&cell| allowed(cell)).count()).collect();
        let mut count = Count { rings: &self.rings, free, submarines: vec![0.0; self.groups.len()] };
        let layouts = count.layouts(&Vec::from_iter(0..self.rings.len()), self.afloat, 1.0);
        (layouts, count.submarines)
    }
}

/// A count under way.
struct Count<'a> {
    rings: &'a [Vec<usize>],
    /// The cells of each group, or 0 once it is settled how many submarines the group holds.
    free: Vec<usize>,
    submarines: Vec<f64>,
}

impl Count<'_> {
    /// The layouts that put `left` more submarines on free cells, and one on each `empty` ring. The submarines that
    /// are placed already can lie in so many `ways`.
    fn layouts(&mut self, empty: &[usize], left: usize, ways: f64) -> f64 {
        if left == 0 {
            return if empty.is_empty() { ways } else { 0.0 };
        }
        let rings = self.rings;
        let choices = |ring: usize| rings[ring].iter().filter(|&&group| self.free[group] > 0).count();
        let Some(&ring) = empty.iter().min_by_key(|&&ring| choices(ring)) else { return self.anywhere(left, ways) };
        let (free_before, mut total) = (self.free.clone(), 0.0);
        // A layout is counted under the first group of the ring that holds a submarine, so the earlier ones stay empty.
        for &group in &rings[ring] {
            let cells = std::mem::take(&mut self.free[group]);
            let still_empty: Vec<_> = empty.iter().copied().filter(|&other| !rings[other].contains(&group)).collect();
            for here in 1..=left.min(cells) {
                let layouts = self.layouts(&still_empty, left - here, ways * combinations(cells, here));
                self.submarines[group] += layouts * here as f64;
                total += layouts;
            }
        }
        self.free = free_before;
        total
    }

    fn anywhere(&mut self, left: usize, ways: f64) -> f64 {
        let cells: usize = self.free.iter().sum();
        if cells < left {
            return 0.0;
        }
        let layouts = ways * combinations(cells, left);
        for (submarines, &free) in self.submarines.iter_mut().zip(&self.free) {
            *submarines += layouts * (left * free) as f64 / cells as f64;
        }
        layouts
    }
}

fn combinations(of: usize, chosen: usize) -> f64 {
    (0..chosen).fold(1.0, |ways, taken| ways * (of - taken) as f64 / (taken + 1) as f64)
}
