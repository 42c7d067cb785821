//! What is played again, and what never is.

use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_contest::{Contest, ContestError, Executor, Field, Request, SeriesResult};
use wardroom_core::{Seed, Source, Stop, Terms};

use crate::support::{Class, refusal, request, runner, zip};

const FOUR: [&str; 4] = ["ada", "bo", "cy", "di"];

#[test]
fn neither_the_order_of_results_nor_their_repetition_shows_in_any_report() {
    let class = Class::of(&[&FOUR[..], &["ed", "flo"]].concat());
    let (in_order, _) = class.finish("out", request(3), false);
    let (contest, stop) = (class.open("shuffled", request(3)).unwrap(), Stop::default());
    let executor = Executor::new(contest.settings(), contest.store(), Sandbox::On, &stop);
    let mut twice = [contest.unplayed().unwrap(), contest.unplayed().unwrap()].concat();
    Seed(1).rng().shuffle(&mut twice);
    let record = |fixture| contest.record(fixture, &executor.play(&contest.job(fixture).unwrap()).unwrap()).unwrap();
    assert_eq!(twice.iter().map(record).sum::<u64>(), 45);
    assert_eq!(contest.publish(false, &stop).unwrap(), in_order);
    assert!(class.files("shuffled/public") == class.files("out/public"));
}

#[test]
fn a_stopped_contest_resumes_to_the_same_standings_with_its_own_seed() {
    let class = Class::of(&[&FOUR[..], &["ed", "flo", "gus", "hal"]].concat());
    let (contest, stop, mut before) = (class.open("out", request(2)).unwrap(), Stop::default(), 0);
    let stopped = contest.play(&runner(1), Sandbox::On, &stop, |games| {
        before += games;
        stop.request();
    });
    assert!(matches!(stopped, Err(ContestError::Stopped)));
    drop(contest);
    let mut again = Request::new(Seed(99));
    again.games = Some(2);
    assert_eq!(class.finish("out", again, false), (class.finish("whole", request(2), false).0, 56 - before));
}

#[test]
fn a_late_changed_or_withdrawn_entry_costs_only_its_own_games() {
    let class = Class::of(&FOUR);
    let mut runs = 0;
    let mut games_to_match_a_fresh_contest = || {
        runs += 1;
        let (report, played) = class.finish("out", request(2), false);
        assert_eq!(report, class.finish(&format!("fresh{runs}"), request(2), false).0);
        played
    };
    assert_eq!(games_to_match_a_fresh_contest(), 12);
    class.write("entries/al/student.txt", "D TTP");
    assert_eq!(games_to_match_a_fresh_contest(), 8);
    class.write("entries/bo/student.txt", "C TTT");
    assert_eq!(games_to_match_a_fresh_contest(), 8);
    std::fs::remove_dir_all(class.path("entries/al")).unwrap();
    assert_eq!(games_to_match_a_fresh_contest(), 0);
    assert!(!class.path("out/feedback/al.txt").exists() && !class.path("out/public/entries/al.html").exists());
    class.write("entries/al.zip", zip(&[("student.txt", b"D TTP")]));
    class.write("entries/cy/__pycache__/student.pyc", "left by a run");
    assert_eq!(games_to_match_a_fresh_contest(), 0);
}

#[test]
fn a_contest_takes_entries_one_at_a_time_and_a_bad_upload_changes_nothing() {
    let (class, stop) = (Class::of(&FOUR[..3]), Stop::default());
    let open = |field: &Field| Contest::open(&class.path("site"), field.clone(), request(2)).unwrap();
    let mut field = Field::new(GameName::Galaxy, Terms::default()).unwrap();
    assert_eq!(open(&field).publish(false, &stop).unwrap().standings, []);
    let mut enter = |name: &str, zip: Vec<u8>| {
        let mut played = 0;
        field.add_zip(name, zip)?;
        open(&field).play(&runner(2), Sandbox::On, &stop, |games| played += games).map(|()| played)
    };
    let fleet = |ships: &str| zip(&[("student.txt", ships.as_bytes())]);
    for (name, ships, games) in [("cy", "D LL\n", 0), ("bo", "F", 2), ("ada", "D TT\n", 4), ("bo", "D LT\n", 4)] {
        assert_eq!(enter(name, fleet(ships)).unwrap(), games);
    }
    refusal(enter("bo", b"no zip".to_vec()), "damaged");
    assert_eq!(open(&field).report(false).unwrap().standings, class.finish("out", request(2), false).0.standings);
}

