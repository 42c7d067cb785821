//! The course of a game.
//!
//! Both sides place their fleets, in either order. Then the first seat fires, and the sides alternate; a turn is one
//! go by each. The first to sink the whole enemy fleet wins at once. A shot at a cell that is already known is legal
//! and wasted, so a game that is still open after four turns for each cell is a draw.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::{clipped, counted, printable};
use wardroom_core::{Dice, Outcome, Seat, ToAct};

use crate::zone::Zone;
use crate::{Action, Cell, Layout, Placement, Rules, Setup, Shot};

/// How often a side may take something back in one game. The limit keeps anybody from stalling.
pub const MAX_TAKE_BACKS: usize = 200;

/// How many characters of a name a report has room for.
const MAX_NAME_SHOWN: usize = 20;

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// A fleet is not yet whole.
    Placing,
    /// The sides are firing.
    Battle,
    /// It has ended.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    SunkBy(Seat),
    ResignedBy(Seat),
    Drawn,
}

impl Ending {
    pub(crate) fn winner(self) -> Option<Seat> {
        match self {
            Ending::SunkBy(seat) => Some(seat),
            Ending::ResignedBy(seat) => Some(seat.rival()),
            Ending::Drawn => None,
        }
    }
}

/// The whole truth about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    setup: Setup,
    sides: [Side; 2],
    turn: u32,
    firing: Seat,
    /// The shots of a salvo that wait for the rest.
    called: Vec<Cell>,
    ending: Option<Ending>,
    /// What onlookers hear the sides called, if their names tell them apart.
    names: Option<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Side {
    zone: Zone,
    /// How many ships were placed before each placing that still stands.
    placings: Vec<usize>,
    take_backs: usize,
}

impl State {
    pub(crate) fn new(setup: Setup) -> State {
        let side = Side { zone: Zone::new(setup.rules()), placings: Vec::new(), take_backs: 0 };
        let sides = [side.clone(), side];
        State { setup, sides, turn: 1, firing: Seat(0), called: Vec::new(), ending: None, names: None }
    }

    /// A game in which nothing has happened but that `seat` has placed these ships.
    pub(crate) fn placed(seat: Seat, layout: Layout) -> State {
        let mut state = State::new(layout.rules().into());
        state.sides[seat.0].zone.layout = layout;
        state
    }

    pub(crate) fn name_players(&mut self, names: &[String]) {
        let shown: Vec<_> = names.iter().map(|name| clipped(&printable(name.trim()), MAX_NAME_SHOWN)).collect();
        let are_told_apart = |[one, other]: &[String; 2]| one != other && !one.is_empty() && !other.is_empty();
        self.names = shown.try_into().ok().filter(are_told_apart);
    }

    pub(crate) fn name(&self, seat: Seat) -> String {
        self.names.as_ref().map_or_else(|| format!("Player {}", seat.number()), |names| names[seat.0].clone())
    }

    pub(crate) fn rules(&self) -> Rules {
        self.setup.rules()
    }

