//! A fleet that a person is still arranging.
//!
//! The game hears nothing of it until it is confirmed, and then gets the whole fleet as one action.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{Audience, BadInput, Rng, Seat};

use crate::prompt::{sentence, whole_cell};
use crate::typed::{Token, tokens};
use crate::{Action, Cell, Class, Direction, Frame, Layout, Placement, Preview, Prompt, Reply, Report, Rules};
use crate::{State, Tone, View, ZoneFrame};

/// How many edits can be undone.
const MAX_UNDOS: usize = 50;
/// The seat in the unplayed game that an arrangement is read and drawn as.
const OWNER: Seat = Seat(0);
const ALL_PLACED: &str = "every ship is placed: move one, or say that you are ready";

/// A fleet that is being arranged, with undo. It can be stored as JSON, and is checked when it is read back.
///
/// ```
/// use wardroom_core::Seed;
/// use wardroom_subs::{Action, Arrangement, Edit, RuleSet};
/// let mut fleet = Arrangement::new(RuleSet::Classic.into());
/// fleet.edit(Edit::Random, &mut Seed(1).rng()).unwrap();
/// assert!(matches!(fleet.frame().confirmation, Some(Action::Deploy(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "StoredArrangement", into = "StoredArrangement")]
pub struct Arrangement {
    layout: Layout,
    earlier: Vec<Layout>,
    prompt: Prompt,
}

/// One change to an [`Arrangement`]. In JSON: `{"move": {"from": "A1", "to": "C3"}}`, `{"turn": "A1"}`, `"undo"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Places the next ship.
    Place(Placement),
    /// A click or a tap: turns the ship on this cell, or else places the next ship there.
    Touch(Placement),
    /// Moves a ship without turning it.
    Move {
        /// Any cell of the ship.
        from: Cell,
        /// Where that part of the ship goes.
        to: Cell,
    },
    /// Turns the ship on this cell, so that it still covers the cell.
    Turn(Cell),
    /// Places the rest of the fleet at random, or all of it anew if it is whole.
    Random,
    /// Takes back the latest edit.
    Undo,
}

/// What a screen shows of an [`Arrangement`], in place of the same parts of the game's [`Frame`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ArrangementFrame {
    /// The player's waters.
    pub zone: ZoneFrame,
    /// The ship that is placed next.
    pub next_ship: Option<Class>,
    /// What is to happen now.
    pub status: Report,
    /// What to ask beside the place for typing, without closing punctuation.
    pub question: String,
    /// Whether there is an edit to undo.
    pub may_undo: bool,
    /// The one action that hands the fleet to the game, once every ship is placed.
    pub confirmation: Option<Action>,
}

impl Arrangement {
    /// Empty waters.
    pub fn new(rules: Rules) -> Arrangement {
        Arrangement { layout: Layout::empty(rules), earlier: Vec::new(), prompt: Prompt::default() }
    }

    /// Starts from the ships that the player has already placed in this game, one by one.
    pub fn of(view: &View) -> Arrangement {
        let placed: Vec<_> = view.own.ships.iter().filter_map(|ship| Placement::over(&ship.cells)).collect();
        let layout = Layout::of(view.rules, &placed).expect("the game has checked these ships");
        Arrangement { layout, ..Arrangement::new(view.rules) }
    }

