//! What is saved, scored and resumed.

use std::sync::mpsc;

use super::*;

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
    let lobby = home.lobby();
    let mut saved: Vec<_> = saved
        .map(|stored| lobby.resume::<Inertia>(&stored, built_in_robots(), |_, _| ()).unwrap().replay().steps)
        .collect();
    saved.sort_by_key(Vec::len);
    assert_eq!(saved, [other.replay().steps, one.replay().steps]);
}

#[test]
fn a_robots_help_marks_the_game_as_assisted() {
    let home = Home::new();
    let session = home.open(CORRIDOR, ada());
    assert!(session.hand_over(FIRST, "nobody").is_err());
    session.hand_over(FIRST, "greedy").unwrap();
    session.wait_until(|live| live.is_over() || live.awaits_a_person());
    assert!(home.scores()[0].won && home.scores()[0].assisted);
}

#[test]
fn nobody_moves_until_the_guest_has_come() {
    let home = Home::new();
    let session = home.open("1\n5\n\nPSGSP", vec![Place::person(person("Ada")), Place::open()]);
    assert!(session.act(FIRST, "R".parse().unwrap()).is_err());
    assert_eq!([person("Bo"), person("Cy")].map(|guest| session.admit(guest).unwrap()), [Some(Seat(1)), None]);
    play(&session, "R R");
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
    let (lobby, (tell, heard)) = (home.lobby(), mpsc::channel());
    assert!(lobby.store().is_err());
    let map = Map::parse(CORRIDOR).unwrap();
    let session = lobby.open::<Inertia>(map, seating(ada()), built_in_robots(), move |state, change| {
        tell.send((change == Change::Step).then(|| state.live.steps())).unwrap();
    });
    play(&session.unwrap(), "R R R R");
    assert_eq!(heard.iter().flatten().collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn habits_are_learnt_for_one_person_and_can_be_forgotten() {
    let home = Home::new();
    let setup = Setup::new(RuleSet::Domination.into(), [None; 2]).unwrap();
    let places = vec![Place::person(person("Ada")), Place::robot("sweep")];
    let session = home.lobby().open::<Subs>(setup, seating(places), built_in_robots(), |_, _| {}).unwrap();
    session.act(FIRST, Action::PlaceAtRandom).unwrap();
    for cell in setup.rules().cells() {
        session.wait_until(|live| live.is_over() || live.awaits_a_person());
        let _over = session.act(FIRST, Action::Fire(cell));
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
    let session = home.lobby().open(Map::parse("1\n3\n\nPGP").unwrap(), slow, built_in_robots(), |_, _| {}).unwrap();
    session.take_back(Seat(1));
    play(&session, "R");
    assert!(home.scores()[0].won && home.scores()[0].assisted);
}

#[test]
fn a_rematch_gives_people_their_seats_back_and_keeps_the_robots() {
    let session = Home::new().open("1\n5\n1\nPSGSP", [ada(), vec![Place::robot("GREEDY")]].concat());
    session.hand_over(FIRST, "Smart").unwrap();
    let seating = session.look(|state| state.seating.clone());
    assert_eq!((seating.places[0].robot.as_deref(), seating.places[0].assisted), (Some("smart"), true));
    assert_eq!(seating.rematch(Seed(9)).places, [ada(), vec![Place::robot("greedy")]].concat());
}

#[test]
fn a_game_that_ends_while_the_database_is_failing_is_scored_once_it_works_again() {
    let home = Home::new();
    let session = home.open(CORRIDOR, ada());
    let database = rusqlite::Connection::open(home.0.path().join("wardroom.db")).unwrap();
    database.execute_batch("CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(FAIL, 'full'); END").unwrap();
    play(&session, "R R R R");
    assert!(!session.look(|state| state.is_saved()) && home.scores().is_empty());
    database.execute_batch("DROP TRIGGER full").unwrap();
    session.save_again();
    session.save_again();
    assert!(session.look(|state| state.is_saved()) && home.scores().len() == 1);
}

#[test]
fn a_saved_game_finds_its_bot_from_another_folder() {
    let (home, (tell, asked)) = (Home::new(), mpsc::channel());
    let robots: Robots<Inertia> = std::sync::Arc::new(move |name| {
        tell.send(name.to_owned()).unwrap();
        built_in_robots()("random")
    });
    // Tests run in their crate's folder, so this path leads to a file.
    let places = [ada(), vec![Place::robot("Cargo.toml")]].concat();
    let slow = Seating::new(places, Seed(1), Duration::from_secs(3600));
    play(&home.lobby().open(Map::parse("1\n5\n\nPSGSP").unwrap(), slow, robots.clone(), |_, _| {}).unwrap(), "R");
    let stored = home.store().game(home.store().saved_games().unwrap()[0].id).unwrap().unwrap();
    let resumed = home.lobby().resume(&stored, robots, |_, _| {}).unwrap();
    assert!(std::path::Path::new(&asked.try_iter().last().unwrap()).is_absolute());
    assert_eq!(resumed.replay().players, ["Ada", "Cargo.toml"]);
}

#[test]
fn a_resignation_sets_no_record_and_a_friend_is_not_the_computer() {
    let home = Home::new();
    for rival in [Place::person(person("hard")), Place::robot("hard")] {
        let places = [vec![rival], ada()].concat();
        let session = home.lobby().open::<Subs>(subs(RuleSet::Classic), seating(places), built_in_robots(), |_, _| {});
        session.unwrap().act(Seat(1), Action::Resign).unwrap();
    }
    let bests = home.store().bests(ScoreFilter::default()).unwrap();
    let bests: Vec<_> = bests.iter().map(|best| (best.opponent.as_str(), best.wins, best.fewest_turns)).collect();
    assert_eq!(bests, [("Ada", 1, None), ("hard", 0, None), ("hard (person)", 0, None)]);
}

#[test]
fn a_map_is_known_by_its_content() {
    let home = Home::new();
    let bundled = wardroom_inertia::Bundled::named("first-slide").unwrap().map();
    for map in [bundled.named("mine"), Map::parse(CORRIDOR).unwrap().named("first-slide")] {
        play(&home.lobby().open(map, seating(ada()), built_in_robots(), |_, _| {}).unwrap(), "resign");
    }
    assert_eq!(
        home.scores().into_iter().map(|score| score.variant).collect::<Vec<_>>(),
        ["first-slide (file)", "first-slide"]
    );
}

#[test]
fn the_records_after_a_game_hold_that_game_however_it_ranks() {
    let home = Home::new();
    for name in ["Bo", "Cy", "Di"] {
        play(&home.open(CORRIDOR, vec![Place::person(person(name))]), "R R R R");
    }
    let session = home.open(CORRIDOR, ada());
    play(&session, "R L R R R R");
    assert_eq!(
        session.records(2).unwrap().bests.into_iter().map(|best| best.name).collect::<Vec<_>>(),
        ["Bo", "Cy", "Ada"]
    );
}

#[test]
fn a_daily_puzzle_of_a_date_to_come_is_kept_but_not_scored() {
    let home = Home::new();
    for date in ["9999-12-31", "2020-01-01"] {
        let map = date.parse::<wardroom_inertia::Daily>().unwrap().map();
        let session = home.lobby().open(map, seating(ada()), built_in_robots(), |_, _| {}).unwrap();
        play(&session, "resign");
        assert!(session.look(|state| state.is_saved()));
    }
    assert_eq!(home.scores().into_iter().map(|score| score.variant).collect::<Vec<_>>(), ["daily-2020-01-01"]);
}
