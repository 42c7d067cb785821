//! The referee, faults and replays, on the example game.

use wardroom_core::{
    Failure, Fault, FaultKind, Film, GameSeed, HostTrouble, Played, Player, Referee, Replay, ReplayError, Seat, Seated,
    Seed, play,
};
use wardroom_pig::{Action, Goal, Pig, Position};

const WON_IN_TWO: &str = r#"{"wardroom_replay":1,"game":"pig","players":["a","b"],"setup":5,
    "steps":[{"act":{"actions":[[0,"roll"]],"rolls":[5]}},{"act":{"actions":[[0,"hold"]]}}],
    "outcome":{"winners":[0],"points":[6,0],"turns":[1,0],"adjudicated":false}}"#;

struct Always(Result<Action, Failure>);

impl Player<Pig> for Always {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        Ok(())
    }

    fn act(&mut self, _: &Position) -> Result<Action, Failure> {
        self.0.clone()
    }
}

fn goal() -> Goal {
    Goal(100.try_into().unwrap())
}

fn against_a_roller(answer: Result<Action, Failure>) -> Result<Played<Pig>, HostTrouble> {
    let (mut first, mut second) = (Always(answer), Always(Ok(Action::Roll)));
    let mut seats = [Seated { name: "a", player: &mut first }, Seated { name: "b", player: &mut second }];
    play(goal(), &mut seats, GameSeed::new(Seed(1), &["a", "b"], 0))
}

fn film(json: &str) -> Result<Film<Pig>, ReplayError> {
    Film::of(Replay::from_json(json)?, u64::MAX)
}

#[test]
fn only_the_seat_whose_turn_it_is_may_act_but_either_may_resign() {
    let mut referee = Referee::<Pig>::new(goal(), vec!["a".into(), "b".into()], Seed(1));
    let (roll, resign) = (Action::Roll, Action::Resign);
    for actions in [vec![], vec![(Seat(1), roll)], vec![(Seat(0), roll), (Seat(1), roll)], vec![(Seat(2), resign)]] {
        assert!(referee.apply(actions).is_err());
    }
    referee.apply(vec![(Seat(1), resign)]).unwrap();
    assert_eq!(referee.apply(vec![(Seat(0), resign)]).unwrap_err().reason, "the game is over");
    assert_eq!((referee.replay().steps.len(), referee.outcome().unwrap().sole_winner()), (1, Some(Seat(0))));
}

#[test]
fn a_fault_forfeits_and_the_replay_keeps_its_kind_but_not_its_words() {
    let played = against_a_roller(Err(Fault::new(FaultKind::Crash, "my secret").into())).unwrap();
    assert_eq!(played.outcome.sole_winner(), Some(Seat(1)));
    assert!(played.replay.to_json().contains("crash") && !played.replay.to_json().contains("secret"));
}

#[test]
fn an_illegal_action_is_a_fault_with_the_rules_reason() {
    let played = against_a_roller(Ok(Action::Hold)).unwrap();
    assert_eq!(played.faults, [Some(Fault::new(FaultKind::Illegal, "roll before you hold")), None]);
}

#[test]
fn the_hosts_trouble_voids_the_game() {
    assert!(against_a_roller(Err(HostTrouble("no Python".into()).into())).is_err());
}

#[test]
fn a_game_that_stalls_is_adjudicated_and_replays_so() {
    let played = against_a_roller(Ok(Action::Roll)).unwrap();
    assert_eq!(film(&played.replay.to_json()).unwrap().frames.len(), 1 + 10_000 + 1);
}

#[test]
fn a_replay_plays_back_from_its_own_chance_results() {
    assert_eq!(film(WON_IN_TWO).unwrap().frames.len(), 3);
}

#[test]
fn each_kind_of_damage_is_named() {
    for (whole, damaged, words) in [
        (r#"replay":1"#, r#"replay":99"#, "newer"),
        (r#""pig""#, r#""chess""#, "chess"),
        (r#""setup":5"#, r#""setup":0"#, "not a Wardroom replay, or it is damaged"),
        (r#"["a","b"]"#, r#"["a"]"#, "players do not match"),
        ("[5]", "[6]", "step 1, the chance results"),
        ("[5]", "[5,5]", "step 1, the chance results"),
        ("[5]", "[]", "step 1, the chance results"),
        (r#"[0,"hold"]"#, r#"[1,"hold"]"#, "step 2, it is not this player's turn"),
        ("[5]", "[4]", "do not lead to its result"),
        (r#"{"act":{"actions":[[0,"hold"]]}}"#, r#"{"walkover":{"winner":0}}"#, "step 2, no walkover"),
        ("false}}", "fal", "EOF"),
    ] {
        let message = film(&WON_IN_TWO.replace(whole, damaged)).err().expect(damaged).to_string();
        assert!(message.contains(words), "{damaged}: {message}");
    }
}

#[test]
fn a_film_stops_at_its_limit() {
    let too_long = Film::<Pig>::of(Replay::from_json(WON_IN_TWO).unwrap(), 100);
    assert_eq!(too_long.err(), Some(ReplayError::TooLong(100)));
}
