//! What `wardroom bot check` plays after the trial.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use wardroom_bots::Log;
use wardroom_catalog::{GameName, Visitor};
use wardroom_contest::{ContestError, Entry, Fleets, GameRecord, Opponent, Tester};
use wardroom_core::{Fault, FaultKind, Penalty, Playable, Rank, Seed, Source, Terms};

use super::report::{Against, Finding, LaterFault};

const USUAL_GAMES: u64 = 20;
/// Unless told how many games to play, a match with a slow bot starts no more after this long.
const USUAL_PATIENCE: Duration = Duration::from_secs(4);

/// What a game offers a check.
pub(super) struct GameFacts {
    players: Vec<&'static str>,
    awkward_fleets: Vec<(&'static str, Source)>,
    pub(super) ladder: Vec<Rank>,
    pub(super) fleet_warning: Option<String>,
    /// Whether the random player takes over after a fault. Where not, the game is lost.
    pub(super) has_stand_in: bool,
}

pub(super) enum Exercise<'a> {
    /// A short match against a built-in player, with equal fleets.
    Match(&'static str),
    /// One game against a fleet that is legal but unusual.
    Awkward { about: &'static str, fleet: &'a Source },
    /// The trial once more, to see whether it goes the same way.
    Repeat,
}

impl GameFacts {
    pub(super) fn of(game: GameName, terms: &Terms, fleet: Option<&Source>) -> GameFacts {
        struct Ask<'a> {
            rules: Option<&'a Source>,
            fleet: Option<&'a Source>,
        }
        impl Visitor for Ask<'_> {
            type Output = GameFacts;

            fn visit<G: Playable>(self) -> GameFacts {
                GameFacts {
                    players: G::PLAYERS.iter().map(|player| player.name).collect(),
                    awkward_fleets: G::awkward_fleets(self.rules),
                    ladder: G::ladder(),
                    fleet_warning: self.fleet.and_then(|fleet| G::review_fleet(self.rules, fleet)),
                    has_stand_in: matches!(G::penalty(), Penalty::StandIn(_)),
                }
            }
        }
        game.visit(Ask { rules: terms.rules.as_ref(), fleet })
    }

    pub(super) fn exercises(&self) -> Vec<Exercise<'_>> {
        let matches = self.players.iter().map(|player| Exercise::Match(player));
        let awkward = self.awkward_fleets.iter().map(|(about, fleet)| Exercise::Awkward { about, fleet });
        matches.chain(awkward).chain([Exercise::Repeat]).collect()
    }
}

/// An entry that has passed its trial.
pub(super) struct Candidate<'a> {
    pub(super) tester: &'a Tester<'a>,
    pub(super) entry: &'a Entry,
    /// For its trial and its matches. What it prints in other games is not shown.
    pub(super) log: &'a Log,
    pub(super) seed: Seed,
    /// In each match, if the user said.
    pub(super) games: Option<u64>,
    pub(super) trial_replay: String,
    pub(super) has_stand_in: bool,
}

impl Candidate<'_> {
    /// The most games that an exercise takes.
    pub(super) fn length(&self, exercise: &Exercise) -> u64 {
        match exercise {
            Exercise::Match(_) => self.games.unwrap_or(USUAL_GAMES),
            _ => 1,
        }
    }

    /// Calls `tick` after each game.
    pub(super) fn run(&self, exercise: &Exercise, tick: &dyn Fn()) -> Result<Finding, ContestError> {
        let (mut finding, unshown) = (Finding::default(), Log::default());
        match *exercise {
            Exercise::Match(player) => match self.play_match(player, self.length(exercise), tick) {
                // Some built-in players play only on certain terms.
                Err(ContestError::BadInput(_)) => {}
                played => finding = played?,
            },
            Exercise::Awkward { about, fleet } => {
                let opponent = Opponent::built_in("random", Fleets::Own(Some(fleet.clone())));
                self.tester.play(self.entry, &opponent, self.seed, 1, &unshown, |game| {
                    finding.later_fault = self.later_fault(game, about);
                    tick();
                    ControlFlow::Continue(())
                })?;
            }
            Exercise::Repeat => {
                self.tester
                    .trial_with(self.entry, &unshown, |game| finding.differed = game.replay() != self.trial_replay)?;
                tick();
            }
        }
        Ok(finding)
    }

    /// Plays until the games are done, the bot has a fault that fails it, or patience runs out.
    fn play_match(&self, player: &'static str, games: u64, tick: &dyn Fn()) -> Result<Finding, ContestError> {
        let (mut against, mut later_fault, began) = (Against::new(player), None, Instant::now());
        let opponent = Opponent::built_in(player, Fleets::Mirrored);
        self.tester.play(self.entry, &opponent, self.seed, games, self.log, |game| {
            against.add(game);
            let has_failed = game.faults[0].is_some_and(|fault| self.is_fatal(fault));
            if later_fault.is_none() || has_failed {
                later_fault = self.later_fault(game, player);
            }
            tick();
            let is_over = has_failed || self.games.is_none() && began.elapsed() > USUAL_PATIENCE;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Finding { against: Some(against), later_fault, differed: false })
    }

    fn later_fault(&self, game: &GameRecord, enemy: &'static str) -> Option<LaterFault> {
        let fault = self.tester.conduct(self.entry, Some(game.faults[0]?), &Log::default()).fault?;
        Some(LaterFault { is_fatal: self.is_fatal(&fault), fault, enemy, moment: game.moment_of_fault(0) })
    }

    /// Where the random player takes over after a fault, a contest still takes an entry that has one after its trial.
    fn is_fatal(&self, fault: &Fault) -> bool {
        !self.has_stand_in || fault.kind == FaultKind::Tampering
    }
}
