//! The one test suite that every game passes.

use crate::{Dice, Film, GameSeed, Penalty, Playable, Played, Referee, Replay, Seat, Seated, Seed, Step, ToAct, play};

/// How many out-of-place actions are tried on each game.
const MISPLACED_ACTIONS: usize = 60;

/// Plays `games` random games on each set-up, and panics unless:
///
/// - they end, without a fault, and one seed gives one game;
/// - their replays survive JSON, play back to the same state, and have a frame for each step;
/// - an action that the rules refuse changes nothing, and a resignation is taken.
///
/// Illegal actions are found by trying each game's actions at other moments, along with `illegal`: actions that the
/// game must refuse from any seat at the start.
pub fn check<G: Playable>(setups: &[G::Setup], illegal: &[G::Action], games: u64) {
    assert!(!setups.is_empty() && games > 0, "there is nothing to check");
    for setup in setups {
        for number in 0..games {
            let seed = GameSeed::new(Seed(0), &[G::NAME], number);
            let played = random_game::<G>(setup, seed);
            assert_eq!(played.replay.steps, random_game::<G>(setup, seed).replay.steps, "one seed gave two games");
            replay_round_trips(&played);
            misplaced_actions_change_nothing(&played.replay, seed);
        }
        for action in illegal {
            assert!(!is_taken::<G>(&G::start(setup), action), "{action:?} was not refused");
        }
        resignation_is_taken::<G>(setup);
    }
}

fn random_game<G: Playable>(setup: &G::Setup, seed: GameSeed) -> Played<G> {
    let random = G::built_in("random").expect("every game has a player named random");
    let mut players: Vec<_> = Seat::all(G::seats(setup)).map(|_| (random.make)()).collect();
    let mut seats: Vec<_> =
        players.iter_mut().map(|player| Seated { name: "random", player: player.as_mut() }).collect();
    let played = play(setup.clone(), &mut seats, seed).expect("built-in players need nothing from the host");
    assert!(played.faults.iter().all(Option::is_none), "the random player had a fault: {:?}", played.faults);
    let outcome = &played.outcome;
    assert_eq!((outcome.points.len(), outcome.turns.len()), (seats.len(), seats.len()), "figures for each seat");
    assert!(outcome.winners.iter().all(|winner| winner.0 < seats.len()), "a winner has no seat");
    played
}

fn replay_round_trips<G: Playable>(played: &Played<G>) {
    let json = played.replay.to_json();
    let read = Replay::<G>::from_json(&json).expect("a written replay reads");
    assert_eq!(read.setup, played.replay.setup, "the set-up changed on its way through JSON");
    assert_eq!(read.to_json(), json, "the replay changed on its way through JSON");
    let resumed = Referee::resume(read.clone(), Seed(1)).expect("a written replay plays back");
    assert_eq!(resumed.state(), &played.state, "the replay ends in another state");
    let film = Film::of(read, u64::MAX).expect("a written replay has frames");
    assert_eq!(film.frames.len(), played.replay.steps.len() + 1);
}

fn misplaced_actions_change_nothing<G: Playable>(replay: &Replay<G>, seed: GameSeed) {
    let acts: Vec<_> = replay
        .steps
        .iter()
        .filter_map(|step| if let Step::Act { actions, .. } = step { Some(actions) } else { None })
        .collect();
    let mut rng = seed.order().rng();
    let mut referee = Referee::<G>::new(replay.setup.clone(), replay.players.clone(), seed.dice());
    for &actions in &acts {
        if rng.below(acts.len()) < MISPLACED_ACTIONS {
            let elsewhere = acts[rng.below(acts.len())];
            is_taken::<G>(referee.state(), &elsewhere[rng.below(elsewhere.len())].1);
        }
        referee.apply(actions.clone()).expect("the same dice allow the same actions");
    }
}

/// Tries `action` for whoever is next on a copy of `state`, and checks that a refusal leaves no trace.
fn is_taken<G: Playable>(state: &G::State, action: &G::Action) -> bool {
    let seats = match G::to_act(state) {
        ToAct::Together(seats) => seats,
        one => vec![*one.seats().first().expect("somebody may act in an open game")],
    };
    let actions: Vec<_> = seats.iter().map(|&seat| (seat, action.clone())).collect();
    let (mut tried, mut dice) = (state.clone(), Dice::new(Seed(0)));
    let Err(illegal) = G::apply(&mut tried, &actions, &mut dice) else { return true };
    assert_eq!(&tried, state, "refusing {action:?} changed the state");
    assert!(dice.take_rolls().is_empty(), "refusing {action:?} rolled the dice");
    assert!(seats.contains(&illegal.seat) && !illegal.reason.is_empty(), "a refusal names its seat and its reason");
    false
}

fn resignation_is_taken<G: Playable>(setup: &G::Setup) {
    let Penalty::Forfeit(resignation) = G::penalty() else { return };
    let names = vec![String::new(); G::seats(setup)];
    for seat in Seat::all(names.len()) {
        let mut referee = Referee::<G>::new(setup.clone(), names.clone(), Seed(0));
        referee.apply(vec![(seat, resignation.clone())]).expect("any seat may resign at the start");
        assert!(!referee.awaits(seat), "a seat that resigned is asked to act");
        assert!(referee.outcome().is_none_or(|end| !end.winners.contains(&seat)), "a seat that resigned won");
    }
}
