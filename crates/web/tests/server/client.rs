//! A visitor without a browser, for the tests and the load benchmark.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// Long enough for a loaded machine; it only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Visitor {
    pub(crate) server: SocketAddr,
    pub(crate) cookie: String,
}

impl Visitor {
    pub(crate) fn numbered(server: SocketAddr, number: usize) -> Visitor {
        Visitor { server, cookie: format!("wardroom_visitor={number:032x}") }
    }

    pub(crate) fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: String,
    ) -> ureq::http::Response<String> {
        let request = ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.server));
        let request = headers
            .iter()
            .fold(request.header("cookie", &self.cookie), |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        agent.run(request.body(body).unwrap()).unwrap().map(|mut body| body.with_config().read_to_string().unwrap())
    }

    /// The JSON that a route answers with, a refusal included.
    pub(crate) fn call(&self, method: &str, path: &str, body: impl ToString) -> Value {
        serde_json::from_str(self.request(method, path, &[], body.to_string()).body()).unwrap()
    }

    pub(crate) fn open(&self, game: &str, terms: Value, seats: Value, interval_ms: u64) -> String {
        let opened = self.call(
            "POST",
            "/api/tables",
            json!({"game": game, "terms": terms, "seats": seats, "interval_ms": interval_ms}),
        );
        opened["link"].as_str().unwrap_or_else(|| panic!("{opened}")).to_owned()
    }

    /// Connects to a table, and reads the first message.
    pub(crate) fn visit(&self, link: &str) -> Socket {
        let mut request = format!("ws://{}/api/tables/{link}/socket", self.server).into_client_request().unwrap();
        request.headers_mut().insert("cookie", self.cookie.parse().unwrap());
        let stream = TcpStream::connect(self.server).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (wire, _) = tungstenite::client::client_with_config(request, stream, Some(config)).unwrap();
        let mut socket = Socket { wire, heard: Vec::new() };
        socket.next();
        socket
    }
}

pub(crate) struct Socket {
    wire: WebSocket<TcpStream>,
    pub(crate) heard: Vec<Value>,
}

impl Socket {
    pub(crate) fn next(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.wire.read().unwrap() {
                self.heard.push(serde_json::from_str(&text).unwrap());
                return self.heard[self.heard.len() - 1].clone();
            }
        }
    }

    /// Sends a message, and returns its answer or its refusal.
    pub(crate) fn ask(&mut self, message: impl ToString) -> Value {
        self.wire.send(Message::text(message.to_string())).unwrap();
        std::iter::repeat_with(|| self.next())
            .find(|told| told["type"] == "answer" || told["type"] == "refused")
            .unwrap()
    }

    /// The first update, from the latest on, that is as `ready` asks.
    pub(crate) fn table_when(&mut self, ready: impl Fn(&Value) -> bool) -> Value {
        let latest = self.heard.iter().rfind(|told| told["type"] == "table").cloned();
        let mut updates = latest.into_iter().chain(std::iter::repeat_with(|| self.next()));
        updates.find(|told| told["type"] == "table" && ready(told)).unwrap()
    }
}
