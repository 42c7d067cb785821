//! Showing a bot fixed positions: those of a habit, and those on which bots are compared.

use std::sync::{Arc, Mutex};

use wardroom_arena::{Contender, Match, Series};
use wardroom_contest::ContestError;
use wardroom_core::{Failure, Game, Outcome, Playable, Player, Seat, Seed, Stop};

use super::{Candidate, Measurement, RANDOM, play};
use crate::Choices;

/// How often the random player sees each position.
const RANDOM_TRIES: u64 = 40;
/// The most positions on which bots are compared. Different strategies may agree until the middle of a game.
const MAX_CHOICES: usize = 400;
/// A bot that has had this many faults is shown no more positions.
const MAX_FAULTS: usize = 4;

pub(super) fn measure<G: Playable>(candidate: &Candidate<'_>, name: &str) -> Result<Measurement, ContestError> {
    let scheme = candidate.scheme;
    let habit = G::marking().habit(name, scheme.rules.as_ref(), scheme.seed)?;
    let (mut bot, mut random) = (play::player::<G>(candidate), (G::built_in(RANDOM)?.make)());
    bot.watch(candidate.stop);
    let mut found = Measurement { counted: habit.counted(), advice: habit.advice(), ..Measurement::default() };
    let mut random_mistakes = 0;
    for (number, position) in (0..).zip(habit.positions()) {
        let seed = scheme.seed.named("position").named(name).numbered(number);
        let mut choices = 0;
        for attempt in 0..RANDOM_TRIES {
            let action = answer(&mut *random, position, seed.numbered(attempt)).expect("built-in players do not fail");
            let judgement = habit.judge(position, &action);
            (choices, random_mistakes) = (judgement.choices, random_mistakes + judgement.mistakes);
        }
        found.choices += choices;
        match (found.faults.len() < MAX_FAULTS).then(|| answer(&mut *bot, position, seed)) {
            Some(Ok(action)) => {
                let judgement = habit.judge(position, &action);
                found.has_answered = true;
                found.mistakes += judgement.mistakes;
                found.example = found.example.or(judgement.example);
            }
            Some(Err(Failure::Host(trouble))) => return Err(trouble.into()),
            Some(Err(Failure::Fault(fault))) => {
                found.mistakes += choices;
                found.faults.push(fault);
            }
            None => found.mistakes += choices,
        }
    }
    found.random_share = f64::from(random_mistakes) / (RANDOM_TRIES as f64 * f64::from(found.choices.max(1)));
    Ok(found)
}

/// A player's action in a game that begins at `position`, and ends there as a draw.
fn answer<G: Game>(player: &mut dyn Player<G>, position: &G::View, seed: Seed) -> Result<G::Action, Failure> {
    player.begin(Seat(0), seed)?;
    let action = player.act(position)?;
    player.end(position, &Outcome::new(Vec::new(), vec![0; 2], vec![1; 2]));
    Ok(action)
}

/// The positions are those of one game between two random players, which the bot cannot influence.
pub(super) fn choices<G: Playable>(candidate: &Candidate<'_>) -> Result<Choices, ContestError> {
    let (scheme, random) = (candidate.scheme, G::built_in(RANDOM)?);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let recorder = || -> Box<dyn Player<G>> { Box::new(Recorder { player: (random.make)(), seen: seen.clone() }) };
    let contenders = vec![Contender::new("recorder", recorder), Contender::built_in(random)];
    let arranged = Match::under(contenders, scheme.contest_terms(), scheme.seed)?;
    Series::cut(1).try_for_each(|series| arranged.play_series(&series, &Stop::default(), drop))?;

    let mut bot = play::player::<G>(candidate);
    bot.watch(candidate.stop);
    let mut choices = Choices::default();
    let mut ask = || -> Result<(), Failure> {
        bot.begin(Seat(0), scheme.seed.named("choices"))?;
        for position in seen.lock().expect("the game is over").iter() {
            let action = serde_json::to_string(&bot.act(position)?).expect("an action is plain data");
            choices.0.push(Seed(0).named(&action).0 as u32);
        }
        Ok(())
    };
    match ask() {
        Err(Failure::Host(trouble)) => Err(trouble.into()),
        // A bot may well be confused by moves that are not its own. What it chose until then will do.
        Ok(()) | Err(Failure::Fault(_)) => Ok(choices),
    }
}

/// A player that keeps the first views that it is shown.
struct Recorder<G: Game> {
    player: Box<dyn Player<G>>,
    seen: Arc<Mutex<Vec<G::View>>>,
}

impl<G: Game> Player<G> for Recorder<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.player.begin(seat, seed)
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        let mut seen = self.seen.lock().expect("nothing that holds it panics");
        if seen.len() < MAX_CHOICES {
            seen.push(view.clone());
        }
        self.player.act(view)
    }
}
