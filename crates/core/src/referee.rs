use crate::{
    Audience, Dice, Failure, FaultKind, FaultMark, Game, HostTrouble, Illegal, Outcome, Penalty, Player, Replay,
    ReplayError, Seat, Seed, Step, ToAct,
};

/// Holds one game's state, lets only the right seats act on it, and records what they do.
pub struct Referee<G: Game> {
    state: G::State,
    events: Vec<G::Event>,
    dice: Dice,
    replay: Replay<G>,
}

impl<G: Game> Referee<G> {
    /// Starts a game. `players` names each seat, for the record.
    pub fn new(setup: G::Setup, players: Vec<String>, dice: Seed) -> Referee<G> {
        let state = G::start(&setup);
        Referee::at(setup, state, players, dice)
    }

    /// Takes up a game at `state`, which [`position_of`](crate::Playable::position_of) gave. Its replay lacks the steps
    /// that led there, and so does not play back.
    pub fn at(setup: G::Setup, mut state: G::State, players: Vec<String>, dice: Seed) -> Referee<G> {
        G::name_players(&mut state, &players);
        let replay = Replay { players, setup, steps: Vec::new(), faults: Vec::new(), outcome: G::outcome(&state) };
        Referee { state, events: Vec::new(), dice: Dice::new(dice), replay }
    }

    /// Draws the coming chance results from another seed.
    pub fn reseed(&mut self, dice: Seed) {
        self.dice = Dice::new(dice);
    }

    /// Plays a replay through, checking every step, and carries on from its end with new dice.
    pub fn resume(replay: Replay<G>, dice: Seed) -> Result<Referee<G>, ReplayError> {
        Referee::play_back(replay, dice, |_| Ok(()))
    }

    /// [`resume`](Referee::resume), showing `watch` the start and the game after each step.
    pub(crate) fn play_back(
        replay: Replay<G>,
        dice: Seed,
        mut watch: impl FnMut(&Referee<G>) -> Result<(), ReplayError>,
    ) -> Result<Referee<G>, ReplayError> {
        let Replay { players, setup, steps, faults, outcome } = replay;
        if players.len() != G::seats(&setup) || faults.iter().any(|fault| fault.seat.0 >= players.len()) {
            return Err(ReplayError::Damaged("its players do not match its seats".into()));
        }
        let mut referee = Referee::new(setup, players, dice);
        watch(&referee)?;
        for (index, step) in steps.into_iter().enumerate() {
            referee.repeat(step).map_err(|why| ReplayError::Damaged(format!("at step {}, {why}", index + 1)))?;
            watch(&referee)?;
        }
        if referee.replay.outcome != outcome {
            return Err(ReplayError::Damaged("its steps do not lead to its result".into()));
        }
        referee.replay.faults = faults;
        Ok(referee)
    }

    fn repeat(&mut self, step: Step<G::Action>) -> Result<(), String> {
        let events = match &step {
            Step::Adjudicate if self.outcome().is_some() => return Err("the game is over".into()),
            Step::Adjudicate => G::adjudicate(&mut self.state),
            Step::Walkover { winner } if self.walkover_due() == Some(*winner) => G::walkover(&mut self.state, *winner),
            Step::Walkover { .. } => return Err("no walkover is due to that player".into()),
            Step::Act { actions, rolls } => {
                self.check_turn(actions).map_err(|illegal| illegal.reason)?;
                let mut dice = Dice::recorded(rolls.clone());
                let events = G::apply(&mut self.state, actions, &mut dice).map_err(|illegal| illegal.reason)?;
                if !dice.matched_the_record() {
                    return Err("the chance results do not fit the actions".into());
                }
                events
            }
        };
        self.record(step, events);
        Ok(())
    }

    /// Carries out the actions of the seats that may act, or changes nothing.
    pub fn apply(&mut self, actions: Vec<(Seat, G::Action)>) -> Result<(), Illegal> {
        self.check_turn(&actions)?;
        let events = G::apply(&mut self.state, &actions, &mut self.dice)?;
        let rolls = self.dice.take_rolls();
        self.record(Step::Act { actions, rolls }, events);
        Ok(())
    }

    /// Stops the game if the rules say so, given [`ticks`](Game::should_adjudicate). Returns whether it did.
    pub fn adjudicate_if_due(&mut self, ticks: u64) -> bool {
        let due = self.outcome().is_none() && G::should_adjudicate(&self.state, ticks);
        if due {
            let events = G::adjudicate(&mut self.state);
            self.record(Step::Adjudicate, events);
        }
        due
    }

    /// Gives the game to the last seat that has not forfeited, as matches and contests do.
    pub(crate) fn award_walkover_if_due(&mut self) {
        let Some(winner) = self.walkover_due() else { return };
        let events = G::walkover(&mut self.state, winner);
        self.record(Step::Walkover { winner }, events);
    }

