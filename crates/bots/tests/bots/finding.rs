//! What a path means.

use std::os::unix::fs::{PermissionsExt, symlink};

use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{Failure, FaultKind, Seat, Seed};

use crate::interview::Interview;
use crate::support::{Fixture, acting, interview, said};

/// Speaks the protocol by itself, and says its first argument.
const SHELL_BOT: &str = r#"#!/bin/sh
while read -r line; do
    case $line in
        '{"hello"'*) echo '{"ready":{"protocol":1}}' ;;
        '{"act"'*) echo "{\"action\":\"${1:-ahoy}\"}" ;;
    esac
done
"#;

#[test]
fn a_script_is_run_by_its_first_line() {
    assert_eq!(said(&mut *Fixture::with("script", SHELL_BOT).player_at("script"), 0), "ahoy");
}

#[test]
fn a_manifest_names_an_installed_program_or_one_of_the_folder() {
    let fixture = Fixture::with("entry/play", SHELL_BOT);
    for command in [r#"["sh", "play", "aye"]"#, r#"["./play", "aye"]"#, r#"["play", "aye"]"#] {
        fixture.write("entry/bot.json", format!("\u{feff}{{\"command\": {command}}}\r\n"));
        assert_eq!(fixture.said(), "aye");
    }
}

#[test]
fn a_shell_scripts_pipelines_get_past_the_limit_on_processes() {
    let script = SHELL_BOT.replace("while", "for _ in $(seq 20); do echo | cat | cat >/dev/null; done\nwhile");
    assert_eq!(said(&mut *Fixture::with("script", script).player_at("script"), 0), "ahoy");
}

#[test]
fn an_executable_of_the_entry_runs() {
    let fixture = Fixture::with("entry/play", SHELL_BOT);
    std::fs::copy("/bin/sh", fixture.path("entry/own-shell")).unwrap();
    fixture.write("entry/bot.json", r#"{"command": ["./own-shell", "play"]}"#);
    assert_eq!(fixture.said(), "ahoy");
}

#[test]
fn a_damaged_executable_is_the_bots_fault() {
    let fixture = Fixture::with("junk", b"\x7fELF, but no more");
    std::fs::set_permissions(fixture.path("junk"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(interview(&mut *fixture.player_at("junk"), 0).faults[0].as_ref().unwrap().kind, FaultKind::Crash);
}

#[test]
fn a_missing_runtime_is_the_hosts_trouble() {
    let fixture = Fixture::with("entry/bot.json", r#"{"command": ["no-such-runtime"]}"#);
    let bot = Bot::find(fixture.path("entry")).unwrap();
    assert!(bot.check_runtime().unwrap_err().0.contains("no-such-runtime"));
    let mut player = bot.player::<Interview>(Limits::default(), Sandbox::Off, &Log::default());
    assert!(matches!(player.begin(Seat(0), Seed(0)), Err(Failure::Host(_))));
}

#[test]
fn what_is_no_bot_is_refused_with_the_cause() {
    let fixture = Fixture::with("rival.py", acting("return 'hi'"));
    for (file, contents, cause) in [
        ("empty/notes.txt", "", "no bot.py"),
        ("broken/bot.json", "{command", "not a bot's manifest"),
        ("typo/bot.json", r#"{"comand": ["x"]}"#, "unknown field"),
        ("blank/bot.json", r#"{"command": []}"#, "empty"),
        ("null/bot.json", r#"{"command": ["sh", "\u0000"]}"#, "null"),
        ("reaching/bot.json", r#"{"command": ["../rival.py"]}"#, "outside"),
        ("missing/bot.json", r#"{"command": ["./bot"]}"#, "no such file"),
    ] {
        fixture.write(file, contents);
        let mistake = Bot::find(fixture.path(file).parent().unwrap()).unwrap_err();
        assert!(mistake.cause.contains(cause) && mistake.file.is_some(), "{mistake}");
    }
    assert!(Bot::find(fixture.path("empty/notes.txt")).unwrap_err().cause.contains("neither"));
    symlink(fixture.path("rival.py"), fixture.path("empty/bot.py")).unwrap();
    assert!(Bot::find(fixture.path("empty")).unwrap_err().cause.contains("outside"));
    fixture.write("empty/student.py", "");
    assert!(Bot::find(fixture.path("empty")).unwrap_err().cause.contains("bot.py, student.py"));
}
