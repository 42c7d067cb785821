use serde_json::Value;
use wardroom_core::{
    Audience, BadInput, BuiltIn, Dice, Entrant, Game, Illegal, Marking, Outcome, Penalty, Playable, Seat, Seed, Size,
    Source, ToAct, Variant,
};

use crate::marking::SubsMarking;
use crate::opponents::Habits;
use crate::{Action, Answer, Frame, Handicap, RuleSet, Rules, Scene, Setup, Shot, State, View, opponents};

/// Submarine Domination, under all of its rule sets.
#[derive(Clone, Copy, Debug)]
pub struct Subs;

impl Game for Subs {
    const NAME: &'static str = "subs";
    const TITLE: &'static str = "Submarine Domination";

    type Setup = Setup;
    type State = State;
    type View = View;
    type Action = Action;
    type Event = Shot;
    type Scene = Scene;
    type Frame = Frame;

    fn seats(_: &Setup) -> usize {
        2
    }

    fn start(setup: &Setup) -> State {
        State::new(*setup)
    }

    fn to_act(state: &State) -> ToAct {
        state.to_act()
    }

    fn view(state: &State, seat: Seat) -> View {
        View::of(state, seat)
    }

    fn apply(state: &mut State, actions: &[(Seat, Action)], dice: &mut Dice) -> Result<Vec<Shot>, Illegal> {
        let [(seat, action)] = actions else { return Err(Illegal::new(Seat(0), "the sides act one at a time")) };
        state.apply(*seat, action, dice).map_err(|reason| Illegal::new(*seat, reason))
    }

    fn outcome(state: &State) -> Option<Outcome> {
        state.outcome()
    }

    fn penalty() -> Penalty<Subs> {
        Penalty::Forfeit(Action::Resign)
    }

    fn scene(setup: &Setup) -> Scene {
        Scene::of(setup.rules())
    }

    fn frame(state: &State, _: &[Shot], audience: Audience) -> Frame {
        Frame::of(state, audience)
    }

    fn name_players(state: &mut State, names: &[String]) {
        state.name_players(names);
    }

    fn replay_version(setup: &Setup) -> u32 {
        if setup.rules().set() == RuleSet::Sonar { 2 } else { 1 }
    }

    /// Nothing that the other side does while placing changes a choice.
    fn still_stands(_: &Action, seen: &View, now: &View) -> bool {
        seen == now
    }
}

impl Playable for Subs {
    const TERMS: &'static str = "rules";
    const PLAYERS: &'static [BuiltIn<Subs>] = opponents::ALL;

    /// The terms are a rule set's name, with a size if it is not the usual one: `classic` (the default) or `salvo:12x12`.
    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], _: Seed) -> Result<Setup, BadInput> {
        let rules = terms.map_or(Ok(RuleSet::Classic.into()), rules_in)?;
        let [first, second] = entrants else {
            return Err(BadInput::new(format!("{} is for two players, not {}", Subs::TITLE, entrants.len())));
        };
        Setup::new(rules, [first, second].map(|entrant| entrant.built_in.and_then(Handicap::of)))
    }

    fn inspect(source: &Source) -> Result<Vec<String>, BadInput> {
        rules_in(source).map(|_| Vec::new())
    }

    fn resized(terms: Option<&Source>, size: Size) -> Option<Source> {
        Some(Source::Named(format!("{}:{size}", terms.map_or(RuleSet::Classic.name(), Source::stem))))
    }

    fn starter(_: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        Ok(vec![
            ("bot.py", include_str!("../starter/bot.py").to_owned()),
            ("test_bot.py", include_str!("../starter/test_bot.py").to_owned()),
            ("README.md", include_str!("../starter/README.md").to_owned()),
        ])
    }

    fn all_actions(setup: &Setup) -> Vec<Action> {
        crate::legal::all_actions(setup.rules())
    }

    fn legal_actions(state: &State, seat: Seat) -> Vec<Action> {
        crate::legal::legal_actions(state, seat)
    }

    fn marking() -> &'static dyn Marking<Subs> {
        &SubsMarking
    }

    fn variant(setup: &Setup) -> Variant {
        Variant::new(setup.rules().set().name(), Some(setup.rules().size()))
    }

    fn interface() -> &'static dyn wardroom_core::Interface<Subs> {
        &crate::interface::SubsInterface
    }

    fn caption(frame: &Frame) -> String {
        frame.caption.clone()
    }

    fn describe(state: &State) -> String {
        Frame::of(state, Audience::Hindsight).picture()
    }

    fn likely_mistake(state: &State, seat: Seat) -> Option<String> {
        let shots = &state.zone(seat.rival()).shots;
        let wasted = shots.iter().filter(|shot| shot.answer == Answer::Wasted).count();
        // A salvo may have a few more shots than there are cells left.
        (5 * wasted > shots.len())
            .then(|| format!("It wasted {wasted} of its {} shots on cells that were already known.", shots.len()))
    }

    fn habits(known: Option<&Value>, state: &State, seat: Seat) -> Option<Value> {
        let mut habits = Habits::read(known.unwrap_or(&Value::Null));
        habits.learn(&View::of(state, seat.rival()));
        serde_json::to_value(habits).ok()
    }
}

/// Rules are never read from a file, so one that happens to have their name stands for that name.
fn rules_in(source: &Source) -> Result<Rules, BadInput> {
    let (Source::Named(typed) | Source::File { path: typed, .. }) = source;
    typed.parse()
}
