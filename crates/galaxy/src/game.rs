//! The battle as a [`Game`], for referees, matches and replays.

use wardroom_core::text::counted;
use wardroom_core::{Audience, Dice, Game, Illegal, Outcome, Penalty, Seat, ToAct};

use crate::battle::{Battle, SEATS, winner};
use crate::frame::caption;
use crate::luck::{self, Luck};
use crate::names::side_names;
use crate::why::Ledger;
use crate::{Force, Frame, Orders, Rosters, Scene, Setup, Shot, View, Why, computers};

/// Galaxy Conflict. The left fleet has the first seat.
#[derive(Clone, Copy, Debug)]
pub struct Galaxy;

/// A battle, and the account of its shots so far.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) battle: Battle,
    pub(crate) ledger: Ledger,
    /// What its captions and findings call the two sides.
    pub(crate) names: [String; 2],
}

impl State {
    pub(crate) fn new(battle: Battle, ledger: Ledger, players: [&str; 2]) -> State {
        let mut state = State { battle, ledger, names: Default::default() };
        state.name_sides(players);
        state
    }

    fn name_sides(&mut self, players: [&str; 2]) {
        self.names = side_names(players, self.forces().each_ref().map(|force| force.fleet.name.as_str()));
    }

    /// How many rounds have been fought.
    pub fn rounds(&self) -> u32 {
        self.battle.round
    }

    /// The left and the right fleet as they stand.
    pub fn forces(&self) -> &[Force; 2] {
        &self.battle.forces
    }

    /// The result in a line, or how things stand if the battle is not over.
    pub fn caption(&self) -> String {
        caption(self, &[])
    }

    /// Why the battle has gone as it has.
    pub fn why(&self) -> Why {
        Why::of(self.names.clone(), std::slice::from_ref(self), self.battle.rules())
    }
}

impl Game for Galaxy {
    const NAME: &'static str = "galaxy";
    const TITLE: &'static str = "Galaxy Conflict";

    type Setup = Setup;
    type State = State;
    type View = View;
    type Action = Orders;
    type Event = Shot;
    type Scene = Scene;
    type Frame = Frame;

    fn seats(_: &Setup) -> usize {
        SEATS.len()
    }

    fn start(setup: &Setup) -> State {
        let battle = Battle::new([setup.left.force(), setup.right.force()]);
        let ledger = Ledger::new(battle.forces.each_ref());
        State::new(battle, ledger, ["", ""])
    }

    fn name_players(state: &mut State, players: &[String]) {
        if let [left, right] = players {
            state.name_sides([left, right]);
        }
    }

    /// A reader of version 1 would pass over the rules, and fight the battle under the standard ones.
    fn replay_version(setup: &Setup) -> u32 {
        if setup.rules().is_standard() { 1 } else { 2 }
    }

    fn to_act(_: &State) -> ToAct {
        ToAct::Together(SEATS.into())
    }

    fn view(State { battle, .. }: &State, seat: Seat) -> View {
        let (mine, enemy) = (&battle.forces[seat.0], &battle.forces[seat.rival().0]);
        View {
            setup: Rosters { mine: mine.fleet.clone(), enemy: enemy.fleet.clone(), rules: battle.rules().clone() },
            round: battle.round,
            ready: battle.ready(seat).to_vec(),
            mine: mine.clone(),
            enemy: enemy.clone(),
            my_statistics: mine.statistics(),
            enemy_statistics: enemy.statistics(),
        }
    }

    fn apply(state: &mut State, actions: &[(Seat, Orders)], dice: &mut Dice) -> Result<Vec<Shot>, Illegal> {
        let State { battle, ledger, .. } = state;
        let [(_, left), (_, right)] = actions else {
            return Err(Illegal::new(SEATS[0], "both fleets give their orders together"));
        };
        let targets = [&left.targets[..], &right.targets[..]];
        if let Some(seat) = SEATS.into_iter().find(|&seat| targets[seat.0].len() != battle.ready(seat).len()) {
            let (given, due) =
                (counted(targets[seat.0].len(), "target"), counted(battle.ready(seat).len(), "ready weapon"));
            return Err(Illegal::new(seat, format!("{given} for {due}: give one for each, or null")));
        }
        let (round, mut shots) = (battle.round, Vec::with_capacity(left.targets.len() + right.targets.len()));
        // A replay keeps only whether each shot hit.
        let hits = |seat, weapon, chance| {
            dice.roll_with(2, |seed| Luck::of(seed, round).draw(luck::place(seat, weapon)).is_within(chance).into())
                == 1
        };
        battle.fight_round(targets, hits, |shot| shots.push(shot));
        shots.iter().for_each(|shot| ledger.note(shot));
        Ok(shots)
    }

    fn outcome(State { battle, .. }: &State) -> Option<Outcome> {
        let survivors = battle.is_over().then(|| battle.survivors())?;
        Some(Outcome::new(
            winner(survivors).into_iter().collect(),
            survivors.map(i64::from).into(),
            vec![battle.round; 2],
        ))
    }

    fn penalty() -> Penalty<Galaxy> {
        Penalty::StandIn(computers::PLAYERS[0].make)
    }

    fn scene(setup: &Setup) -> Scene {
        Scene::of(setup)
    }

    fn frame(state: &State, shots: &[Shot], _: Audience) -> Frame {
        Frame::of(state, shots)
    }
}