    /// The waters where `seat` hides.
    pub(crate) fn zone(&self, seat: Seat) -> &Zone {
        &self.sides[seat.0].zone
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn is_deployed(&self) -> bool {
        self.sides.iter().all(|side| side.zone.is_deployed())
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.ending {
            Some(_) => Phase::Over,
            None if self.is_deployed() => Phase::Battle,
            None => Phase::Placing,
        }
    }

    /// The turn, counted from 1; 0 until both fleets are placed.
    pub(crate) fn turn(&self) -> u32 {
        if self.is_deployed() { self.turn } else { 0 }
    }

    pub(crate) fn to_act(&self) -> ToAct {
        match self.phase() {
            Phase::Placing => ToAct::Any(Seat::all(2).filter(|&seat| !self.zone(seat).is_deployed()).collect()),
            Phase::Battle => ToAct::One(self.firing),
            Phase::Over => ToAct::Any(Vec::new()),
        }
    }

    /// The cells that `seat` has called and that are not yet answered.
    pub(crate) fn called_by(&self, seat: Seat) -> &[Cell] {
        if seat == self.firing && self.ending.is_none() { &self.called } else { &[] }
    }

    /// How many more shots `seat` fires before it hears an answer: none unless it is to fire.
    pub(crate) fn shots_left(&self, seat: Seat) -> usize {
        if self.phase() != Phase::Battle || seat != self.firing {
            0
        } else if self.rules().set().fires_salvos() {
            let guns = self.zone(seat).afloat().count();
            self.zone(seat.rival()).open_cells().take(guns).count() - self.called.len()
        } else {
            1
        }
    }

    pub(crate) fn may_take_back(&self, seat: Seat) -> bool {
        let side = &self.sides[seat.0];
        let before_the_first_shot = self.zone(Seat(1)).shots.is_empty();
        let stands = !self.called.is_empty() || (before_the_first_shot && !side.placings.is_empty());
        stands && side.take_backs < MAX_TAKE_BACKS && self.to_act().seats().contains(&seat)
    }

    /// Carries out an action of a seat that may act, and returns the shots that it led to.
    pub(crate) fn apply(&mut self, seat: Seat, action: &Action, dice: &mut Dice) -> Result<Vec<Shot>, String> {
        match action {
            Action::Fire(cell) => return self.fire(seat, *cell),
            Action::Place(placement) => self.place(seat, &[*placement])?,
            Action::Deploy(placements) => self.deploy(seat, placements)?,
            Action::PlaceAtRandom => self.deploy(seat, &self.roll_placements(seat, dice)?)?,
            Action::TakeBack => self.take_back(seat)?,
            Action::Resign => self.ending = Some(Ending::ResignedBy(seat)),
        }
        Ok(Vec::new())
    }

    fn place(&mut self, seat: Seat, placements: &[Placement]) -> Result<(), String> {
        let side = &mut self.sides[seat.0];
        let mut layout: Layout = side.zone.layout.clone();
        placements.iter().try_for_each(|&placement| layout.place(placement))?;
        side.placings.push(side.zone.layout.placements().len());
        side.zone.layout = layout;
        Ok(())
    }

    fn deploy(&mut self, seat: Seat, placements: &[Placement]) -> Result<(), String> {
        match self.zone(seat).layout.to_place().len() {
            0 => Err("the whole fleet is already placed".to_owned()),
            waiting if waiting == placements.len() => self.place(seat, placements),
            _ if placements.len() == self.rules().fleet().len() => {
                let layout = Layout::of(self.rules(), placements)?;
                let side = &mut self.sides[seat.0];
                (side.zone.layout, side.placings) = (layout, vec![0]);
                Ok(())
            }
            waiting => Err(format!("the fleet needs {}, not {}", counted(waiting, "more placement"), placements.len())),
        }
    }

    /// Each placement is one roll, so that a replay holds where the ships lie and not how that was drawn.
    fn roll_placements(&self, seat: Seat, dice: &mut Dice) -> Result<Vec<Placement>, String> {
        let Side { zone, take_backs, .. } = &self.sides[seat.0];
        let (space, ships) = (zone.layout.free_space(), zone.layout.to_place());
        let packed =
            space.pack(ships, None).ok_or("there is no room left for the rest of the fleet: take a ship back")?;
        let mut drawn = None;
        let placements = ships.iter().enumerate().map(|(number, ship)| {
            let choices: Vec<_> = self.rules().placements(ship.length).collect();
            let roll = dice.roll_with(choices.len() as u32, |seed| {
                let mut rng = seed.numbered(seat.0 as u64).numbered(*take_backs as u64).rng();
                let drawn = drawn.get_or_insert_with(|| space.draw(ships, &mut rng).unwrap_or_else(|| packed.clone()));
                choices.iter().take_while(|&&choice| choice != drawn[number]).count() as u32
            });
            choices[roll as usize]
        });
        Ok(placements.collect())
    }

    fn take_back(&mut self, seat: Seat) -> Result<(), String> {
        if self.sides[seat.0].take_backs == MAX_TAKE_BACKS {
            return Err(format!("a side may take back only {MAX_TAKE_BACKS} times in a game"));
        }
        if !self.may_take_back(seat) {
            return Err("there is nothing to take back".to_owned());
        }
        let side = &mut self.sides[seat.0];
        side.take_backs += 1;
        if self.called.pop().is_none() {
            side.zone.layout.truncate(side.placings.pop().unwrap_or_default());
        }
        Ok(())
    }

    fn fire(&mut self, seat: Seat, aimed: Cell) -> Result<Vec<Shot>, String> {
        if self.phase() != Phase::Battle {
            return Err("nobody fires until both fleets are placed".to_owned());
        }
        if !self.rules().contains(aimed) {
            return Err(self.rules().off_the_grid(aimed));
        }
        self.called.push(self.steered(seat).unwrap_or(aimed));
        if self.rules().set().fires_salvos() && self.shots_left(seat) > 0 {
            return Ok(Vec::new());
        }
        let target = &mut self.sides[seat.rival().0].zone;
        let shots: Vec<_> = self.called.drain(..).map(|cell| target.receive(cell, self.turn)).collect();
        if target.afloat().next().is_none() {
            self.ending = Some(Ending::SunkBy(seat));
        } else if !(self.rules().set().hit_fires_again() && shots.iter().any(Shot::struck)) {
            self.pass();
        }
        Ok(shots)
    }

    /// Where a handicap sends the shot that `seat` fires now.
    fn steered(&self, seat: Seat) -> Option<Cell> {
        let target = self.zone(seat.rival());
        let victim = self.setup.handicap(seat)?.victim(self.turn).filter(|&ship| target.is_afloat(ship))?;
        Some(target.layout.placements()[victim].cell)
    }

    /// Ends the go of the side that is firing.
    pub(crate) fn pass(&mut self) {
        self.firing = self.firing.rival();
        match self.firing {
            Seat(0) if self.turn == self.rules().last_turn() => self.ending = Some(Ending::Drawn),
            Seat(0) => self.turn += 1,
            _ => {}
        }
    }

    /// A side's points are the ships that it sank.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let winners = self.ending?.winner().into_iter().collect();
        let sunk_by = |seat: Seat| (self.rules().fleet().len() - self.zone(seat.rival()).afloat().count()) as i64;
        Some(Outcome::new(winners, Seat::all(2).map(sunk_by).collect(), vec![self.turn(); 2]))
    }
}