#[test]
fn more_games_keep_the_whole_series_and_only_the_first_game_scores() {
    let class = Class::of(&FOUR[..2]);
    let (one, _) = class.finish("out", request(1), false);
    assert_eq!(class.finish("out", request(100), false).1, 100);
    let (more, played) = class.finish("out", request(110), false);
    assert_eq!((more.games, played), (110, 10));
    for line in &more.standings {
        assert_eq!(line.wins + line.losses + line.draws, 110);
        assert_eq!(line.score, one.standings.iter().find(|first| first.name == line.name).unwrap().score);
    }
}

#[test]
fn other_settings_are_refused_and_named() {
    let class = Class::of(&FOUR[..2]);
    class.finish("out", request(1), false);
    let with = |change: fn(&mut Request)| {
        let mut request = request(1);
        change(&mut request);
        class.open("out", request)
    };
    refusal(with(|request| request.seed = Some(Seed(8))), "begun with --seed 7");
    refusal(with(|request| request.limits.call_ms = 5), "begun with --call-ms 1000");
    refusal(with(|request| request.terms = Some(Source::Named("swarm".into()))), "begun with the default");
    refusal(with(|request| request.limits.game_ms = Some(5)), "begun with no --game-ms");
    refusal(with(|request| request.games = Some(1_000_000_000)), "over the limit");
}

#[test]
fn one_folder_holds_one_contest_at_a_time() {
    let class = Class::of(&FOUR[..2]);
    let running = class.open("out", request(1)).unwrap();
    refusal(class.open("out", request(1)), "another contest is running");
    drop(running);
    let _resumed = class.open("out", request(1)).unwrap();
    refusal(class.open("out", request(1)), "another contest is running");
}

#[test]
fn somebody_elses_files_are_not_replaced() {
    let class = Class::of(&FOUR[..2]);
    class.write("site/public/index.html", "the course's page");
    refusal(class.open("site", request(1)), "has a public");
    class.write("other/results.sqlite", "these are not results, but are long enough to be taken for a header");
    refusal(class.open("other", request(1)), "not a contest's results");
    class.finish("out", request(1), false);
    class.write("out/public/CNAME", "contest.example.edu");
    class.finish("out", request(1), true);
    assert_eq!(class.read("out/public/CNAME"), "contest.example.edu");
}

#[test]
fn a_result_that_cannot_be_of_its_series_does_not_count() {
    let (class, stop) = (Class::of(&FOUR[..2]), Stop::default());
    let contest = class.open("out", request(2)).unwrap();
    let fixture = contest.unplayed().unwrap().remove(0);
    let executor = Executor::new(contest.settings(), contest.store(), Sandbox::On, &stop);
    let sound = serde_json::to_value(executor.play(&contest.job(&fixture).unwrap()).unwrap()).unwrap();
    for place in ["/tallies/0/wins", "/tallies/1/points", "/highlights/0/side", "/highlights/0/game"] {
        let mut forged = sound.clone();
        *forged.pointer_mut(place).unwrap() = i64::MAX.into();
        let forged: SeriesResult = serde_json::from_value(forged).unwrap();
        assert_eq!(contest.record(&fixture, &forged).unwrap(), 0, "{place}");
    }
    assert_eq!(contest.record(&fixture, &serde_json::from_value(sound).unwrap()).unwrap(), 2);
}
