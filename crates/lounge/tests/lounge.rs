//! Live games against a real database.

use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;
use wardroom_core::{Game, Seat, Seed};
use wardroom_inertia::{Inertia, Map};
use wardroom_lounge::{Lounge, Place, Seating, Sitting, built_in_robots};
use wardroom_store::{Person, Score, ScoreFilter, Store};
use wardroom_subs::{Action, RuleSet, Setup, Subs};
use wardroom_table::Change;

const CORRIDOR: &str = "1\n5\n\nPSSSG";
const FIRST: Seat = Seat(0);

/// A data folder. Each call of `lounge` is another run of the program.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn store(&self) -> Store {
        Store::open(self.0.path()).unwrap()
    }

    fn lounge(&self) -> Lounge {
        Lounge::new(Store::open(self.0.path()))
    }

    fn open(&self, map: &str, places: Vec<Place>) -> Sitting<Inertia> {
        self.lounge().open(Map::parse(map).unwrap(), seating(places), built_in_robots(), |_, _| {}).unwrap()
    }

    fn resume(&self) -> Sitting<Inertia> {
        let stored = self.store().game(self.store().saved_games().unwrap()[0].id).unwrap().unwrap();
        self.lounge().resume(&stored, built_in_robots(), |_, _| {}).unwrap()
    }

    fn scores(&self) -> Vec<Score> {
        self.store().scores(ScoreFilter::default()).unwrap()
    }
}

fn person(name: &str) -> Person {
    Person::local(name.parse().unwrap())
}

fn seating(places: Vec<Place>) -> Seating {
    Seating::new(places, Seed(1), Duration::ZERO)
}

fn ada() -> Vec<Place> {
    vec![Place::person(person("Ada"))]
}

fn play(sitting: &Sitting<Inertia>, moves: &str) {
    moves.split(' ').for_each(|written| sitting.act(FIRST, written.parse().unwrap()).unwrap());
}

#[test]
fn every_move_is_saved_as_it_is_made_and_the_end_is_scored_once() {
    let home = Home::new();
    let first_run = home.open(CORRIDOR, ada());
    assert_eq!(home.store().saved_games().unwrap(), [], "a game that nobody has moved in is not worth offering");
    play(&first_run, "R R");
    // As after a kill, the first run does nothing more.
    std::mem::forget(first_run);

    let second_run = home.resume();
    play(&second_run, "R R");
    second_run.mark_assisted(FIRST);
    second_run.discard().unwrap();
    let [score] = &home.scores()[..] else { panic!("{:?}", home.scores()) };
    assert_eq!((score.name.as_str(), score.won, score.turns, score.assisted), ("Ada", true, 4, false));
    assert_eq!(home.store().saved_games().unwrap(), []);
    assert_eq!(home.store().game(score.replay.unwrap()).unwrap().unwrap().replay, second_run.replay().to_json());
}

#[test]
fn two_copies_that_resume_one_game_each_keep_their_own() {
    let home = Home::new();
    play(&home.open(CORRIDOR, ada()), "R");
    let (one, other) = (home.resume(), home.resume());
    play(&one, "R R");
    play(&other, "L");
    play(&one, "L");
    let saved =
        home.store().saved_games().unwrap().into_iter().map(|game| home.store().game(game.id).unwrap().unwrap());
    let lounge = home.lounge();
    let mut saved: Vec<_> = saved
        .map(|stored| lounge.resume::<Inertia>(&stored, built_in_robots(), |_, _| ()).unwrap().replay().steps)
        .collect();
    saved.sort_by_key(Vec::len);
    assert_eq!(saved, [other.replay().steps, one.replay().steps]);
}

#[test]
fn a_robots_help_marks_the_game_as_assisted() {
    let home = Home::new();
    let sitting = home.open(CORRIDOR, ada());
    assert!(sitting.hand_over(FIRST, "nobody").is_err());
    sitting.hand_over(FIRST, "greedy").unwrap();
    sitting.wait_until(|live| live.is_over() || live.awaits_a_person());
    assert!(home.scores()[0].won && home.scores()[0].assisted);
}

