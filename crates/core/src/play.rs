//! One game from start to end, without a clock: the way matches and contests play.

use crate::{
    Failure, Fault, Game, GameSeed, HostTrouble, Illegal, Outcome, Player, Referee, Replay, Schedule, Seat, Stop,
};

/// A player in its seat.
pub struct Seated<'a, G: Game> {
    /// Its name, for the replay.
    pub name: &'a str,
    /// The player.
    pub player: &'a mut dyn Player<G>,
}

/// A finished game.
#[non_exhaustive]
pub struct Played<G: Game> {
    /// How it ended.
    pub outcome: Outcome,
    /// Each seat's fault, if it had one.
    pub faults: Vec<Option<Fault>>,
    /// The last state.
    pub state: G::State,
    /// The record.
    pub replay: Replay<G>,
}

/// Plays a game to its end. A fault costs its player the game's [`Penalty`](crate::Penalty); only the host's own trouble is an error.
/// Whoever forfeits has lost, and the last player who has not forfeited has won.
///
/// # Panics
/// If the number of players is not the set-up's number of seats.
pub fn play<G: Game>(setup: G::Setup, seats: &mut [Seated<'_, G>], seed: GameSeed) -> Result<Played<G>, HostTrouble> {
    play_until(setup, seats, seed, &Stop::default())
}

/// [`play`], which voids the game as soon as `stop` is requested. To cut a slow answer short too, have the players
/// [`watch`](Player::watch) the same stop.
pub fn play_until<G: Game>(
    setup: G::Setup,
    seats: &mut [Seated<'_, G>],
    seed: GameSeed,
    stop: &Stop,
) -> Result<Played<G>, HostTrouble> {
    assert_eq!(seats.len(), G::seats(&setup), "every seat needs one player");
    let names = seats.iter().map(|seated| seated.name.to_owned()).collect();
    let mut game = InPlay {
        referee: Referee::new(setup, names, seed.dice()),
        faults: vec![None; seats.len()],
        stand_ins: seats.iter().map(|_| None).collect(),
        seats,
        seed,
        stop,
    };
    game.begin()?;
    let mut schedule = Schedule::new(seed);
    loop {
        let seats = schedule.next(&mut game.referee);
        if seats.is_empty() {
            return Ok(game.end());
        }
        game.step(&seats)?;
    }
}

struct InPlay<'a, 'p, G: Game> {
    referee: Referee<G>,
    seats: &'a mut [Seated<'p, G>],
    stand_ins: Vec<Option<Box<dyn Player<G>>>>,
    faults: Vec<Option<Fault>>,
    seed: GameSeed,
    stop: &'a Stop,
}

impl<G: Game> InPlay<'_, '_, G> {
    fn player(&mut self, seat: Seat) -> &mut dyn Player<G> {
        match &mut self.stand_ins[seat.0] {
            Some(stand_in) => stand_in.as_mut(),
            None => self.seats[seat.0].player,
        }
    }

    fn check_stop(&self) -> Result<(), HostTrouble> {
        if self.stop.is_requested() { Err(HostTrouble("the game was stopped".into())) } else { Ok(()) }
    }

    fn begin(&mut self) -> Result<(), HostTrouble> {
        // Two that fail to start are penalised in a drawn order, so that the first seat does not always lose.
        let mut seats: Vec<_> = Seat::all(self.seats.len()).collect();
        self.seed.order().named("begin").rng().shuffle(&mut seats);
        for seat in seats {
            if let Err(failure) = self.seats[seat.0].player.begin(seat, self.seed.player(seat)) {
                self.penalise(seat, failure)?;
            }
        }
        Ok(())
    }

    /// Asks these seats and applies their actions. A forfeit on the way takes the step's place.
    fn step(&mut self, seats: &[Seat]) -> Result<(), HostTrouble> {
        self.check_stop()?;
        let views: Vec<_> = seats.iter().map(|&seat| self.referee.view(seat)).collect();
        if seats.len() > 1 {
            seats.iter().zip(&views).for_each(|(&seat, view)| self.player(seat).prepare(view));
        }
        // The last to be asked is the last to finish, so waiting for it first saves waking up for each of the others.
        let mut answers: Vec<_> =
            seats.iter().zip(&views).rev().map(|(&seat, view)| self.player(seat).act(view)).collect();
        answers.reverse();
        loop {
            let actions = seats.iter().zip(&answers).map(|(&seat, answer)| match answer {
                Ok(action) => Ok((seat, action.clone())),
                Err(failure) => Err((seat, failure.clone())),
            });
            let refused = |illegal: Illegal| (illegal.seat, Fault::from(illegal).into());
            let applied = actions.collect::<Result<_, _>>().and_then(|all| self.referee.apply(all).map_err(refused));
            let Err((seat, failure)) = applied else { return Ok(()) };
            self.penalise(seat, failure)?;
            let (Some(stand_in), Some(at)) = (&mut self.stand_ins[seat.0], seats.iter().position(|&s| s == seat))
            else {
                return Ok(());
            };
            answers[at] = stand_in.act(&views[at]);
        }
    }

    fn penalise(&mut self, seat: Seat, failure: Failure) -> Result<(), HostTrouble> {
        // Ctrl-C may have reached the player too, and that is no fault of its own.
        self.check_stop()?;
        let stand_in = self.referee.penalise(seat, &failure)?;
        if let Failure::Fault(fault) = failure {
            self.faults[seat.0] = Some(fault);
        }
        let Some(stand_in) = stand_in else {
            self.referee.award_walkover_if_due();
            return Ok(());
        };
        let begun = self.stand_ins[seat.0].insert(stand_in).begin(seat, self.seed.player(seat).named("stand-in"));
        begun.or_else(|failure| self.penalise(seat, failure))
    }

    fn end(self) -> Played<G> {
        let outcome = self.referee.outcome().expect("nobody may act only once the game is over").clone();
        for (seat, seated) in Seat::all(self.seats.len()).zip(self.seats) {
            if self.faults[seat.0].is_none() {
                seated.player.end(&self.referee.view(seat), &outcome);
            }
        }
        let state = self.referee.state().clone();
        Played { outcome, faults: self.faults, state, replay: self.referee.into_replay() }
    }
}