    /// After a resignation, the one seat of several that has not resigned, unless it has won already.
    fn walkover_due(&self) -> Option<Seat> {
        let Some(Step::Act { actions, .. }) = self.replay.steps.last() else { return None };
        if !actions.iter().any(|(_, action)| Self::is_resignation(action)) {
            return None;
        }
        let mut remaining: Vec<_> = Seat::all(self.replay.players.len()).collect();
        for step in &self.replay.steps {
            if let Step::Act { actions, .. } = step {
                for (seat, _) in actions.iter().filter(|(_, action)| Self::is_resignation(action)) {
                    remaining.retain(|other| other != seat);
                }
            }
        }
        let [last] = remaining[..] else { return None };
        let has_won = self.outcome().is_some_and(|outcome| outcome.sole_winner() == Some(last));
        (self.replay.players.len() > 1 && !has_won).then_some(last)
    }

    /// Rules on a player that gave no action, or an illegal one. A fault is noted, and costs the game's [`Penalty`]:
    /// the seat resigns, or this returns its stand-in. The host's trouble, and a stand-in's fault, cost nothing.
    pub fn penalise(&mut self, seat: Seat, failure: &Failure) -> Result<Option<Box<dyn Player<G>>>, HostTrouble> {
        match failure {
            Failure::Host(trouble) => return Err(trouble.clone()),
            Failure::Fault(fault) if self.replay.faults.iter().any(|mark| mark.seat == seat) => {
                return Err(HostTrouble(format!("{} could not go on after a fault: {fault}", G::TITLE)));
            }
            Failure::Fault(fault) => self.mark_fault(seat, fault.kind),
        }
        match G::penalty() {
            Penalty::StandIn(make) => Ok(Some(make())),
            Penalty::Forfeit(resignation) => {
                // Refused only if the game is already over for this seat, which leaves nothing to forfeit.
                let _ = self.apply(vec![(seat, resignation)]);
                Ok(None)
            }
        }
    }

    /// The seat that gave up in this step, if one did.
    pub fn resigner(step: &Step<G::Action>) -> Option<Seat> {
        let Step::Act { actions, .. } = step else { return None };
        actions.iter().find(|(_, action)| Self::is_resignation(action)).map(|(seat, _)| *seat)
    }

    /// Notes a fault in the replay.
    pub fn mark_fault(&mut self, seat: Seat, kind: FaultKind) {
        self.replay.faults.push(FaultMark { seat, step: self.replay.steps.len(), kind });
    }

    /// Changes the name that the record has for a seat.
    pub fn rename(&mut self, seat: Seat, name: String) {
        if let Some(player) = self.replay.players.get_mut(seat.0) {
            *player = name;
            G::name_players(&mut self.state, &self.replay.players);
        }
    }

    fn check_turn(&self, actions: &[(Seat, G::Action)]) -> Result<(), Illegal> {
        let first = actions.first().map_or(Seat(0), |(seat, _)| *seat);
        let Some(to_act) = self.to_act() else {
            return Err(Illegal::new(first, "the game is over"));
        };
        let in_turn = match (&to_act, actions) {
            (_, [(seat, action)]) if Self::is_resignation(action) => seat.0 < self.replay.players.len(),
            (ToAct::Together(seats), _) => seats.iter().eq(actions.iter().map(|(seat, _)| seat)),
            (_, [(seat, _)]) => to_act.seats().contains(seat),
            _ => false,
        };
        if in_turn { Ok(()) } else { Err(Illegal::new(first, "it is not this player's turn")) }
    }

    /// Whether this is the action by which a seat gives up.
    pub fn is_resignation(action: &G::Action) -> bool {
        matches!(G::penalty(), Penalty::Forfeit(resignation) if resignation == *action)
    }

    fn record(&mut self, step: Step<G::Action>, events: Vec<G::Event>) {
        self.replay.steps.push(step);
        self.replay.outcome = G::outcome(&self.state);
        self.events = events;
    }

    /// Who may act, unless the game is over.
    pub fn to_act(&self) -> Option<ToAct> {
        self.outcome().is_none().then(|| G::to_act(&self.state))
    }

    /// Whether the game is waiting for `seat`.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.to_act().is_some_and(|to_act| to_act.seats().contains(&seat))
    }

    /// The whole truth, which no player may be shown.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> G::View {
        G::view(&self.state, seat)
    }

    /// The picture after the latest step.
    pub fn frame(&self, audience: Audience) -> G::Frame {
        G::frame(&self.state, &self.events, audience)
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.replay.outcome.as_ref()
    }

    /// The record so far.
    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// Gives up the record.
    pub fn into_replay(self) -> Replay<G> {
        self.replay
    }
}

// Deriving this would ask the same of `G`, which is only a name.
impl<G: Game> Clone for Referee<G> {
    fn clone(&self) -> Self {
        Referee {
            state: self.state.clone(),
            events: self.events.clone(),
            dice: self.dice.clone(),
            replay: self.replay.clone(),
        }
    }
}