#[test]
fn nobody_moves_until_the_guest_has_come() {
    let home = Home::new();
    let sitting = home.open("1\n5\n\nPSGSP", vec![Place::person(person("Ada")), Place::open()]);
    assert!(sitting.act(FIRST, "R".parse().unwrap()).is_err());
    assert_eq!([person("Bo"), person("Cy")].map(|guest| sitting.admit(guest).unwrap()), [Some(Seat(1)), None]);
    play(&sitting, "R R");
    let results: Vec<_> = home.scores().into_iter().map(|score| (score.name, score.opponent, score.won)).collect();
    assert_eq!(results, [("Bo".into(), "Ada".into(), false), ("Ada".into(), "Bo".into(), true)]);

    home.store().forget(&"Ada".parse().unwrap()).unwrap();
    let results: Vec<_> = home.scores().into_iter().map(|score| (score.name, score.opponent)).collect();
    assert_eq!(results, [("Bo".into(), "somebody".into())]);
}

#[test]
fn a_game_is_played_and_heard_in_order_without_a_database() {
    let home = Home::new();
    std::fs::write(home.0.path().join("wardroom.db"), "not a database, and long enough to be taken for one").unwrap();
    let (lounge, (tell, heard)) = (home.lounge(), mpsc::channel());
    assert!(lounge.store().is_err());
    let map = Map::parse(CORRIDOR).unwrap();
    let sitting = lounge.open::<Inertia>(map, seating(ada()), built_in_robots(), move |sight, change| {
        tell.send((change == Change::Step).then(|| sight.live.steps())).unwrap();
    });
    play(&sitting.unwrap(), "R R R R");
    assert_eq!(heard.iter().flatten().collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn habits_are_learnt_for_one_person_and_can_be_forgotten() {
    let home = Home::new();
    let setup = Setup::new(RuleSet::Domination.into(), [None; 2]).unwrap();
    let places = vec![Place::person(person("Ada")), Place::robot("sweep")];
    let sitting = home.lounge().open::<Subs>(setup, seating(places), built_in_robots(), |_, _| {}).unwrap();
    sitting.act(FIRST, Action::PlaceAtRandom).unwrap();
    for cell in setup.rules().cells() {
        sitting.wait_until(|live| live.is_over() || live.awaits_a_person());
        let _over = sitting.act(FIRST, Action::Fire(cell));
    }
    let habits = |person: Person| home.store().habits(&person, Subs::NAME).unwrap();
    assert!(habits(person("Ada")).is_some());
    assert_eq!(habits(Person::visiting("Ada".parse().unwrap(), "a visitor".into())), None);
    home.store().forget(&"Ada".parse().unwrap()).unwrap();
    assert_eq!((habits(person("Ada")), home.scores()), (None, vec![]));
}

#[test]
fn a_win_over_a_robot_that_was_switched_off_is_assisted() {
    let home = Home::new();
    let places = vec![Place::person(person("Ada")), Place::robot("smart")];
    let slow = Seating::new(places, Seed(1), Duration::from_secs(3600));
    let sitting = home.lounge().open(Map::parse("1\n3\n\nPGP").unwrap(), slow, built_in_robots(), |_, _| {}).unwrap();
    sitting.take_back(Seat(1));
    play(&sitting, "R");
    assert!(home.scores()[0].won && home.scores()[0].assisted);
}

#[test]
fn a_rematch_gives_people_their_seats_back_and_keeps_the_robots() {
    let sitting = Home::new().open("1\n5\n1\nPSGSP", [ada(), vec![Place::robot("GREEDY")]].concat());
    sitting.hand_over(FIRST, "Smart").unwrap();
    let seating = sitting.look(|sight| sight.seating.clone());
    assert_eq!((seating.places[0].robot.as_deref(), seating.places[0].assisted), (Some("smart"), true));
    assert_eq!(seating.rematch(Seed(9)).places, [ada(), vec![Place::robot("greedy")]].concat());
}
