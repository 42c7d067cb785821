//! What screens draw.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{Audience, Seat, Size};

use crate::cell::column_letter;
use crate::narrator::Narrator;
use crate::zone::as_symbols;
use crate::{Accuracy, Cell, Class, Distance, Mark, Phase, Report, RuleSet, Rules, Ship, State};

/// The part of the picture that never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scene {
    /// The rule set.
    pub rules: RuleSet,
    /// The size of each zone.
    pub size: Size,
    /// The letter over each column. Rows are numbered from 1.
    pub columns: Vec<char>,
    /// Each side's ships.
    pub fleet: &'static [Class],
    /// The marks that can appear under these rules.
    pub legend: Vec<Legend>,
}

/// What one symbol means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Legend {
    /// The mark.
    #[serde(skip)]
    pub mark: Mark,
    /// Its character in a zone's rows.
    pub symbol: char,
    /// The character that a screen shows for it: the symbol, or a sample digit where a number takes its place.
    pub shown: char,
    /// A word for it.
    pub meaning: &'static str,
}

impl Scene {
    pub(crate) fn of(rules: Rules) -> Scene {
        let set = rules.set();
        let marks = [
            (Mark::Water, "water", true),
            (Mark::Ship, set.noun(), true),
            (Mark::Miss, if set.reports_distances() { "miss: steps to the nearest" } else { "miss" }, true),
            (Mark::Hit, "hit", set.has_long_ships()),
            (Mark::Sunk, "sunk", true),
            (Mark::Clear, "clear", !set.ships_may_touch()),
            (Mark::Called, "called", set.fires_salvos()),
        ];
        let entry = |(mark, meaning, appears): (Mark, _, bool)| {
            let shown = if mark == Mark::Miss && set.reports_distances() { '3' } else { mark.symbol() };
            appears.then_some(Legend { mark, symbol: mark.symbol(), shown, meaning })
        };
        let legend = marks.into_iter().filter_map(entry).collect();
        let columns = (0..rules.size().width).map(column_letter).collect();
        Scene { rules: set, size: rules.size(), columns, fleet: set.fleet(), legend }
    }
}

/// The picture at one moment, with only what its audience may see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// How far the game has come.
    pub phase: Phase,
    /// The turn, counted from 1; 0 while placing.
    pub turn: u32,
    /// The seat that this is drawn for, whose zone goes on the left.
    pub you: Option<Seat>,
    /// The seats that the game is waiting for.
    pub to_act: Vec<Seat>,
    /// The waters where each seat hides, in seat order.
    pub zones: [ZoneFrame; 2],
    /// The ship that you place next.
    pub next_ship: Option<Class>,
    /// How many more shots the side that is firing calls before it hears an answer.
    pub shots_left: usize,
    /// Whether you may take back your latest placing or call.
    pub may_take_back: bool,
    /// Whether you may still move a ship that you have placed, by taking placings back.
    pub may_rearrange: bool,
    /// What each side's latest shots did: at most two reports, yours first.
    pub reports: Vec<Report>,
    /// What is to happen now, or how the game ended.
    pub status: Report,
    /// The winner, once there is one.
    pub winner: Option<Seat>,
    /// The reports, the ships left and the status in one line, for screen readers.
    pub caption: String,
}

/// The picture of one zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneFrame {
    /// The marks, from the top left. In JSON each row is a string of the symbols in the scene's legend.
    #[serde(serialize_with = "as_symbols")]
    #[schemars(with = "Vec<String>")]
    pub rows: Vec<Vec<Mark>>,
    /// The ships that are left.
    pub afloat: Vec<Class>,
    /// The ships whose place may be seen, for drawing hulls.
    pub ships: Vec<Ship>,
    /// Where the shots of the attacker's latest turn fell.
    pub latest: Vec<Cell>,
    /// Under `sonar`, the number that is drawn in place of each miss.
    pub distances: Vec<Distance>,
    /// How well the attacker has been firing.
    pub accuracy: Accuracy,
}

impl ZoneFrame {
    /// The number on this cell, if it has one.
    pub fn distance(&self, cell: Cell) -> Option<Distance> {
        self.distances.iter().copied().find(|distance| distance.cell == cell)
    }
}

impl Frame {
    pub(crate) fn of(state: &State, audience: Audience) -> Frame {
        let you = if let Audience::Seat(seat) = audience { Some(seat) } else { None };
        let zone = |owner: Seat| {
            let zone = state.zone(owner);
            let ships =
                zone.ships(you == Some(owner) || audience == Audience::Hindsight || state.phase() == Phase::Over);
            ZoneFrame {
                rows: zone.rows(&ships, state.called_by(owner.rival())),
                afloat: zone.afloat().collect(),
                ships,
                latest: zone.latest_shots().iter().map(|shot| shot.cell).collect(),
                distances: Distance::all(&zone.shots),
                accuracy: Accuracy::of(&zone.shots),
            }
        };
        let narrator = Narrator { state, you };
        let (reports, status) = (narrator.reports(), narrator.status());
        Frame {
            phase: state.phase(),
            turn: state.turn(),
            you,
            to_act: state.to_act().seats().to_vec(),
            zones: [zone(Seat(0)), zone(Seat(1))],
            next_ship: you.filter(|_| state.phase() == Phase::Placing).and_then(|you| narrator.next_ship(you)),
            shots_left: Seat::all(2).map(|seat| state.shots_left(seat)).sum(),
            may_take_back: you.is_some_and(|you| state.may_take_back(you)),
            may_rearrange: you.is_some_and(|you| state.may_take_back(you) && state.called_by(you).is_empty()),
            caption: narrator.caption(&reports, &status),
            reports,
            status,
            winner: state.ending().and_then(|ending| ending.winner()),
        }
    }
}
