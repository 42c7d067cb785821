//! A scratch folder to run the program in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_wardroom");

/// An empty working folder, with a data folder of its own inside.
pub(crate) struct TestFolder(tempfile::TempDir);

impl TestFolder {
    pub(crate) fn new() -> TestFolder {
        TestFolder(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, ready to run here.
    pub(crate) fn launch(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("WARDROOM_HOME", self.path("home")).env("NO_COLOR", "1");
        command
    }

    /// Wardroom with these arguments, which are split at spaces except inside single quotes.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.launch(PROGRAM);
        for (index, part) in arguments.split('\'').enumerate() {
            if index % 2 == 0 {
                command.args(part.split_whitespace())
            } else {
                command.arg(part)
            };
        }
        command
    }

    pub(crate) fn run_typing(&self, arguments: &str, typed: &str) -> Output {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The program may well end before it has read everything.
            scope.spawn(move || drop(keyboard.write_all(typed.as_bytes())));
            child.wait_with_output().unwrap()
        })
    }

    /// What a command that succeeds prints, given this on standard input.
    #[track_caller]
    pub(crate) fn typing(&self, arguments: &str, typed: &str) -> String {
        let done = self.run_typing(arguments, typed);
        assert!(done.status.success(), "`{arguments}` failed: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap()
    }

    /// What a command that succeeds prints.
    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        self.typing(arguments, "")
    }

    /// The one value that a command prints with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a command is refused, without a panic, by a message that has all these words.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, naming: &[&str]) {
        let done = self.run_typing(arguments, "");
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(matches!(done.status.code(), Some(1 | 2)), "`{arguments}` ended with {}: {message}", done.status);
        for words in naming {
            assert!(message.contains(words), "`{arguments}` does not say {words:?}: {message}");
        }
    }
}

/// Whether a test that needs `program` can run. Without it the test is skipped with a notice, or fails in CI.
pub(crate) fn installed(program: &str, how_to_get_it: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("WARDROOM_REQUIRE_ALL_TESTS").is_none(), "{program} is missing: {how_to_get_it}");
        // Written past the test harness, which hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped a test that needs {program}: {how_to_get_it}");
    }
    found
}
