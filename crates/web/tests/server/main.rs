//! The server on a loopback port of its own, used as browsers use it.

mod client;
mod guards;
mod shipyard;
mod tables;

use std::net::SocketAddr;
use std::path::Path;
use std::thread::JoinHandle;

use serde_json::{Value, json};
use wardroom_core::Stop;
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_web::{Limits, Server};

use self::client::{Socket, Visitor};

struct Running {
    address: SocketAddr,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
    _home: Option<tempfile::TempDir>,
}

impl Running {
    fn new() -> Running {
        Running::with(|_| {})
    }

    fn with(adjust: impl FnOnce(&mut Limits)) -> Running {
        let (home, mut limits) = (tempfile::tempdir().unwrap(), Limits::default());
        adjust(&mut limits);
        let mut running = Running::in_folder(home.path(), limits);
        running._home = Some(home);
        running
    }

    fn in_folder(home: &Path, limits: Limits) -> Running {
        Running::start(Server::bind("127.0.0.1:0", Lobby::new(Store::open(home)), limits, None).unwrap())
    }

    fn start(server: Server) -> Running {
        let (address, stop) = (server.address().unwrap(), Stop::default());
        let stopper = stop.clone();
        Running { address, stop, thread: Some(std::thread::spawn(move || server.run(&stopper).unwrap())), _home: None }
    }

    fn visitors<const N: usize>(&self) -> [Visitor; N] {
        std::array::from_fn(|number| Visitor::numbered(self.address, number))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}

fn me(name: &str) -> Value {
    json!({"kind": "me", "name": name})
}

fn map(text: &str) -> Value {
    json!({"file": {"path": "test.game", "text": text}})
}

impl Socket {
    fn table(&mut self) -> Value {
        self.table_when(|_| true)
    }

    fn act(&mut self, seat: usize, action: impl Into<Value>) -> Value {
        self.ask(json!({"type": "act", "seat": seat, "action": action.into()}))
    }

    #[track_caller]
    fn play(&mut self, seat: usize, action: impl Into<Value>) {
        let answer = self.act(seat, action);
        assert_eq!(answer["type"], "answer", "{answer}");
    }

    fn join(&mut self, invitation: &Value, name: &str) -> Value {
        self.ask(json!({"type": "join", "invitation": invitation, "name": name}))
    }
}

/// The code of a refusal, whether a route or a socket gave it.
fn code(told: &Value) -> &str {
    told["code"].as_str().or(told["refusal"]["code"].as_str()).unwrap_or("not refused")
}