    /// Makes a change, or says in a sentence why not and changes nothing.
    pub fn edit(&mut self, edit: Edit, rng: &mut Rng) -> Result<(), String> {
        let layout = match edit {
            Edit::Undo => {
                self.layout = self.earlier.pop().ok_or("There is nothing to undo.")?;
                self.prompt = Prompt::default();
                return Ok(());
            }
            Edit::Random => self.at_random(rng).map_err(sentence)?,
            _ => {
                let (ship, placement) = self.outcome_of(edit).map_err(sentence)?;
                self.layout.with(ship, placement).map_err(sentence)?
            }
        };
        if layout != self.layout {
            self.earlier.push(std::mem::replace(&mut self.layout, layout));
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDOS));
        }
        self.prompt = Prompt::default();
        Ok(())
    }

    /// Where an edit would put its ship, and whether it may. It has no cells if it concerns no one ship.
    pub fn preview(&self, edit: Edit) -> Preview {
        let Ok((ship, placement)) = self.outcome_of(edit) else { return Preview::default() };
        let rules = self.layout.rules();
        let cells = placement.cells(rules.fleet()[ship].length).filter(|&cell| rules.contains(cell)).collect();
        Preview { cells, refusal: self.layout.with(ship, placement).err().map(sentence) }
    }

    /// Reads a typed line: all that a [`Prompt`] reads, `move A1 C3`, `turn A1` and `ready`. Once the fleet is whole,
    /// an empty line means `ready`. An edit is made at once, so the only actions are the confirmation and resigning.
    pub fn read(&mut self, line: &str, rng: &mut Rng) -> Reply {
        let (view, tokens) = (self.view(), tokens(line));
        let is_whole = view.to_place.is_empty();
        let cell = |a, b| whole_cell(&view, a, b).unwrap_or_else(|| Err("a cell is written like B2".to_owned()));
        let edit = match tokens[..] {
            [Token::Ready] => return self.ready(),
            [] if is_whole && line.trim().is_empty() => return self.ready(),
            [Token::Random] => Ok(Edit::Random),
            [Token::Undo] if !self.prompt.is_halfway() => Ok(Edit::Undo),
            [Token::Turn, a, b] => cell(a, b).map(Edit::Turn),
            [Token::Move, a, b, c, d] => cell(a, b).and_then(|from| Ok(Edit::Move { from, to: cell(c, d)? })),
            [Token::Turn | Token::Move, ..] => Err("name the cells too, like move A1 C3, or turn A1".to_owned()),
            [Token::Letter(_) | Token::Number(_), ..] if is_whole => Err(ALL_PLACED.to_owned()),
            _ => match self.prompt.read(&view, line) {
                Reply::Act(Action::Place(placement)) => Ok(Edit::Place(placement)),
                reply => return reply,
            },
        };
        edit.map_err(sentence).and_then(|edit| self.edit(edit, rng)).map_or_else(Reply::Refused, |()| Reply::Ask)
    }

    /// Whether half a typed answer is waiting for the rest. Reading `undo` drops it.
    pub fn is_halfway(&self) -> bool {
        self.prompt.is_halfway()
    }

    /// What to show.
    pub fn frame(&self) -> ArrangementFrame {
        let Frame { zones: [zone, _], next_ship, mut status, .. } = Frame::of(&self.state(), Audience::Seat(OWNER));
        let mut question = self.prompt.question(&self.view());
        if next_ship.is_none() {
            let text = "Every ship is placed, Commander. Move any that you like, then say ready.".to_owned();
            (status, question) = (Report { text, tone: Tone::Calm }, "Ready (or move A1 C3)".to_owned());
        }
        let (may_undo, confirmation) = (!self.earlier.is_empty(), self.confirmation());
        ArrangementFrame { zone, next_ship, status, question, may_undo, confirmation }
    }

    fn state(&self) -> State {
        State::placed(OWNER, self.layout.clone())
    }

    fn view(&self) -> View {
        View::of(&self.state(), OWNER)
    }

    fn confirmation(&self) -> Option<Action> {
        self.layout.to_place().is_empty().then(|| Action::Deploy(self.layout.placements().to_vec()))
    }

    fn ready(&self) -> Reply {
        self.confirmation().map_or_else(|| Reply::Refused("Place every ship first.".to_owned()), Reply::Act)
    }

    fn at_random(&self, rng: &mut Rng) -> Result<Layout, String> {
        let (rules, space, ships) = (self.layout.rules(), self.layout.free_space(), self.layout.to_place());
        if ships.is_empty() {
            return Ok(Layout::random(rules, rng));
        }
        // Packing says at once that there is no room, where drawing would try for long.
        let rest = space.pack(ships, None).and_then(|_| space.draw(ships, rng));
        let rest = rest.ok_or("there is no room left for the rest of the fleet: move a ship")?;
        Layout::of(rules, &[self.layout.placements(), &rest].concat())
    }

    /// The ship that an edit concerns, by its place in the fleet, and where it would lie.
    fn outcome_of(&self, edit: Edit) -> Result<(usize, Placement), String> {
        match edit {
            Edit::Touch(Placement { cell, .. }) if self.ship_on(cell).is_ok() => self.turned(cell),
            Edit::Place(_) | Edit::Touch(_) if self.layout.to_place().is_empty() => Err(ALL_PLACED.to_owned()),
            Edit::Place(placement) | Edit::Touch(placement) => Ok((self.layout.placements().len(), placement)),
            Edit::Turn(cell) => self.turned(cell),
            Edit::Move { from, to } => {
                let (ship, along) = self.ship_on(from)?;
                Ok((ship, covering(to, along, self.layout.placements()[ship].direction)))
            }
            Edit::Random | Edit::Undo => Err("that concerns the whole fleet".to_owned()),
        }
    }

    /// The ship on a cell, and how far along it the cell is.
    fn ship_on(&self, cell: Cell) -> Result<(usize, usize), String> {
        let mut ships = self.layout.ships().enumerate();
        ships
            .find_map(|(ship, (class, lies))| Some((ship, lies.cells(class.length).position(|own| own == cell)?)))
            .ok_or_else(|| format!("there is no ship at {cell}"))
    }

    /// A ship turns about the cell. If that does not fit, it slides along as little as it must.
    fn turned(&self, cell: Cell) -> Result<(usize, Placement), String> {
        let (ship, along) = self.ship_on(cell)?;
        let (lies, length) = (self.layout.placements()[ship], self.layout.rules().fleet()[ship].length);
        if length == 1 {
            return Ok((ship, lies));
        }
        let turned_at = |part: usize| covering(cell, part, lies.direction.turned());
        let fitting = (0..length).filter(|&part| self.layout.with(ship, turned_at(part)).is_ok());
        Ok((ship, turned_at(fitting.min_by_key(|part| part.abs_diff(along)).unwrap_or(along))))
    }
}

