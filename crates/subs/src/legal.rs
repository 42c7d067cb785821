//! The actions that a search or a learner chooses among.

use wardroom_core::Seat;

use crate::free_space::FreeSpace;
use crate::{Action, Class, Direction, Layout, Phase, Placement, Rules, State};

pub(crate) fn all_actions(rules: Rules) -> Vec<Action> {
    // A ship of two cells can lie wherever a longer one can, and one of a single cell lies across.
    let across = rules.placements(1);
    let down = rules.placements(2).filter(|placement| placement.direction == Direction::Down);
    let placings = across.chain(down).map(Action::Place);
    rules.cells().map(Action::Fire).chain(placings).chain([Action::PlaceAtRandom]).collect()
}

/// The rules also take a shot that is wasted, and a ship that leaves no room for the rest. Neither is listed.
pub(crate) fn legal_actions(state: &State, seat: Seat) -> Vec<Action> {
    match state.phase() {
        Phase::Placing => {
            let placings = placements(&state.zone(seat).layout).into_iter().map(Action::Place);
            placings.chain([Action::PlaceAtRandom]).collect()
        }
        Phase::Battle => {
            let called = state.called_by(seat);
            state.zone(seat.rival()).open_cells().filter(|cell| !called.contains(cell)).map(Action::Fire).collect()
        }
        Phase::Over => Vec::new(),
    }
}

/// Where the next ship can lie so that the others still fit.
fn placements(layout: &Layout) -> Vec<Placement> {
    let Some((ship, others)) = layout.to_place().split_first() else { return Vec::new() };
    let space = layout.free_space();
    // Packing is slow, and one way to fit the others serves most places for this ship.
    let mut packings: Vec<Vec<Placement>> = Vec::new();
    let leaves_room = |&placement: &Placement| {
        let mut space = space.clone();
        if !space.take(placement, ship.length) {
            return false;
        }
        if packings.iter().any(|packing| fits(&space, others, packing)) {
            return true;
        }
        space.pack(others, None).map(|packing| packings.push(packing)).is_some()
    };
    layout.rules().placements(ship.length).filter(leaves_room).collect()
}

fn fits(space: &FreeSpace, ships: &[Class], packing: &[Placement]) -> bool {
    let mut space = space.clone();
    ships.iter().zip(packing).all(|(ship, &placement)| space.take(placement, ship.length))
}
