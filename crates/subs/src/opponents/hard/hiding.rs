//! Where `hard` hides.

use wardroom_core::Rng;

use super::habits::{Profile, REFUGES};
use crate::{Direction, Layout, Placement, Rules};

/// How often each refuge is chosen, the latest first.
const REFUGE_SHARES: [f64; REFUGES] = [0.7, 0.2, 0.1];
/// How many uniform layouts of long ships are compared. More would make the choice easy to foresee.
const LAYOUTS_COMPARED: usize = 4;

pub(super) fn hide(rules: Rules, rival: &Profile, rng: &mut Rng) -> Vec<Placement> {
    // Under `sonar` the numbers lead a rival to a refuge as surely as to any other cell.
    let chosen = match !rules.set().reports_distances() && rng.chance(rival.reliance()) {
        false => None,
        true if rules.set().has_long_ships() => found_latest(rules, rival, rng),
        true => with_one_refugee(rules, rival, rng),
    };
    chosen.unwrap_or_else(|| Layout::random(rules, rng).placements().to_vec())
}

/// A game lasts until the last submarine is found, so one in a refuge is enough. The other four lie uniformly, and a
/// rival who guesses the refuge gains only that one.
fn with_one_refugee(rules: Rules, rival: &Profile, rng: &mut Rng) -> Option<Vec<Placement>> {
    let refuges: Vec<_> = rival.refuges().into_iter().zip(REFUGE_SHARES).collect();
    let (cell, _) = *rng.pick_weighted(&refuges, |(_, share)| *share)?;
    let mut layout = Layout::empty(rules);
    layout.place(Placement { cell, direction: Direction::Across }).ok()?;
    Some([layout.placements(), &layout.free_space().draw(layout.to_place(), rng)?].concat())
}

fn found_latest(rules: Rules, rival: &Profile, rng: &mut Rng) -> Option<Vec<Placement>> {
    let safety = |layout: &Layout| -> f64 {
        let ships = layout.ships().map(|(class, placement)| placement.cells(class.length));
        ships.map(|cells| cells.map(|cell| rival.lateness(cell)).fold(1.0, f64::min)).sum()
    };
    let layouts = (0..LAYOUTS_COMPARED).map(|_| Layout::random(rules, rng));
    layouts.max_by(|a, b| safety(a).total_cmp(&safety(b))).map(|layout| layout.placements().to_vec())
}
