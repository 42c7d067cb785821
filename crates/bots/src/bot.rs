//! A bot, as the rest of Wardroom sees it.

use std::collections::HashSet;
use std::path::Path;

use wardroom_core::{BadInput, Game, HostTrouble, Player, Stop};

use crate::conversation::Terms;
use crate::limits::{Limits, Sandbox};
use crate::log::Log;
use crate::player::BotPlayer;
use crate::program::{Executable, Program};
use crate::servers::ForkServers;
use crate::{host, launch, packages};

/// A program that plays: a Python file, an executable, or a folder with a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    program: Program,
    servers: Option<ForkServers>,
}

impl Bot {
    /// The bot at `path`. It may read that file alone, or all of that folder.
    pub fn find(path: impl AsRef<Path>) -> Result<Bot, BadInput> {
        Bot::within(&path, &path)
    }

    /// The bot at `program`, a file or a folder somewhere inside `entry`, all of which it may read.
    pub fn within(entry: impl AsRef<Path>, program: impl AsRef<Path>) -> Result<Bot, BadInput> {
        Program::find(entry.as_ref(), program.as_ref()).map(|program| Bot { program, servers: None })
    }

    /// The same bot, which starts each series from these servers where it can. That is quicker, and it remembers no more.
    #[must_use]
    pub fn forked_from(self, servers: &ForkServers) -> Bot {
        Bot { servers: Some(servers.clone()), ..self }
    }

    /// The name of its folder, or of its file without the ending.
    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// Whether this machine has the interpreter that the bot needs.
    pub fn check_runtime(&self) -> Result<(), HostTrouble> {
        launch::runtime_of(&self.program.executable).map(drop)
    }

    /// Whether this machine has a sandbox that can hold this bot where its files lie, and if not, why.
    pub fn check_sandbox(&self) -> Result<(), HostTrouble> {
        host::check_sandbox_for(&self.program)
    }

    /// The bot as a player for one series. Its process starts with the first game, starts afresh after a fault, and
    /// ends when the player is dropped.
    pub fn player<G: Game>(&self, limits: Limits, sandbox: Sandbox, log: &Log) -> Box<dyn Player<G>> {
        let Bot { program, servers } = self.clone();
        Box::new(BotPlayer::new(Terms { program, servers, limits, sandbox, log: log.clone(), stop: Stop::default() }))
    }
}

/// Finds out whether this machine can give these bots a fair game, by running a program that is known to be good for
/// each runtime that they need. Returns notices about whatever is amiss but does not stop play.
pub fn check_host<'a>(
    bots: impl IntoIterator<Item = &'a Bot>,
    limits: Limits,
    sandbox: Sandbox,
) -> Result<Vec<String>, HostTrouble> {
    let (mut tried, mut notices, never) = (HashSet::<&Executable>::new(), Vec::new(), Stop::default());
    for Bot { program, .. } in bots {
        if tried.insert(&program.executable) {
            host::check_temporary_folder(limits)?;
            host::try_runtime(program, limits, sandbox, &never)?;
        }
        notices.extend(packages::compile_for(program, &never).filter(|notice| !notices.contains(notice)));
    }
    notices.extend(host::address_notice().filter(|_| !tried.is_empty()));
    Ok(notices)
}
