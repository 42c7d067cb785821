//! Running the built program as a user would, in a folder of its own.

use std::fs;
use std::process::Command;

use serde_json::Value;

pub(crate) struct Program(tempfile::TempDir);

impl Program {
    pub(crate) fn new() -> Program {
        Program(tempfile::tempdir().unwrap())
    }

    /// Writes a file for the program to read.
    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The JSON report of a command, whose words are split at spaces.
    pub(crate) fn report(&self, command: &str) -> Value {
        let mut program = Command::new(env!("CARGO_BIN_EXE_wardroom"));
        let done = program.current_dir(self.0.path()).args(command.split(' ')).arg("--json").output().unwrap();
        assert!(done.status.success(), "{command}: {}", String::from_utf8_lossy(&done.stderr));
        serde_json::from_slice(&done.stdout).unwrap()
    }
}
