//! A bot as a [`Player`]: the referee's side of the protocol.

use std::io;
use std::marker::PhantomData;
use std::time::Duration;

use serde::Serialize;
use wardroom_core::{Failure, Fault, FaultKind, Game, HostTrouble, Outcome, Player, Seat, Seed};

use crate::bot::Program;
use crate::changes::Seen;
use crate::launch::Launch;
use crate::process::{Process, Silence, Streams};
use crate::protocol::{Reply, Request, Sight};
use crate::runtime::Runtime;
use crate::{Bot, Limits, Log, PROTOCOL_VERSION, Sandbox};

/// JavaScript holds no whole number of more bits exactly.
const SEED_BITS: u32 = 53;

pub(crate) struct BotPlayer<G: Game> {
    bot: Bot,
    limits: Limits,
    sandbox: Sandbox,
    log: Log,
    running: Option<Running>,
    game: PhantomData<G>,
}

/// A bot's process, and how far the conversation with it has come.
struct Running {
    process: Process,
    /// The last view that it was sent, if it takes changes.
    seen: Option<Seen>,
    /// Whether it has been asked for an action that is yet to be read.
    asked: bool,
    /// Whether its game is open. If so at the next `begin`, the referee gave it a fault or gave the game up.
    in_game: bool,
}

impl<G: Game> BotPlayer<G> {
    pub(crate) fn new(bot: Bot, limits: Limits, sandbox: Sandbox, log: Log) -> BotPlayer<G> {
        BotPlayer { bot, limits, sandbox, log, running: None, game: PhantomData }
    }

    fn start(&self) -> Result<Running, Failure> {
        if self.sandbox == Sandbox::On {
            Sandbox::check()?;
        }
        let launch = Launch::new(&self.bot, Runtime::of(&self.bot.program)?).map_err(|error| self.trouble(&error))?;
        let streams = Streams::new(self.log.clone(), &self.limits);
        let process =
            Process::start(launch, streams, self.limits, self.sandbox).map_err(|error| self.unstarted(&error))?;
        let mut running = Running { process, seen: None, asked: false, in_game: false };
        running.process.send(line::<()>(&Request::Hello { protocol: PROTOCOL_VERSION, game: G::NAME }));
        match self.reply(&mut running.process, self.limits.start_ms, "start")?.0 {
            Reply::Ready { protocol: PROTOCOL_VERSION, changes } => running.seen = changes.then(Seen::default),
            Reply::Ready { protocol, .. } => {
                return Err(broken(format!("it speaks protocol {protocol}, and this Wardroom {PROTOCOL_VERSION}")));
            }
            _ => return Err(broken("it did not answer `hello` with `ready`")),
        }
        Ok(running)
    }

    /// Waits for the bot's next message, and says how much time that cost it.
    fn reply(&self, process: &mut Process, limit_ms: u32, task: &str) -> Result<(Reply<G::Action>, Duration), Failure> {
        let limit = Duration::from_millis(limit_ms.into());
        let late = || Fault::new(FaultKind::Timeout, format!("it took more than {limit_ms} ms to {task}"));
        let fault = match process.receive(limit) {
            Ok((line, took)) => match Reply::read(&line)? {
                reply if took <= limit => return Ok((reply, took)),
                _ => late(),
            },
            Err(Silence::Late) => {
                let last_words = (self.bot.program == Program::Kit).then(|| process.interrupt()).flatten();
                let owned_up = last_words.and_then(|line| Reply::<G::Action>::read(&line).err());
                late().with_detail(owned_up.map(|fault| fault.detail).unwrap_or_default())
            }
            Err(Silence::Fault(fault)) => fault,
            Err(Silence::Host(error)) => return Err(self.trouble(&error)),
        };
        Err(fault.into())
    }

    /// An entry's own executable may be damaged, or built for another system. Whatever else fails is the host's.
    fn unstarted(&self, error: &io::Error) -> Failure {
        const NOT_EXECUTABLE: i32 = if cfg!(windows) { 193 } else { 8 };
        let is_unfit = error.raw_os_error() == Some(NOT_EXECUTABLE)
            || matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied);
        match self.bot.program {
            Program::Own(_) if is_unfit => Fault::new(FaultKind::Crash, format!("it cannot be run: {error}")).into(),
            _ => self.trouble(error),
        }
    }

    fn trouble(&self, error: &io::Error) -> Failure {
        HostTrouble(format!("this machine cannot run the bot {:?}: {error}", self.bot.name())).into()
    }
}

impl<G: Game> Player<G> for BotPlayer<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        let mut running = match self.running.take().filter(|running| !running.in_game) {
            Some(running) => running,
            None => self.start()?,
        };
        running.seen = running.seen.map(|_| Seen::default());
        running.in_game = true;
        running.process.send(line::<()>(&Request::Begin { seat, seed: seed.0 >> (u64::BITS - SEED_BITS) }));
        self.running = Some(running);
        Ok(())
    }

    fn prepare(&mut self, view: &G::View) {
        if let Some(running) = self.running.as_mut().filter(|running| !running.asked) {
            running.process.send(line(&Request::Act(sight(&mut running.seen, view))));
            running.asked = true;
        }
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        self.prepare(view);
        // Leaving early drops the process, so that the next game gets a new one.
        let mut running = self.running.take().ok_or(HostTrouble("a bot was asked to act outside a game".into()))?;
        let (Reply::Action(action), took) = self.reply(&mut running.process, self.limits.call_ms, "answer")? else {
            return Err(broken("it did not answer `act` with an `action`"));
        };
        self.log.note_call(took);
        running.asked = false;
        self.running = Some(running);
        Ok(action)
    }

    fn end(&mut self, view: &G::View, outcome: &Outcome) {
        if let Some(running) = &mut self.running {
            running.process.send(line(&Request::End { sight: sight(&mut running.seen, view), outcome }));
            running.in_game = running.asked;
        }
    }
}

impl<G: Game> Drop for BotPlayer<G> {
    /// A bot that finished its series gets a moment to read the last result and to print its last lines.
    fn drop(&mut self) {
        if let Some(running) = self.running.as_mut().filter(|running| !running.in_game) {
            running.process.dismiss();
        }
    }
}

fn sight<'a, V: Serialize>(seen: &'a mut Option<Seen>, view: &'a V) -> Sight<'a, V> {
    seen.as_mut().and_then(|seen| seen.changes(view)).map_or(Sight::View(view), Sight::Changes)
}

fn line<V: Serialize>(request: &Request<'_, V>) -> Vec<u8> {
    let mut line = serde_json::to_vec(request).expect("a game's types have only text keys");
    line.push(b'\n');
    line
}

fn broken(message: impl Into<String>) -> Failure {
    Fault::new(FaultKind::Protocol, message).into()
}
