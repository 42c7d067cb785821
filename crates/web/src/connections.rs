//! Accepting connections within the system's limit on open files, and dropping those that have stalled.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::serve::Listener;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep};

use crate::refusal::trouble;

/// The open files that are kept for the database and the runtime.
#[cfg(unix)]
const SPARE_FILES: u64 = 48;
/// More connections than any system gives, and few enough for a semaphore.
const MOST_CONNECTIONS: usize = 1 << 20;
/// A connection on which nothing moves for this long is dropped. A table's socket is pinged far more often.
const STALL_TIME: Duration = Duration::from_secs(45);
const FULL: &str = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n\r\n\
                    {\"code\":\"busy\",\"cause\":\"the server has no connection to spare; try again later\"}";

/// Raises the limit on open files as far as the system lets a program, and returns how many connections fit in it.
pub(crate) fn most_connections() -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // macOS gives no hard limit, and refuses more than this.
        let usual_most = 10_240;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = current.map(|current| maximum.unwrap_or(usual_most).max(current));
        let files = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum }).map_or(current, |()| wanted);
        if let Some(files) = files.and_then(|files| usize::try_from(files.saturating_sub(SPARE_FILES)).ok()) {
            return files.clamp(1, MOST_CONNECTIONS);
        }
    }
    MOST_CONNECTIONS
}

pub(crate) struct Connections {
    listener: TcpListener,
    free: Arc<Semaphore>,
    most: usize,
    has_warned: bool,
}

impl Connections {
    pub(crate) fn new(listener: TcpListener, most: usize) -> Connections {
        Connections { listener, free: Arc::new(Semaphore::new(most)), most, has_warned: false }
    }
}

impl Listener for Connections {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, peer) = Listener::accept(&mut self.listener).await;
            if let Ok(permit) = Arc::clone(&self.free).try_acquire_owned() {
                // Without this a move's small messages wait for each other's acknowledgements.
                let _ = stream.set_nodelay(true);
                return (Connection { stream, stall: Box::pin(tokio::time::sleep(STALL_TIME)), _permit: permit }, peer);
            }
            if !self.has_warned {
                self.has_warned = true;
                trouble(format_args!("all {} connections are in use; raise the limit with `ulimit -n`", self.most));
            }
            // One write without waiting, since a refused connection must not keep its file open.
            let _ = stream.into_std().and_then(|mut stream| io::Write::write(&mut stream, FULL.as_bytes()));
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

pub(crate) struct Connection {
    stream: TcpStream,
    stall: Pin<Box<Sleep>>,
    _permit: OwnedSemaphorePermit,
}

impl Connection {
    /// Passes on the progress of a read or a write, or fails if there has been none for too long.
    fn watch<T>(&mut self, context: &mut Context<'_>, progress: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if progress.is_ready() {
            self.stall.as_mut().reset(Instant::now() + STALL_TIME);
            return progress;
        }
        self.stall.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let progress = Pin::new(&mut self.stream).poll_read(context, into);
        self.watch(context, progress)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let progress = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.watch(context, progress)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let progress = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.watch(context, progress)
    }

    /// Otherwise each body would be copied into a buffer that no limit counts.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
