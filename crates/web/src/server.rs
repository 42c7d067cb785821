use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::serve::ListenerExt;
use tokio::runtime::Runtime;
use wardroom_core::Stop;
use wardroom_lounge::Lounge;

use crate::house::House;
use crate::work::blocking;
use crate::{Limits, PublicUrl, routes};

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
    house: Arc<House>,
}

impl Server {
    /// Takes the port. A `public_url` says that a proxy stands in front, whose `X-Forwarded-For` is then believed.
    pub fn bind(
        address: impl ToSocketAddrs,
        lounge: Lounge,
        limits: Limits,
        public_url: Option<PublicUrl>,
    ) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let house = Arc::new(House::new(lounge, limits, public_url, listener.local_addr()?.ip().is_loopback()));
        let runtime =
            tokio::runtime::Builder::new_multi_thread().max_blocking_threads(BLOCKING_THREADS).enable_all().build()?;
        Ok(Server { runtime, listener, house })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until it is stopped. Every move is saved as it is made, so stopping loses nothing.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let Server { runtime, listener, house } = self;
        let served = runtime.block_on(async {
            tokio::spawn(keep_tidy(Arc::clone(&house)));
            // Without this a move's small messages wait for each other's acknowledgements.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            let service = routes::router(house).into_make_service_with_connect_info::<SocketAddr>();
            let (close_door, door_closed) = tokio::sync::oneshot::channel();
            let serving = axum::serve(listener, service).with_graceful_shutdown(async { drop(door_closed.await) });
            let serving = tokio::spawn(serving.into_future());
            while !stop.is_requested() {
                tokio::time::sleep(LOOK_FOR_STOP_EVERY).await;
            }
            let _ = close_door.send(());
            tokio::time::timeout(GRACE, serving).await.unwrap_or(Ok(Ok(())))?
        });
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }
}

async fn keep_tidy(house: Arc<House>) {
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        let house = Arc::clone(&house);
        // A failure has been logged, and the next round tries again.
        let _ = blocking(move || house.tidy(Instant::now())).await;
    }
}
