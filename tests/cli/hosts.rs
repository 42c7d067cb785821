//! Machines as labs and clusters set them up. Their trouble is no bot's fault.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use crate::background::Background;
use crate::support::{PROGRAM, TestFolder, installed};

const RESIGNS: &str = "def act(view): return 'resign'";
const MATCH: &str = "match subs bot random --games 1 --json";

#[track_caller]
fn faults(command: &mut Command) -> serde_json::Value {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    serde_json::from_slice::<serde_json::Value>(&done.stdout).unwrap()["players"][0]["first_fault"].take()
}

#[track_caller]
fn assert_trouble(done: Output, words: &str) {
    let message = String::from_utf8_lossy(&done.stderr);
    assert!(!done.status.success() && done.stdout.is_empty() && message.contains(words), "{done:?}");
}

/// Installs a script as the program `name`, and returns the `PATH` that finds it.
fn install(folder: &TestFolder, name: &str, script: &str) -> String {
    let file = format!("module/bin/{name}");
    folder.write(&file, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(folder.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    format!("{}:{}", folder.path("module/bin").display(), std::env::var("PATH").unwrap())
}

#[test]
fn a_runtime_gets_the_libraries_of_its_module_and_without_them_nobody_is_blamed() {
    let folder = TestFolder::new();
    folder.write("libraries/libspeak.so.1", "echo '{\"ready\":{\"protocol\":1}}'; echo '{\"action\":\"resign\"}'");
    let path = install(
        &folder,
        "speak",
        "test -r \"$LD_LIBRARY_PATH/libspeak.so.1\" || exit 127; . \"$LD_LIBRARY_PATH/libspeak.so.1\"",
    );
    folder.write("bot/bot.json", r#"{"command": ["speak"]}"#);
    assert!(
        faults(folder.command(MATCH).env("PATH", &path).env("LD_LIBRARY_PATH", folder.path("libraries"))).is_null()
    );
    assert_trouble(folder.command(MATCH).env("PATH", &path).output().unwrap(), "known to be good");
}

#[test]
fn a_temporary_folder_that_cannot_be_used_is_named() {
    let folder = TestFolder::new();
    folder.write("bot/bot.py", RESIGNS);
    assert_trouble(folder.command(MATCH).env("TMPDIR", folder.path("gone")).output().unwrap(), "TMPDIR");
}

#[test]
fn packages_without_pyc_files_are_compiled_before_a_bot_is_timed() {
    let folder = TestFolder::new();
    assert!(folder.launch("python3").args(["-m", "venv", "--without-pip", "venv"]).status().unwrap().success());
    let packages = fs::read_dir(folder.path("venv/lib")).unwrap().next().unwrap().unwrap().path().join("site-packages");
    for (package, source) in [("learner", "import algebra"), ("algebra", ""), ("unused", "")] {
        folder.write(&format!("{}/{package}/__init__.py", packages.display()), source);
    }
    folder.write("bot/bot.py", format!("import learner\n{RESIGNS}"));
    assert!(faults(folder.command(MATCH).env("WARDROOM_PYTHON", folder.path("venv/bin/python"))).is_null());
    let is_compiled = |package: &str| packages.join(package).join("__pycache__").exists();
    assert_eq!(["learner", "algebra", "unused"].map(is_compiled), [true, true, false]);
}

#[test]
fn java_logs_draws_a_uuid_and_collects_its_garbage_within_the_limit() {
    if !installed("javac", "install a JDK") {
        return;
    }
    let folder = TestFolder::new();
    folder.write("bot/bot.json", r#"{"command": ["java", "Bot"]}"#);
    let source = r#"public class Bot {
        static Object garbage;
        public static void main(String[] arguments) throws Exception {
            java.util.logging.Logger.getGlobal().fine(java.util.UUID.randomUUID().toString());
            for (int i = 0; i < 600; i++) garbage = new byte[1 << 20];
            System.out.println("{\"ready\":{\"protocol\":1}}\n{\"action\":\"resign\"}");
        }
    }"#;
    folder.write("bot/Bot.java", source);
    assert!(folder.launch("javac").arg("bot/Bot.java").status().unwrap().success());
    assert_eq!(faults(&mut folder.command(&format!("{MATCH} --memory-mib 256"))), serde_json::Value::Null);
}

#[test]
fn ctrl_c_does_not_wait_for_a_bots_answer() {
    let folder = TestFolder::new();
    folder.write("bot/bot.py", "import time\ndef act(view):\n    open('asked', 'w')\n    time.sleep(3000)");
    let mut playing = Background::start(&folder, "match", &mut folder.command(&format!("{MATCH} --call-ms 3600000")));
    playing
        .until(|_| fs::read_dir(folder.path("")).unwrap().any(|it| it.unwrap().path().join("scratch/asked").exists()));
    playing.ctrl_c();
    assert_eq!(playing.end(), Some(130));
    assert!(playing.notices().contains("0 games played"), "{}", playing.notices());
}

#[test]
fn more_threads_than_a_cap_on_memory_allows_give_the_same_result() {
    let (folder, arguments) = (TestFolder::new(), "match subs random random --games 300 --seed 1 --json --threads");
    let capped = format!("ulimit -v 600000; exec '{PROGRAM}' {arguments} 1024");
    let done = folder.launch("sh").args(["-c", &capped]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&done.stdout), folder.text(&format!("{arguments} 1")), "{done:?}");
}
