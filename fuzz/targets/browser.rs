//! What a browser sends to a server in this process. Each message must get an answer or a refusal, and none may be
//! trouble for the server.

#[expect(dead_code, reason = "the server's tests use the rest")]
#[path = "../../crates/web/tests/server/client.rs"]
mod client;

use std::sync::LazyLock;

use serde_json::Value;
use wardroom_core::Stop;
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_web::{Limits, Server};

use self::client::Visitor;

/// A socket takes only so many messages at once, and closes on one that is too large.
const MOST_MESSAGES: usize = 100;
const MOST_BYTES: usize = 4 << 10;

static VISITOR: LazyLock<Visitor> = LazyLock::new(|| {
    let mut limits = Limits::default();
    (limits.tables, limits.per_address) = (1_000_000, 1_000_000);
    let lobby = Lobby::new(Store::open(&tempfile::tempdir().unwrap().keep()));
    let server = Server::bind("127.0.0.1:0", lobby, limits, None).unwrap();
    let address = server.address().unwrap();
    std::thread::spawn(move || server.run(&Stop::default()));
    Visitor::numbered(address, 1)
});

/// A route and its body; then, if that opened a table, the messages on its socket.
pub(crate) fn messages(text: &str) {
    // The fuzzer's alarm would interrupt a read on its own thread.
    std::thread::scope(|scope| scope.spawn(|| send(text)).join()).unwrap();
}

fn send(text: &str) {
    let mut lines = text.lines();
    let Some((route @ ("tables" | "inertia/check" | "galaxy/draft"), body)) =
        lines.next().and_then(|line| line.split_once(' '))
    else {
        return;
    };
    let opened = untroubled(VISITOR.call("POST", &format!("/api/{route}"), body));
    let Some(link) = opened["link"].as_str() else { return };
    let mut socket = VISITOR.visit(link);
    for line in lines.filter(|line| line.len() <= MOST_BYTES).take(MOST_MESSAGES) {
        untroubled(socket.ask(line)["refusal"].take());
    }
    untroubled(VISITOR.call("DELETE", "/api/me", ""));
}

fn untroubled(answer: Value) -> Value {
    assert_ne!(answer["code"], "trouble");
    answer
}
