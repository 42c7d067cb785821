//! The battle as a [`Game`], for referees, matches and replays.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::counted;
use wardroom_core::{
    Audience, BadInput, BuiltIn, ContestFormat, Dice, Entrant, Game, Illegal, Outcome, Penalty, Playable, Seat, Seed,
    Source, ToAct, Variant,
};

use crate::battle::{Battle, SEATS, winner};
use crate::frame::caption;
use crate::luck::{self, Luck};
use crate::why::Ledger;
use crate::{Fleet, Force, Frame, Mix, Orders, Rosters, Scene, Shot, View, Why, computers, showdown};

/// Galaxy Conflict. The left fleet has the first seat.
#[derive(Clone, Copy, Debug)]
pub struct Galaxy;

/// The two fleets of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Setup {
    /// The first seat's fleet.
    pub left: Fleet,
    /// The second seat's fleet.
    pub right: Fleet,
}

impl Setup {
    /// See the fields.
    pub fn new(left: Fleet, right: Fleet) -> Setup {
        Setup { left, right }
    }
}

/// The seed from which a seat's fleet is drawn from its mix.
pub(crate) fn fleet_seed(setup: Seed, seat: Seat) -> Seed {
    setup.numbered(seat.0 as u64)
}

/// A battle, and the account of its shots so far.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) battle: Battle,
    pub(crate) ledger: Ledger,
}

impl State {
    /// How many rounds have been fought.
    pub fn rounds(&self) -> u32 {
        self.battle.round
    }

    /// The left and the right fleet as they stand.
    pub fn forces(&self) -> &[Force; 2] {
        &self.battle.forces
    }

    /// Why the battle has gone as it has.
    pub fn why(&self) -> Why {
        Why::of_battle(self)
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
        State { ledger: Ledger::new(battle.forces.each_ref()), battle }
    }

    fn to_act(_: &State) -> ToAct {
        ToAct::Together(SEATS.into())
    }

    fn view(State { battle, .. }: &State, seat: Seat) -> View {
        let (mine, enemy) = (&battle.forces[seat.0], &battle.forces[seat.rival().0]);
        View {
            setup: Rosters { mine: mine.fleet.clone(), enemy: enemy.fleet.clone() },
            round: battle.round,
            ready: battle.ready(seat).to_vec(),
            mine: mine.clone(),
            enemy: enemy.clone(),
            my_statistics: mine.statistics(),
            enemy_statistics: enemy.statistics(),
        }
    }

    fn apply(state: &mut State, actions: &[(Seat, Orders)], dice: &mut Dice) -> Result<Vec<Shot>, Illegal> {
        let State { battle, ledger } = state;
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
        Penalty::StandIn(computers::RANDOM.make)
    }

    fn scene(setup: &Setup) -> Scene {
        Scene::of(setup)
    }

    fn frame(state: &State, shots: &[Shot], _: Audience) -> Frame {
        Frame::of(state, shots)
    }
}

impl Playable for Galaxy {
    const CONTEST: ContestFormat = showdown::FORMAT;
    const TERMS: &'static str = "fleet";
    const PLAYERS: &'static [BuiltIn<Galaxy>] = &[computers::RANDOM, computers::ADMIRAL];

    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], seed: Seed) -> Result<Setup, BadInput> {
        if entrants.len() != SEATS.len() {
            return Err(BadInput::new(format!("{} is for 2 players, not {}", Galaxy::TITLE, entrants.len()))
                .mend("name two computers"));
        }
        let [left, right] = SEATS.map(|seat| -> Result<Fleet, BadInput> {
            Ok(match (entrants[seat.0].brings, terms) {
                (Some(own), _) => Mix::load(own)?.value.draw(fleet_seed(seed, seat)).clone(),
                (None, Some(common)) => Mix::load(common)?.value.draw(seed).clone(),
                (None, None) => Fleet::random(seed),
            })
        });
        Ok(Setup { left: left?, right: right? })
    }

    fn inspect(source: &Source) -> Result<Vec<String>, BadInput> {
        Mix::load(source).map(|loaded| loaded.notices)
    }

    fn starter(_: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        Ok(vec![
            ("computers/student.py", include_str!("../starter/student.py").to_owned()),
            ("fleets/student.txt", include_str!("../starter/student.txt").to_owned()),
        ])
    }

    fn awkward_fleets(_: Option<&Source>) -> Vec<(&'static str, Source)> {
        showdown::awkward_fleets()
    }

    fn review_fleet(_: Option<&Source>, fleet: &Source) -> Option<String> {
        showdown::unspent_budget(fleet)
    }

    fn name_fleets(setup: &mut Setup, names: &[String]) {
        [&mut setup.left, &mut setup.right].into_iter().zip(names).for_each(|(fleet, name)| fleet.rename(name));
    }

    fn caption(frame: &Frame) -> String {
        frame.caption.clone()
    }

    fn describe(state: &State) -> String {
        let [left, right] = state.forces().each_ref().map(Force::report);
        format!("{left}\n\n{right}\n\n{}\n\n{}", caption(&state.battle, &[]), state.why())
    }

    fn likely_mistake(state: &State, seat: Seat) -> Option<String> {
        let fleet = &state.why().fleets[seat.0];
        let (unaimed, shots) = (fleet.total(|it| it.unaimed), fleet.total(|it| it.shots));
        (2.0 * unaimed > shots).then(|| {
            format!("It gave {unaimed} of its {shots} shots no target: a weapon's `target` must be an enemy ship.")
        })
    }

    fn variant(setup: &Setup) -> Variant {
        Variant::new(format!("{} v {}", setup.left.name(), setup.right.name()), None)
    }
}
