//! A pattern of search that suits all the untouched ships at once.
//!
//! A place is found by only one of its cells, the first to be fired at, so adding it to each of them counts it too
//! often. Here each place shares its weight out among its cells, mostly to those that already have the most. After a
//! few rounds the weight has gathered on a sparse set of cells that between them meet nearly every place.

use crate::odds::Evidence;

/// More rounds commit too early to one pattern.
const ROUNDS: usize = 5;

/// The weight that each cell ends with, when the untouched places of each kind start by sharing its stake.
pub(super) fn weights(evidence: &Evidence, stakes: impl Iterator<Item = f64>) -> Vec<f64> {
    let rules = evidence.rules;
    let mut places = Vec::new();
    for (kind, stake) in evidence.kinds.iter().zip(stakes) {
        let room = kind.room();
        places.extend(kind.untouched.iter().map(|hull| (hull.indices(rules), stake * hull.weight / room)));
    }
    let mut gathered = vec![0.0; rules.area()];
    for (cells, weight) in &places {
        cells.clone().for_each(|at| gathered[at] += weight);
    }
    for _ in 0..ROUNDS {
        let pull: Vec<f64> = gathered.iter().map(|weight| weight * weight + 1e-9).collect();
        gathered.fill(0.0);
        for (cells, weight) in &places {
            let share = weight / cells.clone().map(|at| pull[at]).sum::<f64>();
            cells.clone().for_each(|at| gathered[at] += share * pull[at]);
        }
    }
    gathered
}
