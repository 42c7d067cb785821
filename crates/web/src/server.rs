use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::serve::ListenerExt;
use tokio::runtime::Runtime;
use wardroom_core::Stop;
use wardroom_galaxy::Rules;
use wardroom_session::Lobby;

use crate::app::App;
use crate::connections::{Connections, most_connections};
use crate::gate::Gate;
use crate::tables::RobotPool;
use crate::work::blocking;
use crate::{Limits, PublicUrl, limits, routes};

const LOOK_FOR_STOP_EVERY: Duration = Duration::from_millis(100);
const TIDY_EVERY: Duration = Duration::from_secs(20);
/// How long requests that are under way get to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(5);
/// Moves are brief and searches queue, so more threads than this would only wait for the database.
const BLOCKING_THREADS: usize = 64;

/// A server that has its port, and is ready to run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    connections: usize,
    app: Arc<App>,
    gate: Arc<Gate>,
    galaxy_rules: Rules,
}

impl Server {
    /// Takes the port. A `public_url` says that a proxy stands in front, whose `X-Forwarded-For` is then believed.
    pub fn bind(
        address: impl ToSocketAddrs,
        lobby: Lobby,
        limits: Limits,
        public_url: Option<PublicUrl>,
    ) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        let gate = Gate::new(public_url, listener.local_addr()?.ip().is_loopback(), limits.per_address);
        let runtime = new_runtime()?;
        let lobby = lobby.for_a_server(Arc::new(RobotPool::new(runtime.handle().clone())), limits::STEPS_IN_A_GAME);
        let connections = most_connections();
        let app = Arc::new(App::new(lobby, limits, connections));
        Ok(Server { runtime, listener, connections, app, gate, galaxy_rules: Rules::default() })
    }

    /// The same server, whose shipyard follows these rules. The campaign keeps the standard ones.
    #[must_use]
    pub fn with_galaxy_rules(self, galaxy_rules: Rules) -> Server {
        Server { galaxy_rules, ..self }
    }

    /// How many connections the system's limit on open files allows it.
    pub fn most_connections(&self) -> usize {
        self.connections
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until it is stopped. Every move is saved as it is made, so stopping loses nothing.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let Server { runtime, listener, connections, app, gate, galaxy_rules } = self;
        runtime.spawn(keep_tidy(Arc::clone(&app), Arc::clone(&gate)));
        let served =
            serve_on(runtime, listener, connections, routes::router(Arc::clone(&app), gate, galaxy_rules), stop);
        app.tables.save_again();
        served
    }
}

/// Serves these routes until it is stopped.
pub fn serve(listener: TcpListener, routes: Router, stop: &Stop) -> io::Result<()> {
    serve_on(new_runtime()?, listener, most_connections(), routes, stop)
}

fn new_runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_multi_thread().max_blocking_threads(BLOCKING_THREADS).enable_all().build()
}

fn serve_on(
    runtime: Runtime,
    listener: TcpListener,
    connections: usize,
    routes: Router,
    stop: &Stop,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let served = runtime.block_on(async {
        // Axum gives a peer's address only for its own listeners, of which a tapped one is one.
        let listener = Connections::new(tokio::net::TcpListener::from_std(listener)?, connections).tap_io(|_| {});
        let service = routes.into_make_service_with_connect_info::<SocketAddr>();
        let (shut_down, shutting_down) = tokio::sync::oneshot::channel();
        let serving = axum::serve(listener, service).with_graceful_shutdown(async { drop(shutting_down.await) });
        let serving = tokio::spawn(serving.into_future());
        while !stop.is_requested() {
            tokio::time::sleep(LOOK_FOR_STOP_EVERY).await;
        }
        let _ = shut_down.send(());
        tokio::time::timeout(GRACE, serving).await.unwrap_or(Ok(Ok(())))?
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

async fn keep_tidy(app: Arc<App>, gate: Arc<Gate>) {
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        gate.tidy(Instant::now());
        let app = Arc::clone(&app);
        // A failure has been logged, and the next round tries again.
        let _ = blocking(move || app.tables.tidy(Instant::now())).await;
    }
}
