//! Playing the games of a test.

use wardroom_arena::{Contender, Match, MatchGame, Series};
use wardroom_bots::Log;
use wardroom_contest::ContestError;
use wardroom_core::{Failure, Fault, FaultKind, Game, Outcome, Playable, Player, Seat, Seed, Source, Stop, Terms};

use super::{Candidate, Record, Rival};

/// Names are part of a game's seed, so every entry plays under this one, and meets the same games.
const CANDIDATE: &str = "you";
const INSTRUCTORS_BOT: &str = "the enemy";
/// After this many time-outs a bot is not run again in that test, so that an endless loop costs little.
const MAX_TIMEOUTS: u32 = 2;

pub(super) fn games<G: Playable>(
    candidate: &Candidate<'_>,
    terms: Option<&Source>,
    fleet: Option<&Source>,
    rival: Option<Rival<'_>>,
    games: u64,
) -> Result<Vec<Record>, ContestError> {
    let Candidate { scheme, sandbox, stop, .. } = *candidate;
    let mut contenders = vec![Contender::new(CANDIDATE, || player::<G>(candidate)).bringing(fleet.cloned())];
    contenders.extend(match rival {
        None => None,
        Some(Rival::BuiltIn(name, fleet)) => Some(Contender::built_in(G::built_in(name)?).bringing(fleet.cloned())),
        Some(Rival::Bot(bot, fleet)) => {
            // What the instructor's bot prints is not for students.
            let make = move || bot.player::<G>(scheme.limits, sandbox, &Log::default());
            Some(Contender::new(INSTRUCTORS_BOT, make).bringing(fleet.cloned()))
        }
    });
    let arranged = Match::under(contenders, Terms::new(terms.cloned(), scheme.rules.clone()), scheme.seed)?;
    let mut records = Vec::new();
    for series in Series::cut(games) {
        arranged.play_series(&series, stop, |game| records.push(record(game)))?;
    }
    Ok(records)
}

fn record<G: Playable>(MatchGame { seats, played, .. }: MatchGame<G>) -> Record {
    let (seat, rival, outcome) = (seats[0], seats.get(1).copied(), &played.outcome);
    let is_won = outcome.sole_winner() == Some(seat);
    let replay = played.replay;
    Record {
        is_won,
        is_lost: !outcome.winners.is_empty() && !outcome.winners.contains(&seat),
        margin: outcome.points[seat.0] - rival.map_or(0, |rival| outcome.points[rival.0]),
        turns: outcome.turns[seat.0],
        fault: played.faults[seat.0].clone(),
        has_rival_fault: rival.is_some_and(|rival| played.faults[rival.0].is_some()),
        reasons: if is_won { Vec::new() } else { G::marking().why_lost(&played.state, seat) },
        replay: Box::new(move || replay.to_json()),
    }
}

/// The candidate as a player that gives up once it has run out of time too often.
pub(super) fn player<G: Playable>(candidate: &Candidate<'_>) -> Box<dyn Player<G>> {
    let bot = candidate.bot.player::<G>(candidate.scheme.limits, candidate.sandbox, candidate.log);
    Box::new(TimeoutLimited { bot, timeouts: 0 })
}

struct TimeoutLimited<G: Game> {
    bot: Box<dyn Player<G>>,
    timeouts: u32,
}

impl<G: Game> TimeoutLimited<G> {
    fn count(&mut self, failure: &Failure) {
        self.timeouts += u32::from(matches!(failure, Failure::Fault(fault) if fault.kind == FaultKind::Timeout));
    }
}

impl<G: Game> Player<G> for TimeoutLimited<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        if self.timeouts >= MAX_TIMEOUTS {
            let message = format!("it was not run again after {MAX_TIMEOUTS} time-outs");
            return Err(Fault::new(FaultKind::Timeout, message).into());
        }
        self.bot.begin(seat, seed).inspect_err(|failure| self.count(failure))
    }

    fn prepare(&mut self, view: &G::View) {
        self.bot.prepare(view);
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        self.bot.act(view).inspect_err(|failure| self.count(failure))
    }

    fn end(&mut self, view: &G::View, outcome: &Outcome) {
        self.bot.end(view, outcome);
    }

    fn watch(&mut self, stop: &Stop) {
        self.bot.watch(stop);
    }
}
