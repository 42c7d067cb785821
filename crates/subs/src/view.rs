use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;

use crate::zone::as_symbols;
use crate::{Cell, Class, Mark, Phase, Rules, Ship, Shot, State};

/// All that one side may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The rule set and the size of each zone.
    pub rules: Rules,
    /// Whether ships may lie side by side or corner to corner.
    pub ships_may_touch: bool,
    /// How far the game has come.
    pub phase: Phase,
    /// The turn, counted from 1; 0 while placing.
    pub turn: u32,
    /// Your ships that are still to place, the next one first.
    pub to_place: &'static [Class],
    /// How many more shots you fire before you hear an answer: 0 unless it is your go, and over 1 only in a salvo.
    pub shots_left: usize,
    /// The shots of your salvo that are called and not yet answered.
    pub called: Vec<Cell>,
    /// The enemy's cells where a shot would not be wasted, in reading order.
    pub targets: Vec<Cell>,
    /// Whether you may take back your latest placing or call.
    pub may_take_back: bool,
    /// Your waters.
    pub own: ZoneView,
    /// The enemy's waters.
    pub enemy: ZoneView,
}

/// What a side knows of one zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneView {
    /// A string for each row, from the top: `~` water or unknown, `@` ship, `.` miss, `*` hit, `X` sunk, `-` water
    /// beside a sunk ship, `?` called. Where ships may touch, only the enemy cell that sank a ship shows `X`.
    #[serde(serialize_with = "as_symbols")]
    #[schemars(with = "Vec<String>")]
    pub rows: Vec<Vec<Mark>>,
    /// The ships that are not sunk.
    pub afloat: Vec<Class>,
    /// Where the ships lie. The enemy's list is empty until the game is over.
    pub ships: Vec<Ship>,
    /// Every shot that fell here, in order.
    pub shots: Vec<Shot>,
}

impl ZoneView {
    fn of(state: &State, owner: Seat, revealed: bool) -> ZoneView {
        let zone = state.zone(owner);
        let ships = zone.ships(revealed);
        let rows = zone.rows(&ships, state.called_by(owner.rival()));
        ZoneView { rows, afloat: zone.afloat().collect(), ships, shots: zone.shots.clone() }
    }

    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        self.rows.get(cell.row())?.get(cell.column()).copied()
    }
}

impl View {
    pub(crate) fn of(state: &State, seat: Seat) -> View {
        let called = state.called_by(seat).to_vec();
        View {
            rules: state.rules(),
            ships_may_touch: state.rules().set().ships_may_touch(),
            phase: state.phase(),
            turn: state.turn(),
            to_place: state.zone(seat).layout.to_place(),
            shots_left: state.shots_left(seat),
            targets: state.zone(seat.rival()).open_cells().filter(|cell| !called.contains(cell)).collect(),
            called,
            may_take_back: state.may_take_back(seat),
            own: ZoneView::of(state, seat, true),
            enemy: ZoneView::of(state, seat.rival(), state.phase() == Phase::Over),
        }
    }
}