/// The placement that has `cell` so far `along` it, or as far as the top or left edge allows.
fn covering(cell: Cell, along: usize, direction: Direction) -> Placement {
    let cell = match direction {
        Direction::Across => Cell::at(cell.column().saturating_sub(along), cell.row()),
        Direction::Down => Cell::at(cell.column(), cell.row().saturating_sub(along)),
    };
    Placement { cell, direction }
}

/// A fleet that is being arranged.
#[derive(Serialize, Deserialize, JsonSchema)]
struct StoredArrangement {
    rules: Rules,
    /// Where the ships lie so far, in the fleet's order.
    #[serde(default)]
    ships: Vec<Placement>,
    /// The same before each edit that can be undone, the oldest first.
    #[serde(default)]
    earlier: Vec<Vec<Placement>>,
    /// Half a typed answer, which waits for the rest.
    #[serde(default)]
    typed: String,
}

impl From<Arrangement> for StoredArrangement {
    fn from(Arrangement { layout, earlier, prompt }: Arrangement) -> StoredArrangement {
        StoredArrangement {
            rules: layout.rules(),
            ships: layout.placements().to_vec(),
            earlier: earlier.iter().map(|layout| layout.placements().to_vec()).collect(),
            typed: prompt.half_typed(),
        }
    }
}

impl TryFrom<StoredArrangement> for Arrangement {
    type Error = BadInput;

    fn try_from(stored: StoredArrangement) -> Result<Arrangement, BadInput> {
        let read = |ships: &Vec<Placement>| Layout::of(stored.rules, ships).map_err(BadInput::new);
        let earlier = &stored.earlier[stored.earlier.len().saturating_sub(MAX_UNDOS)..];
        let earlier = earlier.iter().map(read).collect::<Result<_, _>>()?;
        let mut arrangement = Arrangement { layout: read(&stored.ships)?, earlier, prompt: Prompt::default() };
        arrangement.prompt.read(&arrangement.view(), &stored.typed);
        Ok(arrangement)
    }
}
