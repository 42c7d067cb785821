//! The referee's side of the protocol: starting a bot, awaiting its replies, and saying why none came.

use std::io;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use wardroom_core::{Failure, Fault, FaultKind, HostTrouble, Stop};

use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};
use crate::log::Log;
use crate::observer::ViewForm;
use crate::process::{Process, Silence, Streams};
use crate::program::{Executable, Program};
use crate::protocol::{PROTOCOL_VERSION, Reply, hello};
use crate::servers::ForkServers;
use crate::{advice, host, packages};

/// How many warnings may come before one answer.
const MAX_WARNINGS: usize = 16;

/// A bot, and all that its processes are run with.
pub(crate) struct Terms {
    pub(crate) program: Program,
    pub(crate) servers: Option<ForkServers>,
    pub(crate) limits: Limits,
    pub(crate) sandbox: Sandbox,
    pub(crate) log: Log,
    pub(crate) stop: Stop,
}

/// The time that a bot has for a reply, and the limit that it comes from.
#[derive(Clone, Copy)]
pub(crate) struct TimeLimit {
    left: Duration,
    whole_ms: u32,
    task: &'static str,
}

impl TimeLimit {
    fn new(whole_ms: u32, used: Duration, task: &'static str) -> TimeLimit {
        TimeLimit { left: Duration::from_millis(whole_ms.into()).saturating_sub(used), whole_ms, task }
    }

    /// The limit on a call or what is left of the game's, whichever is less.
    pub(crate) fn for_an_answer(limits: Limits, used_in_game: Duration) -> TimeLimit {
        let call = TimeLimit::new(limits.call_ms, Duration::ZERO, "to answer");
        let game = limits.game_ms.map(|game_ms| TimeLimit::new(game_ms, used_in_game, "in one game (--game-ms)"));
        game.filter(|game| game.left < call.left).unwrap_or(call)
    }

    fn fault(self) -> Fault {
        Fault::new(FaultKind::Timeout, format!("it took more than {} ms {}", self.whole_ms, self.task))
    }
}

/// One process of a bot.
pub(crate) struct Conversation {
    process: Process,
    /// Whether it has written a line, which shows that its runtime works.
    has_spoken: bool,
}

impl Conversation {
    /// Starts the bot and greets it. Also returns the form in which it takes its views.
    pub(crate) fn open(terms: &Terms, game: &str) -> Result<(Conversation, ViewForm), Failure> {
        let Terms { program, servers, limits, sandbox, log, stop } = terms;
        if *sandbox == Sandbox::On {
            host::check_sandbox_for(program)?;
        }
        let uncompiled = packages::compile_for(program, stop);
        let process = match servers.as_ref().and_then(|servers| servers.fork(program, *limits, *sandbox, log, stop)) {
            Some(forked) => forked,
            None => {
                Process::start(Launch::new(program, *limits)?, Streams::new(log.clone(), limits), *limits, *sandbox)
                    .map_err(|why| unstarted(program, &why))?
            }
        };
        let mut conversation = Conversation { process, has_spoken: false };
        conversation.send(hello(game));
        match conversation.reply::<IgnoredAny>(terms, TimeLimit::new(limits.start_ms, Duration::ZERO, "to start")).0 {
            Ok(Reply::Ready { protocol: PROTOCOL_VERSION, changes, kit_changes }) => {
                Ok((conversation, ViewForm::new(changes, kit_changes)))
            }
            Ok(Reply::Ready { protocol, .. }) => {
                Err(broken(format!("it speaks protocol {protocol}, and this Wardroom {PROTOCOL_VERSION}")))
            }
            Ok(_) => Err(broken("it did not answer `hello` with `ready`")),
            Err(Failure::Fault(fault)) => {
                if !conversation.has_spoken {
                    // A short limit on starting is the user's choice, and no trouble of the machine's.
                    let patient = Limits { start_ms: limits.start_ms.max(Limits::default().start_ms), ..*limits };
                    host::try_runtime(program, patient, *sandbox, stop)?;
                }
                Err(advice::on_starting(fault, program, uncompiled).into())
            }
            Err(trouble) => Err(trouble),
        }
    }

    pub(crate) fn send(&mut self, line: Vec<u8>) {
        self.process.send(line);
    }

    /// Waits for the bot's next message that is no warning, and says how much time that cost it.
    pub(crate) fn reply<A: DeserializeOwned>(
        &mut self,
        terms: &Terms,
        limit: TimeLimit,
    ) -> (Result<Reply<A>, Failure>, Duration) {
        let mut took = Duration::ZERO;
        for _ in 0..=MAX_WARNINGS {
            let line = match self.process.receive(limit.left.saturating_sub(took), &terms.stop) {
                Ok((line, charged)) => {
                    took += charged;
                    self.has_spoken = true;
                    line
                }
                Err(Silence::Late) => return (Err(self.late(terms, limit).into()), limit.left),
                Err(silence) => return (Err(failure(silence, &terms.program, limit)), took),
            };
            match Reply::read(&line) {
                Ok(Reply::Warning(warning)) => terms.log.note_warning(warning),
                Ok(_) if took > limit.left => return (Err(limit.fault().into()), took),
                reply => return (reply.map_err(Failure::Fault), took),
            }
        }
        (Err(broken(format!("it sent more than {MAX_WARNINGS} warnings before one answer"))), took)
    }

    /// Closes the bot's input, and gives it a moment to end by itself.
    pub(crate) fn dismiss(self, terms: &Terms) {
        if let Some((server, servers)) = self.process.dismiss().zip(terms.servers.as_ref()) {
            servers.keep(&terms.program, terms.limits, server);
        }
    }

    /// The kit can say where its bot was when time ran out.
    fn late(&mut self, terms: &Terms, limit: TimeLimit) -> Fault {
        let last_words = (terms.program.executable == Executable::Kit).then(|| self.process.interrupt()).flatten();
        let reported = last_words.and_then(|line| Reply::<IgnoredAny>::read(&line).err());
        limit.fault().with_detail(reported.map(|fault| fault.detail).unwrap_or_default())
    }
}

fn failure(silence: Silence, program: &Program, limit: TimeLimit) -> Failure {
    match silence {
        Silence::Late => limit.fault().into(),
        Silence::Ended { status, last_words } => {
            Fault::new(FaultKind::Crash, format!("it ended without an answer ({status})"))
                .with_detail(last_words)
                .into()
        }
        Silence::Fault(fault) => fault.into(),
        Silence::Stopped => HostTrouble("the game was stopped".into()).into(),
        Silence::Host(error) => trouble(program, &error),
    }
}

/// An entry's own executable may be damaged, or built for another system. Whatever else fails is the host's.
fn unstarted(program: &Program, error: &io::Error) -> Failure {
    const NOT_EXECUTABLE: i32 = if cfg!(windows) { 193 } else { 8 };
    let is_unfit = error.raw_os_error() == Some(NOT_EXECUTABLE)
        || matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied);
    match &program.executable {
        Executable::Own(file) if is_unfit => match host::check_may_run(file) {
            Ok(()) => Fault::new(FaultKind::Crash, format!("it cannot be run: {error}")).into(),
            Err(trouble) => trouble.into(),
        },
        _ => trouble(program, error),
    }
}

fn trouble(program: &Program, error: &io::Error) -> Failure {
    HostTrouble(format!("this machine cannot run the bot {:?}: {error}", program.name)).into()
}

pub(crate) fn broken(message: impl Into<String>) -> Failure {
    Fault::new(FaultKind::Protocol, message).into()
}
