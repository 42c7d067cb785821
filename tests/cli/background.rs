//! A command that runs while a test goes on.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::TestFolder;

/// A command in the background, which is killed when dropped. Its output is in `NAME.out` and `NAME.err`.
pub(crate) struct Background<'a> {
    process: Child,
    folder: &'a TestFolder,
    name: &'a str,
}

impl<'a> Background<'a> {
    pub(crate) fn start(folder: &'a TestFolder, name: &'a str, command: &mut Command) -> Background<'a> {
        let file = |ending| File::create(folder.path(format!("{name}.{ending}"))).unwrap();
        // What a killed process leaves in the temporary folder then goes with the folder.
        let command = command.env("TMPDIR", folder.path("")).stdin(Stdio::null());
        Background { process: command.stdout(file("out")).stderr(file("err")).spawn().unwrap(), folder, name }
    }

    pub(crate) fn notices(&self) -> String {
        self.folder.read(&format!("{}.err", self.name))
    }

    #[track_caller]
    pub(crate) fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        loop {
            let has_ended = self.process.try_wait().unwrap().is_some();
            if holds(self) {
                return;
            }
            assert!(!has_ended && began.elapsed().as_secs() < 120, "gave up on {}: {}", self.name, self.notices());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub(crate) fn says(&mut self, words: &str) {
        self.until(|it| it.notices().contains(words));
    }

    /// Waits for its exit code.
    #[track_caller]
    pub(crate) fn end(&mut self) -> Option<i32> {
        self.until(|it| it.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().code()
    }

    #[track_caller]
    pub(crate) fn json(mut self) -> Value {
        assert_eq!(self.end(), Some(0), "{}", self.notices());
        serde_json::from_str(&self.folder.read(&format!("{}.out", self.name))).unwrap()
    }

    #[cfg(unix)]
    pub(crate) fn ctrl_c(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -INT {}", self.process.id())]).status().unwrap().success()
        );
    }
}

impl Drop for Background<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
