//! Pig, the folk dice game, as a fourth game for Wardroom.
//!
//! Two players take turns. On your turn you roll a die as often as you dare, and each roll adds to your pot. If you
//! hold, the pot goes into your bank; if you roll a 1, it is lost. Either ends your turn. The first to bank the goal wins.

use std::num::NonZero;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{
    Audience, BadInput, BuiltIn, Dice, Entrant, Failure, Game, Illegal, Outcome, Penalty, Playable, Player, Rng, Seat,
    Seed, Source, ToAct, Variant,
};

/// The game's name in generic code.
pub struct Pig;

/// The set-up. Its type rules out a goal of 0, so a replay cannot bring one in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Goal(pub NonZero<u8>);

/// Nothing in Pig is hidden, so this one type is the state, the view and the frame.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Position {
    goal: u32,
    banks: [u32; 2],
    pot: u32,
    turn: Seat,
    turns: [u32; 2],
    winner: Option<Seat>,
}

/// What a player does. Bots write these as `"roll"`, `"hold"` and `"resign"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Risks the pot to add to it.
    Roll,
    /// Banks the pot, which must not be empty.
    Hold,
    /// Gives up.
    Resign,
}

impl Position {
    fn end_turn(&mut self) {
        self.turns[self.turn.0] += 1;
        (self.pot, self.turn) = (0, self.turn.rival());
    }
}

impl Game for Pig {
    const NAME: &'static str = "pig";
    const TITLE: &'static str = "Pig";

    type Setup = Goal;
    type State = Position;
    type View = Position;
    type Action = Action;
    type Event = ();
    type Scene = ();
    type Frame = Position;

    fn seats(_: &Goal) -> usize {
        2
    }

    fn start(goal: &Goal) -> Position {
        Position { goal: goal.0.get().into(), banks: [0; 2], pot: 0, turn: Seat(0), turns: [0; 2], winner: None }
    }

    fn to_act(position: &Position) -> ToAct {
        ToAct::One(position.turn)
    }

    fn view(position: &Position, _: Seat) -> Position {
        position.clone()
    }

    fn apply(position: &mut Position, actions: &[(Seat, Action)], dice: &mut Dice) -> Result<Vec<()>, Illegal> {
        // The referee has checked whose turn it is, and one seat acts at a time.
        let (seat, action) = actions[0];
        match action {
            Action::Resign => position.winner = Some(seat.rival()),
            Action::Roll => match dice.roll(6) + 1 {
                1 => position.end_turn(),
                pips => position.pot += pips,
            },
            Action::Hold if position.pot == 0 => return Err(Illegal::new(seat, "roll before you hold")),
            Action::Hold => {
                position.banks[seat.0] += position.pot;
                position.winner = (position.banks[seat.0] >= position.goal).then_some(seat);
                position.end_turn();
            }
        }
        Ok(Vec::new())
    }

    fn outcome(position: &Position) -> Option<Outcome> {
        Some(Outcome::new(vec![position.winner?], position.banks.map(i64::from).into(), position.turns.into()))
    }

    fn penalty() -> Penalty<Pig> {
        Penalty::Forfeit(Action::Resign)
    }

    fn scene(_: &Goal) {}

    fn frame(position: &Position, _: &[()], _: Audience) -> Position {
        position.clone()
    }

    /// Two bots that never hold would play for ever.
    fn should_adjudicate(_: &Position, ticks: u64) -> bool {
        ticks >= 10_000
    }

    /// The larger bank wins, and a tie goes to the second seat, which started at a disadvantage.
    fn adjudicate(position: &mut Position) -> Vec<()> {
        position.winner = Some(Seat(usize::from(position.banks[1] >= position.banks[0])));
        Vec::new()
    }
}

impl Playable for Pig {
    const TERMS: &'static str = "rules";
    const PLAYERS: &'static [BuiltIn<Pig>] = &[BuiltIn {
        name: "random",
        about: "tosses a coin for whether to hold",
        make: || Box::new(Coin(Seed(0).rng())),
    }];

    fn set_up(terms: Option<&Source>, _: &[Entrant<'_>], _: Seed) -> Result<Goal, BadInput> {
        let typed = terms.map_or("100", Source::stem);
        typed.parse().map(Goal).map_err(|_| BadInput::new(format!("\"{typed}\" is not a goal")).mend("give 1 to 255"))
    }

    fn inspect(terms: &Source) -> Result<Vec<String>, BadInput> {
        Pig::set_up(Some(terms), &[], Seed(0)).map(|_| Vec::new())
    }

    fn starter(_: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        Ok(vec![("bot.py", include_str!("../bot.py").to_owned())])
    }

    fn variant(goal: &Goal) -> Variant {
        Variant::new(format!("first to {}", goal.0), None)
    }

    fn caption(Position { banks: [first, second], pot, .. }: &Position) -> String {
        format!("{first} to {second}, with {pot} in the pot.")
    }

    fn describe(position: &Position) -> String {
        Pig::caption(position)
    }
}

struct Coin(Rng);

impl Player<Pig> for Coin {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        self.0 = seed.rng();
        Ok(())
    }

    fn act(&mut self, view: &Position) -> Result<Action, Failure> {
        Ok(if view.pot > 0 && self.0.chance(0.5) { Action::Hold } else { Action::Roll })
    }
}
