//! How the terminal and other threads reach the drawing thread.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

use super::message::Message;

pub(crate) enum Event {
    Message(Message),
    Resized,
    Failed(io::Error),
}

/// The one queue that the drawing thread sleeps on.
pub(crate) struct Events {
    pub(crate) sender: Sender<Event>,
    pub(crate) receiver: Receiver<Event>,
}

/// Lets another thread have the screen refreshed.
#[derive(Clone)]
pub(crate) struct Waker(Sender<Event>);

impl Waker {
    pub(crate) fn wake(&self) {
        drop(self.0.send(Event::Message(Message::Refresh)));
    }
}

impl Events {
    pub(crate) fn new() -> Events {
        let (sender, receiver) = mpsc::channel();
        Events { sender, receiver }
    }

    pub(crate) fn waker(&self) -> Waker {
        Waker(self.sender.clone())
    }

    /// Whether anything happened within `patience`.
    #[cfg(test)]
    pub(crate) fn wait(&self, patience: std::time::Duration) -> bool {
        self.receiver.recv_timeout(patience).is_ok()
    }
}
