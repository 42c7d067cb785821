//! Series that start from a fork server are as fresh as any others.

use wardroom_bots::{Bot, ForkServers, Sandbox};
use wardroom_core::{FaultKind, Player};

use crate::interview::Interview;
use crate::support::{Fixture, has_sandbox, interview, said};

fn player(fixture: &Fixture, servers: &ForkServers) -> Box<dyn Player<Interview>> {
    Bot::find(fixture.path("entry")).unwrap().forked_from(servers).player(fixture.limits, Sandbox::On, &fixture.log)
}

/// What the bot first says in each of three series.
fn three_series(fixture: &Fixture) -> [String; 3] {
    let servers = ForkServers::default();
    [(); 3].map(|()| said(&mut *player(fixture, &servers), 0))
}

#[test]
fn one_server_gives_each_series_the_same_start_down_to_its_addresses() {
    if !has_sandbox() {
        return;
    }
    let fixture = Fixture::acting(
        "os.calls = getattr(os, 'calls', 0) + 1
things = [make(size) for size in range(2, 600, 7) for make in (bytes, lambda n: [0] * n, lambda _: object())]
return repr((os.getppid(), os.calls, random.random(), hash(tuple(map(id, things)))))",
    );
    let [first, second, third] = three_series(&fixture);
    assert_eq!([&first, &first], [&second, &third]);
    assert!(!first.starts_with(&format!("({},", std::process::id())), "it was not forked");
}

#[test]
fn a_series_that_leaves_a_file_or_a_process_behind_takes_its_server_with_it() {
    if !has_sandbox() {
        return;
    }
    for deed in ["open('notes', 'w')", "os.remove('bot.py')", "os.fork() or time.sleep(60)"] {
        let fixture = Fixture::acting(&format!(
            "if view['said']: return 'bye'\nassert os.listdir() == ['bot.py']\n{deed}\nreturn str(os.getppid())"
        ));
        let [first, second, third] = three_series(&fixture);
        assert!(first != second && second != third, "{deed}");
    }
}

#[test]
fn a_fork_has_the_faults_and_the_limits_of_any_process() {
    if !has_sandbox() {
        return;
    }
    for (body, kind, words) in [
        ("print('bye')\nos._exit(7)", FaultKind::Crash, "status: 7)\nbye"),
        ("time.sleep(600)", FaultKind::Timeout, "line 3"),
        ("bytearray(1200 << 20)", FaultKind::Limit, "MemoryError"),
        ("open('../in-use')", FaultKind::Crash, "PermissionError"),
    ] {
        let (mut fixture, servers) = (Fixture::acting(body), ForkServers::default());
        fixture.limits.call_ms = 200;
        let fault = interview(&mut *player(&fixture, &servers), 0).faults.remove(0).unwrap();
        assert!(fault.kind == kind && format!("{}\n{}", fault.message, fault.detail).contains(words), "{fault:?}");
    }
}

#[test]
fn a_server_that_died_while_it_waited_is_replaced() {
    if !has_sandbox() {
        return;
    }
    let (fixture, servers) = (Fixture::acting("return str(os.getppid())"), ForkServers::default());
    let server = said(&mut *player(&fixture, &servers), 0);
    assert_ne!(server, std::process::id().to_string(), "it was not forked");
    assert!(std::process::Command::new("sh").args(["-c", &format!("kill -9 {server}")]).status().unwrap().success());
    assert_ne!(said(&mut *player(&fixture, &servers), 0), server);
}

#[test]
fn a_server_imports_the_standard_modules_ahead_but_never_a_file_of_the_bots() {
    if !has_sandbox() {
        return;
    }
    let bot = "import sys
early = [name for name in ('fractions', 'helper', 'this') if name in sys.modules]
import fractions, helper, this
def act(view): return ' '.join(early)";
    let fixture = Fixture::with("entry/bot.py", bot);
    fixture.write("entry/helper.py", "");
    assert_eq!(three_series(&fixture), ["fractions"; 3]);
}

#[test]
fn a_bots_own_file_hides_a_standard_module_in_a_fork_too() {
    if !has_sandbox() {
        return;
    }
    let fixture = Fixture::with("entry/bot.py", "import statistics\ndef act(view): return statistics.WHOSE");
    fixture.write("entry/statistics.py", "WHOSE = 'mine'");
    assert_eq!(three_series(&fixture), ["mine"; 3]);
}

#[test]
fn a_folder_that_the_bot_puts_on_the_path_hides_a_standard_module_in_a_fork_too() {
    if !has_sandbox() {
        return;
    }
    let bot = "import os, sys
sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'lib'))
import statistics
def act(view): return statistics.WHOSE";
    let fixture = Fixture::with("entry/bot.py", bot);
    fixture.write("entry/lib/statistics.py", "WHOSE = 'mine'");
    assert_eq!(three_series(&fixture), ["mine"; 3]);
}

#[test]
fn a_data_file_named_like_a_standard_module_changes_nothing_in_a_fork() {
    if !has_sandbox() {
        return;
    }
    let bot = "import decimal, numbers\ndef act(view): return str(isinstance(decimal.Decimal(1), numbers.Number))";
    let fixture = Fixture::with("entry/bot.py", bot);
    fixture.write("entry/numbers.txt", "1 2 3");
    assert_eq!(three_series(&fixture), ["True"; 3]);
}
