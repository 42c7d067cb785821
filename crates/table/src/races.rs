//! Races at the table, under every order in which shuttle can run the threads.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use shuttle::sync::mpsc;
use shuttle::thread;
use wardroom_core::{Failure, Fault, FaultKind, HostTrouble, Player, Referee, Seat, Seed};
use wardroom_inertia::{Action, Inertia, Map, View};

use crate::{Clock, Robot, Scheduler, Table};

const FIRST: Seat = Seat(0);
const SECOND: Seat = Seat(1);

/// Takes no time, and notes what it was asked to wait.
#[derive(Default)]
struct NoWait(Mutex<Vec<Duration>>);

impl Clock for NoWait {
    fn wait(&self, length: Duration, _: &dyn Fn() -> bool) {
        self.0.lock().unwrap().push(length);
    }
}

struct Scripted<F>(F);

impl<F: FnMut(&View) -> Result<Action, Failure> + Send> Player<Inertia> for Scripted<F> {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        self.0(view)
    }
}

fn robot(think: impl FnMut(&View) -> Result<Action, Failure> + Send + 'static) -> Robot<Inertia> {
    Robot::new(Box::new(Scripted(think)), Seed(0), Box::new(|| Duration::from_secs(7)))
}

/// Makes these moves, then passes.
fn playing(moves: &'static str) -> Robot<Inertia> {
    let mut moves = moves.split(' ');
    robot(move |_| Ok(moves.next().map_or(Action::Pass, action)))
}

fn action(written: &str) -> Action {
    written.parse().unwrap()
}

fn table_on(clock: Arc<NoWait>, lives: u32, rows: &[&str]) -> Arc<Table<Inertia>> {
    let map = Map::parse(&format!("{}\n{}\n{lives}\n{}", rows.len(), rows[0].len(), rows.join("\n"))).unwrap();
    let names = vec![String::new(); map.players()];
    Arc::new(Table::new(Referee::new(map, names, Seed(0)), clock, ()))
}

fn table(lives: u32, rows: &[&str]) -> Arc<Table<Inertia>> {
    table_on(Arc::default(), lives, rows)
}

/// Each player's column (`-` when out), gems and deaths, having checked that the record replays to them.
fn ending(table: Arc<Table<Inertia>>) -> String {
    let (state, replay) = table.with(|live, ()| (live.referee().state().clone(), live.referee().replay().clone()));
    Arc::into_inner(table).unwrap().close();
    assert_eq!(Referee::resume(replay, Seed(0)).unwrap().state(), &state);
    let players = state.figures().into_iter().map(|player| {
        let column = player.cell().map_or("-".into(), |cell| cell.col.to_string());
        format!("column {column}, gems {}, deaths {}", player.gems, player.deaths)
    });
    players.collect::<Vec<_>>().join("; ")
}

/// Everything that `race` can come to, over all orders of its threads.
fn every_result(race: impl Fn() -> String + Send + Sync + 'static) -> Vec<String> {
    results_under(race, |run| shuttle::check_dfs(run, None))
}

/// The same over many seeded orders, for a race that has too many to try them all.
fn sampled_results(race: impl Fn() -> String + Send + Sync + 'static) -> Vec<String> {
    results_under(race, |run| shuttle::check_random_with_seed(run, 1, 1500))
}

fn results_under(
    race: impl Fn() -> String + Send + Sync + 'static,
    explore: impl FnOnce(Box<dyn Fn() + Send + Sync>),
) -> Vec<String> {
    let results = Arc::new(Mutex::new(BTreeSet::new()));
    let seen = Arc::clone(&results);
    explore(Box::new(move || {
        let result = race();
        seen.lock().unwrap().insert(result);
    }));
    results.lock().unwrap().iter().cloned().collect()
}

fn both_move(table: Arc<Table<Inertia>>, first: &'static str, second: &'static str) -> String {
    let rival = Arc::clone(&table);
    // Refused if the other's move has ended the game.
    let racer = thread::spawn(move || drop(rival.act(SECOND, action(second))));
    let _ = table.act(FIRST, action(first));
    racer.join().unwrap();
    ending(table)
}

