//! What a PLAYER argument means.

use std::path::{Path, PathBuf};

use wardroom_arena::Contender;
use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{BadInput, BuiltIn, Playable, Player};

use super::BotFlags;
use crate::{interrupt, output};

/// A built-in player, or a bot of the user's own.
pub(crate) enum Choice<G: Playable> {
    BuiltIn(&'static BuiltIn<G>),
    Bot(OwnBot),
}

/// A bot, with the terms that it runs on and the record that all of its players share.
#[derive(Clone)]
pub(crate) struct OwnBot {
    name: String,
    bot: Bot,
    limits: Limits,
    sandbox: Sandbox,
    log: Log,
}

impl OwnBot {
    fn find(path: &Path, flags: &BotFlags) -> Result<OwnBot, BadInput> {
        let bot = Bot::find(path)?;
        bot.check_runtime().map_err(|missing| BadInput::new(missing.0))?;
        Ok(OwnBot {
            name: bot.name().to_owned(),
            sandbox: flags.sandbox_for(&bot),
            bot,
            limits: flags.limits(),
            log: Log::default(),
        })
    }
}

impl<G: Playable> Choice<G> {
    /// A built-in name goes before a file or folder of that name, which `./` in front reaches.
    pub(crate) fn find(argument: impl AsRef<Path>, flags: &BotFlags) -> Result<Choice<G>, BadInput> {
        let path = argument.as_ref();
        let typed = path.to_string_lossy();
        match G::built_in(&typed) {
            Ok(player) => Ok(Choice::BuiltIn(player)),
            Err(_) if path.exists() || typed.contains(['/', '\\', '.']) => OwnBot::find(path, flags).map(Choice::Bot),
            Err(unknown) => {
                let mend = format!("{}; or give a bot's path", unknown.mend.as_deref().unwrap_or_default());
                Err(unknown.mend(mend))
            }
        }
    }

    /// The players of a match. A bot whose name another has too goes by its path, as typed.
    pub(crate) fn find_all(arguments: &[PathBuf], flags: &BotFlags) -> Result<Vec<Choice<G>>, BadInput> {
        let mut choices = arguments.iter().map(|it| Choice::find(it, flags)).collect::<Result<Vec<_>, _>>()?;
        let names: Vec<_> = choices.iter().map(|choice| choice.name().to_owned()).collect();
        for (choice, typed) in choices.iter_mut().zip(arguments) {
            if let Choice::Bot(own) = choice
                && names.iter().zip(arguments).any(|(name, other)| *name == own.name && other != typed)
            {
                own.name = typed.display().to_string();
            }
        }
        Ok(choices)
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Choice::BuiltIn(player) => player.name,
            Choice::Bot(own) => &own.name,
        }
    }

    /// A fresh player, for one series.
    pub(crate) fn make(&self) -> Box<dyn Player<G>> {
        match self {
            Choice::BuiltIn(player) => (player.make)(),
            Choice::Bot(own) => {
                let mut player = own.bot.player(own.limits, own.sandbox, &own.log);
                player.watch(&interrupt::ctrl_c());
                player
            }
        }
    }

    pub(crate) fn contender(&self) -> Contender<'static, G> {
        match self {
            Choice::BuiltIn(player) => Contender::built_in(player),
            Choice::Bot(_) => {
                let choice = self.clone();
                Contender::new(self.name(), move || choice.make())
            }
        }
    }

    /// Shows on standard error what a bot has printed, and its warnings. Call it once its players have been dropped.
    pub(crate) fn show_printed(&self) {
        let Choice::Bot(own) = self else { return };
        let printed = own.log.printed();
        if !printed.is_empty() {
            output::notice(format_args!("{} printed:\n{printed}", self.name()));
        }
        for warning in own.log.warnings() {
            output::notice(format_args!("warning: {}: {warning}", self.name()));
        }
    }
}

// Deriving this would ask the same of `G`, which is only a name.
impl<G: Playable> Clone for Choice<G> {
    fn clone(&self) -> Self {
        match self {
            Choice::BuiltIn(player) => Choice::BuiltIn(player),
            Choice::Bot(own) => Choice::Bot(own.clone()),
        }
    }
}
