//! A real `nats-server` of one test's own, on a loopback port. The command line's tests and the benchmark share it.

#![allow(dead_code, reason = "each of its users needs a different part")]

use std::fs;
use std::io::{ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const HOW_TO_GET_IT: &str = "install it with `apt install nats-server` or `brew install nats-server`";
/// Far more than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Nats {
    process: Child,
    folder: tempfile::TempDir,
    pub(crate) port: u16,
}

/// Waits until `look` finds something.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Nats {
    /// A server with JetStream and this further configuration.
    pub(crate) fn start(more: &str) -> Option<Nats> {
        Nats::with_config(&format!("jetstream {{ store_dir: store }}\n{more}"))
    }

    /// Without `nats-server` the test is skipped with a notice, or fails where all tests are required.
    pub(crate) fn with_config(config: &str) -> Option<Nats> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("nats.conf"), config).unwrap();
        match launch(&folder, "-1") {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let required = std::env::var_os("WARDROOM_REQUIRE_ALL_TESTS").is_some();
                assert!(!required, "nats-server is missing: {HOW_TO_GET_IT}");
                // Written past the test harness, which hides what a passing test prints.
                let _ = writeln!(std::io::stderr(), "skipped a test that needs nats-server: {HOW_TO_GET_IT}");
                None
            }
            process => {
                let mut nats = Nats { process: process.unwrap(), folder, port: 0 };
                nats.await_port();
                Some(nats)
            }
        }
    }

    fn await_port(&mut self) {
        let ports = self.folder.path().join(format!("nats-server_{}.ports", self.process.id()));
        self.port = eventually("nats-server to listen", || {
            let log = || fs::read_to_string(self.folder.path().join("log")).unwrap();
            assert!(self.process.try_wait().unwrap().is_none(), "nats-server ended: {}", log());
            fs::read_to_string(&ports).ok()?.split("127.0.0.1:").nth(1)?.split_once('"')?.0.parse().ok()
        });
    }

    pub(crate) fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// As `kill -9` does.
    pub(crate) fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    pub(crate) fn restart(&mut self) {
        self.process = launch(&self.folder, &self.port.to_string()).unwrap();
        self.await_port();
    }

    pub(crate) fn wipe(&self) {
        fs::remove_dir_all(self.folder.path().join("store")).unwrap();
    }

    /// The names of the streams that it has on disk.
    pub(crate) fn streams(&self) -> Vec<String> {
        let streams = fs::read_dir(self.folder.path().join("store/jetstream/$G/streams")).into_iter().flatten();
        streams.map(|stream| stream.unwrap().file_name().to_string_lossy().into_owned()).collect()
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        self.kill();
    }
}

fn launch(folder: &tempfile::TempDir, port: &str) -> std::io::Result<Child> {
    // Debian puts it where only root's PATH looks.
    let program = ["/usr/sbin/nats-server"].into_iter().find(|path| fs::exists(path).unwrap_or(false));
    Command::new(program.unwrap_or("nats-server"))
        .args(["-c", "nats.conf", "-a", "127.0.0.1", "-p", port, "--ports_file_dir", "."])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stderr(fs::File::create(folder.path().join("log"))?)
        .spawn()
}
