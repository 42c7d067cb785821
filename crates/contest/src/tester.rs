//! One entry's games outside a contest: its trial, and whatever a check or a grader plays.

use std::ops::ControlFlow;

use wardroom_arena::{MatchError, Series};
use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{BadInput, Fault, Seed, Source, Stop, Terms};

use crate::conduct::Conduct;
use crate::entry::Entry;
use crate::error::ContestError;
use crate::field::Field;
use crate::game::{Competitor, Controller, Duel, FLEET_NAMES, GameRecord, RANDOM};
use crate::notice::{Listener, Notice, watch_pace};

/// Every trial has this seed, so the one that a student holds at home is the very one that a contest will hold.
const TRIAL_SEED: Seed = Seed(1);
/// What an entry is called in its games here. Names are part of a game's seed, and an entry's own must not matter.
const ENTRY_NAME: &str = "your bot";

/// Plays the entries of a [`Field`], one at a time, against other players.
pub struct Tester<'a> {
    field: &'a Field,
    pub(crate) terms: Terms,
    limits: Limits,
    sandbox: Sandbox,
    stop: &'a Stop,
    pub(crate) listener: Option<Listener<'a>>,
}

/// Whom an entry plays, and with which fleets.
#[derive(Clone)]
pub struct Opponent {
    name: String,
    bot: Option<Bot>,
    fleets: Fleets,
}

/// The fleets of an entry and of its [`Opponent`], in a game that has fleets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fleets {
    /// The entry has its own, and its opponent this one. A side without one has the common fleet, or else a random one.
    Own(Option<Source>),
    /// Both have the entry's own.
    Mirrored,
}

impl Opponent {
    /// The built-in player of this name.
    pub fn built_in(name: &str, fleets: Fleets) -> Opponent {
        Opponent { name: name.to_owned(), bot: None, fleets }
    }

    /// A bot, such as an instructor's or another entry's. Its name is part of each game's seed.
    pub fn bot(name: &str, bot: Bot, fleets: Fleets) -> Opponent {
        Opponent { name: name.to_owned(), bot: Some(bot), fleets }
    }
}

impl Field {
    /// Tries this field's entries under these limits, until `stop` is requested.
    pub fn tester<'a>(&'a self, limits: Limits, sandbox: Sandbox, stop: &'a Stop) -> Tester<'a> {
        Tester { field: self, terms: self.terms.clone(), limits, sandbox, stop, listener: None }
    }
}

impl Tester<'_> {
    /// Runs a program that is known to be good on each runtime that the entries need, so that this machine's trouble
    /// is not taken for theirs. Returns notices about the machine.
    pub fn check_host(&self) -> Result<Vec<String>, ContestError> {
        let bots: Vec<_> = self.field.entries().iter().filter_map(|entry| self.field.bot(entry)).collect();
        Ok(wardroom_bots::check_host(&bots, self.limits, self.sandbox)?)
    }

    /// Holds an entry's trial: one game against the random player, which is the same game every time.
    pub fn trial(&self, entry: &Entry) -> Result<Conduct, ContestError> {
        self.trial_with(entry, &Log::default(), |_| ())
    }

    /// [`trial`](Tester::trial), for a caller that wants the bot's log and the game too.
    pub fn trial_with(
        &self,
        entry: &Entry,
        log: &Log,
        mut see: impl FnMut(&GameRecord),
    ) -> Result<Conduct, ContestError> {
        let (mut fault, mut likely_mistake) = (None, None);
        self.play(entry, &Opponent::built_in(RANDOM, Fleets::Own(None)), TRIAL_SEED, 1, log, |game| {
            (fault, likely_mistake) = (game.faults[0].cloned(), game.likely_mistake(0));
            see(game);
            ControlFlow::Continue(())
        })?;
        Ok(Conduct { likely_mistake, ..self.conduct(entry, fault.as_ref(), log) })
    }

    /// Plays up to `games` games, in which the entry is side 0, and hands them to `each` until it breaks.
    /// The random player stands in for an entry that has no bot. What the bot prints goes to `log`.
    pub fn play(
        &self,
        entry: &Entry,
        opponent: &Opponent,
        seed: Seed,
        games: u64,
        log: &Log,
        mut each: impl FnMut(&GameRecord) -> ControlFlow<()>,
    ) -> Result<(), ContestError> {
        let rivals_log = Log::default();
        let duel = self.duel(entry, opponent, seed, [log, &rivals_log])?;
        let named = self.listener.map(|tell| move |_| tell(Notice::Slow(entry.name.clone())));
        watch_pace(&duel, games, named.as_ref().map(|tell| tell as Listener), || self.run(&duel, games, &mut each))
    }

    /// A fault and what is in a bot's log, with the entry's paths as its author knows them.
    pub fn conduct(&self, entry: &Entry, fault: Option<&Fault>, log: &Log) -> Conduct {
        Conduct::of(fault, log, &self.field.store, entry.hash)
    }

    fn duel<'d>(
        &self,
        entry: &Entry,
        opponent: &'d Opponent,
        seed: Seed,
        logs: [&'d Log; 2],
    ) -> Result<Duel<'d>, BadInput> {
        let own = entry.fleet().map(|fleet| match fleet {
            Source::File { text, .. } => Source::File { path: FLEET_NAMES[0].to_owned(), text: text.clone() },
            named => named.clone(),
        });
        let (fleets, common) = match &opponent.fleets {
            Fleets::Own(theirs) => ([own, theirs.clone()], None),
            Fleets::Mirrored => ([None, None], own),
        };
        let terms = Terms::new(common.or_else(|| self.terms.main.clone()), self.terms.rules.clone());
        let bot = entry.bot.as_deref().ok().map(|path| self.field.store.bot(&entry.file(path))).transpose()?;
        let [fleet, theirs] = fleets;
        let sides = [
            Competitor {
                name: ENTRY_NAME,
                controller: bot.map_or(Controller::StandIn, Controller::Bot),
                fleet,
                log: logs[0],
            },
            Competitor {
                name: &opponent.name,
                controller: opponent.bot.clone().map_or(Controller::BuiltIn, Controller::Bot),
                fleet: theirs,
                log: logs[1],
            },
        ];
        Ok(Duel { sides, terms, seed, limits: self.limits, sandbox: self.sandbox })
    }

    fn run(
        &self,
        duel: &Duel,
        games: u64,
        each: &mut dyn FnMut(&GameRecord) -> ControlFlow<()>,
    ) -> Result<(), ContestError> {
        let enough = self.stop.child();
        let played = Series::cut(games).try_for_each(|series| {
            self.field.game_ops.play(duel, &series, &enough, &mut |game| {
                if each(&game).is_break() {
                    enough.request();
                }
            })
        });
        match played {
            // Ctrl-C may have reached the bots too, and that is no fault of theirs.
            _ if self.stop.is_requested() => Err(ContestError::Stopped),
            Ok(()) | Err(MatchError::Stopped) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