#[test]
fn of_two_who_slide_for_one_gem_exactly_one_takes_it() {
    let results = every_result(|| both_move(table(1, &["P.G.P", "S.G.S"]), "R", "L"));
    assert_eq!(
        results,
        [
            "column 0, gems 0, deaths 0; column 1, gems 1, deaths 0",
            "column 3, gems 1, deaths 0; column 4, gems 0, deaths 0"
        ]
    );
}

#[test]
fn two_who_slide_at_each_other_do_not_pass_through() {
    let results = every_result(|| both_move(table(1, &["P..P", "S.GS"]), "R", "L"));
    assert_eq!(
        results,
        [
            "column 0, gems 0, deaths 0; column 1, gems 0, deaths 0",
            "column 2, gems 0, deaths 0; column 3, gems 0, deaths 0"
        ]
    );
}

#[test]
fn two_who_die_at_once_are_both_out() {
    let results = every_result(|| both_move(table(1, &["P.M.P", "S.G.S"]), "R", "L"));
    assert_eq!(results, ["column -, gems 0, deaths 1; column -, gems 0, deaths 1"]);
}

#[test]
fn of_two_robots_that_race_for_the_last_gem_exactly_one_takes_it() {
    let results = sampled_results(|| {
        let table = table(1, &["P.G.P"]);
        table.hand_over([(FIRST, playing("R")), (SECOND, playing("L"))]).unwrap();
        table.wait_until(|live| live.is_over());
        ending(table)
    });
    assert_eq!(
        results,
        [
            "column 0, gems 0, deaths 0; column 1, gems 1, deaths 0",
            "column 3, gems 1, deaths 0; column 4, gems 0, deaths 0"
        ]
    );
}

#[test]
fn a_robot_makes_no_move_after_it_is_taken_back() {
    let results = sampled_results(|| {
        let table = table(1, &["PSSG"]);
        table.hand_over([(FIRST, playing("R R L"))]).unwrap();
        table.take_back(FIRST);
        let steps = table.with(|live, ()| live.steps());
        let shared = Arc::clone(&table.shared);
        ending(table);
        assert_eq!(shared.lock().live.steps(), steps, "the robot moved after it was taken back");
        steps.to_string()
    });
    assert_eq!(results[..3], ["0", "1", "2"], "the robot was stopped at every point");
}

#[test]
fn a_robot_that_was_replaced_does_not_move_for_its_successor() {
    let results = sampled_results(|| {
        let table = table(1, &["GSPSG"]);
        let (finish_thinking, thinking) = mpsc::channel::<()>();
        table
            .hand_over([(FIRST, robot(move |_| Ok(thinking.recv().map_or(Action::Resign, |()| action("L")))))])
            .unwrap();
        table.hand_over([(FIRST, playing("R R"))]).unwrap();
        let _ = finish_thinking.send(());
        table.wait_until(|live| live.steps() >= 2);
        ending(table)
    });
    assert_eq!(results, ["column 4, gems 1, deaths 0"]);
}

#[test]
fn a_persons_controls_are_off_while_a_robot_has_the_seat_and_nobody_waits_for_its_thinking() {
    let results = sampled_results(|| {
        let table = table(1, &["PS.P", "S.GS"]);
        let (finish_thinking, thinking) = mpsc::channel::<()>();
        table.hand_over([(FIRST, robot(move |_| Ok(thinking.recv().map_or(action("D"), |()| Action::Pass))))]).unwrap();
        assert!(table.act(FIRST, action("R")).is_err());
        table.act(SECOND, action("L")).unwrap();
        table.take_back(FIRST);
        table.act(FIRST, action("D")).unwrap();
        drop(finish_thinking);
        ending(table)
    });
    assert_eq!(results, ["column 0, gems 0, deaths 0; column 1, gems 0, deaths 0"]);
}

#[test]
fn a_robot_does_not_slide_into_a_mine_that_a_rival_has_just_uncovered() {
    let results = sampled_results(|| {
        // The second player shields the mine until it slides down.
        let table = table(2, &["P.PM", "SGS."]);
        let is_shielded = |view: &View| serde_json::to_value(view).unwrap()["players"][1]["row"] == 0;
        let mut is_done = false;
        let think = move |view: &View| {
            Ok(if is_shielded(view) && !std::mem::replace(&mut is_done, true) { action("R") } else { Action::Resign })
        };
        table.hand_over([(FIRST, robot(think))]).unwrap();
        table.act(SECOND, action("D")).unwrap();
        table.wait_until(|live| !live.awaits(FIRST));
        ending(table)
    });
    assert_eq!(results, ["column -, gems 0, deaths 0; column 2, gems 0, deaths 0"]);
}

