//! Inertia as referees, matches and the catalog see it.

mod position;

use serde::Deserializer;
use wardroom_core::text::counted;
use wardroom_core::{
    Audience, BadInput, BuiltIn, Dice, Entrant, Game, Illegal, Marking, Outcome, Penalty, Playable, Replay, Seat, Seed,
    Source, Step, ToAct, Variant,
};

use crate::marking::InertiaMarking;
use crate::{
    Action, Bundled, CHECK_BUDGET, Daily, Effect, Event, Frame, Map, Move, Recipe, Scene, State, Tile, View, Winnable,
    robots,
};

/// The game's name in code that is generic over games.
#[derive(Clone, Copy, Debug)]
pub struct Inertia;

impl Game for Inertia {
    const NAME: &'static str = "inertia";
    const TITLE: &'static str = "Inertia";

    type Setup = Map;
    type State = State;
    type View = View;
    type Action = Action;
    type Event = Event;
    type Scene = Scene;
    type Frame = Frame;

    fn seats(map: &Map) -> usize {
        map.players()
    }

    fn start(map: &Map) -> State {
        State::new(map)
    }

    fn to_act(state: &State) -> ToAct {
        ToAct::Any(state.board.survivors().map(|(seat, _)| seat).collect())
    }

    fn view(state: &State, seat: Seat) -> View {
        state.view(seat)
    }

    fn apply(state: &mut State, actions: &[(Seat, Action)], _: &mut Dice) -> Result<Vec<Event>, Illegal> {
        let &[(seat, action)] = actions else { return Err(Illegal::new(Seat(0), "players move one at a time")) };
        let from = state.place_to_act_from(seat).ok_or_else(|| Illegal::new(seat, "this player is out"))?;
        match action.objection(state.map()) {
            Some(objection) => Err(Illegal::new(seat, objection)),
            None => Ok(vec![Event::Moved(state.play_and_describe(seat, from, action))]),
        }
    }

    fn outcome(state: &State) -> Option<Outcome> {
        let winners = state.winners()?;
        let (scores, moves) = state.figures().iter().map(|player| (player.score, player.moves)).unzip();
        Some(Outcome::new(winners, scores, moves).adjudicated(state.is_adjudicated))
    }

    fn penalty() -> Penalty<Inertia> {
        Penalty::Forfeit(Action::Resign)
    }

    fn scene(map: &Map) -> Scene {
        Scene::of(map)
    }

    fn frame(state: &State, events: &[Event], _: Audience) -> Frame {
        Frame::of(state, events)
    }

    fn name_players(state: &mut State, names: &[String]) {
        state.names = names.into();
    }

    fn is_pass(action: &Action) -> bool {
        *action == Action::Pass
    }

    fn should_adjudicate(state: &State, ticks: u64) -> bool {
        state.board.is_due_for_adjudication(ticks)
    }

    fn adjudicate(state: &mut State) -> Vec<Event> {
        state.is_adjudicated = true;
        vec![Event::Adjudicated]
    }

    fn walkover(state: &mut State, winner: Seat) -> Vec<Event> {
        state.walkover = Some(winner);
        vec![Event::Adjudicated]
    }

    fn still_stands(action: &Action, seen: &View, now: &View) -> bool {
        !matches!(*action, Action::Slide(direction) if now.is_fatal(direction) && !seen.is_fatal(direction))
    }
}

impl Playable for Inertia {
    const TERMS: &'static str = "map";
    const PLAYERS: &'static [BuiltIn<Inertia>] = robots::ALL;

    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], seed: Seed) -> Result<Map, BadInput> {
        let map = match terms {
            Some(source) => Map::load(source)?,
            None => default_map(entrants.len(), seed)?,
        };
        if map.players() != entrants.len() {
            let (seats, given) = (counted(map.players(), "player"), entrants.len());
            return Err(BadInput::new(format!("the map \"{}\" is for {seats}, not {given}", map.name()))
                .mend(format!("name {seats}, or choose another map")));
        }
        Ok(map)
    }

    fn inspect(source: &Source) -> Result<Vec<String>, BadInput> {
        let hopeless = Map::load(source)?.check(&CHECK_BUDGET).err().filter(|why| why.winnable() == Winnable::No);
        Ok(hopeless.map(|why| format!("this map cannot be cleared: {why}")).into_iter().collect())
    }

    fn starter(_: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        Ok(vec![
            ("bot.py", include_str!("../starter/bot.py").to_owned()),
            ("test_bot.py", include_str!("../starter/test_bot.py").to_owned()),
            ("README.md", include_str!("../starter/README.md").to_owned()),
        ])
    }

    fn all_actions(map: &Map) -> Vec<Action> {
        map.directions().iter().copied().map(Action::Slide).chain([Action::Pass]).collect()
    }

    /// A slide that cannot leave its cell is only a pass, and is not listed.
    fn legal_actions(state: &State, seat: Seat) -> Vec<Action> {
        let Some(from) = state.place_to_act_from(seat) else { return Vec::new() };
        let slides = state.board.grid.slides(from).filter(|slide| slide.length > 0);
        slides.map(|slide| Action::Slide(slide.direction)).chain([Action::Pass]).collect()
    }

    fn position_of<'de>(view: impl Deserializer<'de>) -> Result<(Map, State, Seat), BadInput> {
        position::of(view)
    }

    fn interface() -> &'static dyn wardroom_core::Interface<Inertia> {
        &crate::interface::InertiaInterface
    }

    fn caption(frame: &Frame) -> String {
        frame.caption.clone()
    }

    fn describe(state: &State) -> String {
        state.drawn(Tile::plain)
    }

    fn marking() -> &'static dyn Marking<Inertia> {
        &InertiaMarking
    }

    fn variant(map: &Map) -> Variant {
        // A bundled or daily map's name stands for its content, and for no other: stars go by the name.
        let name = match Bundled::of(map) {
            Some(bundled) => bundled.name.to_owned(),
            None if let Some(daily) = Daily::of(map) => daily.name(),
            None if Bundled::named(map.name()).is_ok() || Daily::named(map.name()).is_some() => {
                format!("{} (file)", map.name())
            }
            None => map.name().to_owned(),
        };
        Variant::new(name, Some(map.size()))
    }
}

impl State {
    /// Where a recorded game got to, and each of its moves with what came of it.
    pub fn retrace(replay: &Replay<Inertia>) -> (State, Vec<(Move, Effect)>) {
        let (mut game, mut moves) = (State::new(&replay.setup), Vec::new());
        for step in &replay.steps {
            match step {
                Step::Act { actions, .. } => {
                    moves
                        .extend(actions.iter().map(|&(seat, action)| (Move { seat, action }, game.play(seat, action))));
                }
                Step::Walkover { winner } => game.walkover = Some(*winner),
                _ => game.is_adjudicated = true,
            }
        }
        (game, moves)
    }
}

/// Most games get a new map, so that a match measures skill rather than one map's luck. For two or four it is mirrored,
/// and for more every seat has the same chance of a good start. Three get a map that trial matches have balanced.
fn default_map(players: usize, seed: Seed) -> Result<Map, BadInput> {
    match players {
        1 => Bundled::named("mind-the-mines").map(Bundled::map),
        3 => Bundled::named("trio").map(Bundled::map),
        _ => Recipe::roomy(players).draft(&mut seed.rng()),
    }
}
