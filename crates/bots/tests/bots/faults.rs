//! Each way of failing is its own fault, with its own message.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

use wardroom_bots::{Bot, Sandbox};
use wardroom_core::FaultKind::{self, Crash, Illegal, Limit, Protocol, Timeout};

use crate::support::{Fixture, interview, said};

#[track_caller]
fn assert_fault(fixture: &Fixture, kind: FaultKind, words: &[&str]) {
    let fault = fixture.fault();
    let text = format!("{}\n{}", fault.message, fault.detail);
    assert!(fault.kind == kind && words.iter().all(|word| text.contains(word)), "{fault}\n{}", fault.detail);
}

fn shell(script: &str) -> Fixture {
    let fixture = Fixture::with("entry/bot.json", r#"{"command": ["sh", "play"]}"#);
    fixture.write("entry/play", script);
    fixture
}

#[test]
fn an_exception_comes_with_the_authors_lines_and_none_of_the_kits() {
    let fault = Fixture::acting("x = 0\nreturn 1 / x").fault();
    assert_eq!((fault.kind, fault.message.as_str()), (Crash, "ZeroDivisionError: division by zero"));
    assert!(fault.detail.contains("File \"bot.py\", line 4, in act\n    return 1 / x"), "{}", fault.detail);
    assert_eq!(fault.detail.matches("File").count(), 1, "{}", fault.detail);
}

#[test]
fn a_typo_an_exit_and_a_sudden_end_are_crashes() {
    assert_fault(&Fixture::with("entry/bot.py", "\ndef act(:"), Crash, &["SyntaxError", "line 2"]);
    assert_fault(&Fixture::acting("sys.exit()"), Crash, &["exit", "line 3"]);
    assert_fault(&Fixture::acting("quit()"), Crash, &["it called exit"]);
    assert_fault(&Fixture::acting("print('bye')\nos._exit(7)"), Crash, &["status: 7", "bye"]);
    assert_fault(&Fixture::acting("return act(view)"), Crash, &["RecursionError"]);
    assert_fault(&shell("sleep 600 & exit 3"), Crash, &["status: 3"]);
}

#[test]
fn computing_sleeping_and_leaving_the_work_to_a_child_all_run_out_of_time() {
    for body in ["while True: pass", "time.sleep(600)", "os.system('while :; do :; done')", "while True: print(1)"] {
        let mut fixture = Fixture::acting(body);
        fixture.limits.call_ms = 100;
        assert_fault(&fixture, Timeout, &["100 ms to answer"]);
    }
}

#[test]
fn a_late_bot_is_shown_where_it_was() {
    let mut fixture = Fixture::acting("try: time.sleep(600)\nexcept BaseException: return 'swallowed'");
    fixture.limits.call_ms = 50;
    assert_fault(&fixture, Timeout, &["line 3"]);
}

#[test]
fn starting_has_a_limit_of_its_own() {
    let mut fixture = Fixture::with("entry/bot.py", "import time\ntime.sleep(0.3)\ndef act(view): return 'up'");
    fixture.limits.call_ms = 100;
    assert_eq!(fixture.said(), "up");
    fixture.limits.start_ms = 100;
    fixture.write("entry/bot.py", "import time\ntime.sleep(600)");
    assert_fault(&fixture, Timeout, &["to start"]);
}

#[test]
fn the_slowest_call_is_noted() {
    let fixture =
        Fixture::acting("end = time.process_time() + 0.03\nwhile time.process_time() < end: pass\nreturn 'done'");
    fixture.said();
    assert!(fixture.log.slowest_call() >= Duration::from_millis(25), "{:?}", fixture.log.slowest_call());
}

#[test]
fn an_action_that_the_rules_refuse_or_the_game_lacks_is_illegal() {
    assert_fault(&Fixture::acting("return ''"), Illegal, &["say something"]);
    assert_fault(&Fixture::acting("return 7"), Illegal, &["`7` is not an action"]);
}

#[test]
fn what_is_no_message_breaks_the_protocol() {
    assert_fault(&shell("echo Hello there"), Protocol, &["Hello there", "standard error"]);
    assert_fault(&shell(r#"echo '{"ready":{"protocol":2}}'"#), Protocol, &["protocol 2"]);
    assert_fault(&shell(r#"echo '{"action":"early"}'"#), Protocol, &["`ready`"]);
    assert_fault(&shell("exec cat /dev/zero"), Protocol, &["1 MiB"]);
}

#[test]
fn memory_and_files_have_limits() {
    assert_fault(&Fixture::acting("bytearray(1200 << 20)"), Limit, &["MemoryError", "line 3"]);
    let mut fixture = Fixture::acting("global hoard\nhoard = None\nwhile True: hoard = [hoard]");
    (fixture.limits.memory_mib, fixture.limits.call_ms) = (32, 20_000);
    assert_fault(&fixture, Limit, &["emory"]);
    assert_fault(&Fixture::acting("open('big', 'wb').truncate(17 << 20)"), Limit, &["too large"]);
    let mut fixture = Fixture::acting("for name in 'abc': open(name, 'wb').truncate(8 << 20)\ntime.sleep(600)");
    fixture.limits.call_ms = 20_000;
    assert_fault(&fixture, Limit, &["16 MiB"]);
}

#[test]
fn the_memory_of_all_its_processes_counts_together() {
    let mut fixture = Fixture::acting("os.fork()\nhoard = b'x' * (40 << 20)\ntime.sleep(600)");
    (fixture.limits.memory_mib, fixture.limits.call_ms) = (64, 20_000);
    assert_fault(&fixture, Limit, &["64 MiB"]);
}

#[test]
fn a_bot_starts_afresh_after_any_fault() {
    for failure in ["1 / 0", "''"] {
        let body =
            format!("act.calls = getattr(act, 'calls', 0) + 1\nreturn {failure} if act.calls == 3 else str(act.calls)");
        let fixture = Fixture::acting(&body);
        let mut player = fixture.player();
        assert_eq!(said(&mut *player, 0), "1");
        assert!(interview(&mut *player, 1).faults[0].is_some());
        assert_eq!(said(&mut *player, 2), "1");
    }
}

#[test]
fn waiting_for_a_busy_processor_is_not_charged() {
    let one_core = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])";
    let busy_for = |seconds| format!("end = time.monotonic() + {seconds}\nwhile time.monotonic() < end: pass\n");
    // The bot takes longer than its limit by the clock, but shares a core with hogs that get nearly all of it.
    let mut fixture = Fixture::acting(&format!(
        "if view['said']: return 'bye'\n{one_core}\nos.nice(10)\n{}return 'done'",
        busy_for(0.6)
    ));
    fixture.limits.call_ms = 300;
    // Linux may share a core among sessions first, whatever their niceness, so each hog has its own.
    let hog = format!("import os, time\nos.setsid()\n{one_core}\nprint(flush=True)\n{}", busy_for(60.0));
    let start_hog = |()| {
        let mut hog = Command::new("python3").args(["-c", &hog]).stdout(Stdio::piped()).spawn().unwrap();
        hog.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        hog
    };
    let hogs = [(); 5].map(start_hog);
    // Outside the sandbox, where the bot may choose its core.
    let mut player = Bot::find(fixture.path("entry")).unwrap().player(fixture.limits, Sandbox::Off, &fixture.log);
    let faults = interview(&mut *player, 0).faults;
    for mut hog in hogs {
        hog.kill().and_then(|()| hog.wait()).unwrap();
    }
    assert_eq!(faults, [None]);
}

#[test]
fn a_game_has_a_limit_of_its_own_which_starts_again_with_each() {
    let mut fixture =
        Fixture::acting("end = time.process_time() + 0.1\nwhile time.process_time() < end: pass\nreturn 'done'");
    fixture.limits.game_ms = Some(500);
    let mut player = fixture.player();
    (0..3).for_each(|game| drop(said(&mut *player, game)));
    assert!(fixture.log.time_used() >= Duration::from_millis(550), "{:?}", fixture.log.time_used());
    assert!((190..500).contains(&fixture.log.slowest_game().as_millis()), "{:?}", fixture.log.slowest_game());
    fixture.limits.game_ms = Some(150);
    assert_fault(&fixture, Timeout, &["150 ms in one game"]);
}

#[test]
fn a_script_from_windows_and_a_bot_that_never_flushes_are_told_so() {
    assert_fault(&shell("while read line; do\r\n  echo\r\ndone\r\n"), Crash, &["CRLF"]);
    let mut fixture = Fixture::with("entry/bot.json", r#"{"command": ["python3", "main.py"]}"#);
    fixture.write("entry/main.py", "import sys\nfor line in sys.stdin: print('{\"ready\": {\"protocol\": 1}}')");
    fixture.limits.start_ms = 300;
    assert_fault(&fixture, Timeout, &["flush"]);
}

#[test]
fn warnings_cost_nothing_but_cannot_put_off_an_answer_for_ever() {
    let fixture = shell(r#"exec yes '{"warning":"mind"}'"#);
    assert_fault(&fixture, Protocol, &["warnings"]);
    assert_eq!(fixture.log.warnings(), ["mind"]);
}