#[test]
fn robots_alone_are_adjudicated_after_their_attempts_having_waited_before_each() {
    let results = sampled_results(|| {
        let clock = Arc::new(NoWait::default());
        let table = table_on(Arc::clone(&clock), 1, &["PGP"]);
        table.hand_over([(FIRST, playing("pass")), (SECOND, playing("pass"))]).unwrap();
        table.wait_until(|live| live.is_over());
        assert!(table.with(|live, ()| live.referee().outcome().unwrap().adjudicated));
        ending(table);
        format!("{:?}", clock.0.lock().unwrap())
    });
    assert_eq!(results, [format!("{:?}", [Duration::from_secs(7); 2 * 4 * 3])]);
}

#[test]
fn a_fault_forfeits_but_the_hosts_trouble_only_frees_the_seat() {
    let results = sampled_results(|| {
        let table = table(1, &["PGP"]);
        let crashing = robot(|_| Err(Fault::new(FaultKind::Crash, "boom").into()));
        table.hand_over([(FIRST, crashing), (SECOND, robot(|_| Err(HostTrouble("no Python".into()).into())))]).unwrap();
        table.wait_until(|live| live.failure(FIRST).is_some() && !live.has_robot(SECOND));
        ending(table)
    });
    assert_eq!(results, ["column -, gems 0, deaths 0; column 2, gems 0, deaths 0"]);
}

#[test]
fn a_robot_makes_no_move_while_the_table_is_paused() {
    let results = sampled_results(|| {
        let table = table(1, &["PSSG"]);
        table.hand_over([(FIRST, playing("R R R"))]).unwrap();
        table.pause();
        let steps = table.with(|live, ()| live.steps());
        thread::yield_now();
        assert_eq!(table.with(|live, ()| live.steps()), steps, "the robot moved during the pause");
        ending(table);
        steps.to_string()
    });
    assert_eq!(results[..3], ["0", "1", "2"], "the robot was paused at every point");
}

#[test]
fn a_robot_that_passed_is_asked_again_while_a_person_stands_still() {
    let results = sampled_results(|| {
        let table = table(1, &["P.GP"]);
        table.hand_over([(FIRST, playing("pass pass R"))]).unwrap();
        table.wait_until(|live| live.is_over());
        ending(table)
    });
    assert_eq!(results, ["column 2, gems 1, deaths 0; column 3, gems 0, deaths 0"]);
}

#[test]
fn taking_turns_a_robot_moves_once_after_each_move_of_a_person() {
    let results = sampled_results(|| {
        let table = table(1, &["PSSSG", "PSSSG"]);
        table.take_turns();
        table.hand_over([(SECOND, playing("R R R R"))]).unwrap();
        for _ in 0..2 {
            table.act(FIRST, action("R")).unwrap();
            table.wait_until(|live| !live.awaits_a_robot());
        }
        ending(table)
    });
    assert_eq!(results, ["column 2, gems 0, deaths 0; column 2, gems 0, deaths 0"]);
}

/// Runs each job on a new thread, without its wait.
struct Pool;

impl Scheduler for Pool {
    fn after(&self, _: Duration, job: Box<dyn FnOnce() + Send>) {
        thread::spawn(job);
    }
}

#[test]
fn a_scheduled_robot_comes_through_a_pause_and_stops_at_the_limit_on_steps() {
    let results = sampled_results(|| {
        let referee = Referee::new(Map::parse("1\n5\n\nPSSSG").unwrap(), vec![String::new()], Seed(0));
        let table = Arc::new(Table::<Inertia>::scheduled(referee, Arc::new(Pool), ()));
        table.limit_steps(3);
        table.hand_over([(FIRST, robot(|_| Ok(action("R"))))]).unwrap();
        table.pause();
        table.resume(Duration::ZERO);
        table.wait_until(|live| !live.awaits_a_robot());
        ending(table)
    });
    assert_eq!(results, ["column 3, gems 0, deaths 0"]);
}
