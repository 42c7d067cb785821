use wardroom_core::{
    BadInput, BuiltIn, Entrant, GameSeed, HostTrouble, Playable, Played, Player, Seat, Seated, Seed, Source, Stop,
    Terms, check_seats, play_until,
};

use crate::Series;

/// One side of a match: a name, and a way to make a fresh player for each series.
pub struct Contender<'a, G: Playable> {
    name: String,
    built_in: Option<&'static str>,
    brings: Option<Source>,
    make: Box<dyn Fn() -> Box<dyn Player<G>> + Send + Sync + 'a>,
}

impl<'a, G: Playable> Contender<'a, G> {
    /// A contender whose players come from `make`. Its name is part of every game's seed.
    pub fn new(name: impl Into<String>, make: impl Fn() -> Box<dyn Player<G>> + Send + Sync + 'a) -> Self {
        Contender { name: name.into(), built_in: None, brings: None, make: Box::new(make) }
    }

    /// A built-in player as a contender.
    pub fn built_in(player: &BuiltIn<G>) -> Self {
        Contender { built_in: Some(player.name), ..Contender::new(player.name, player.make) }
    }

    /// The same contender with something of its own, such as a fleet.
    #[must_use]
    pub fn bringing(self, brings: Option<Source>) -> Self {
        Contender { brings, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Games among the same contenders, who move round one seat from each game to the next.
pub struct Match<'a, G: Playable> {
    contenders: Vec<Contender<'a, G>>,
    terms: Terms,
    seed: Seed,
}

/// A finished game of a match.
#[non_exhaustive]
pub struct MatchGame<G: Playable> {
    /// Which game it was, counted from 0.
    pub number: u64,
    /// The seat of each contender, in the match's order.
    pub seats: Vec<Seat>,
    /// What happened, by seat.
    pub played: Played<G>,
}

/// Why a series was not played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The terms do not make a game for these contenders.
    #[error(transparent)]
    Terms(#[from] BadInput),
    /// This machine could not run a player.
    #[error(transparent)]
    Host(#[from] HostTrouble),
    /// A stop was requested.
    #[error("the match was stopped")]
    Stopped,
}

impl<'a, G: Playable> Match<'a, G> {
    /// Arranges a match, having checked that the terms make a game for these contenders.
    pub fn new(contenders: Vec<Contender<'a, G>>, terms: Option<Source>, seed: Seed) -> Result<Self, BadInput> {
        Match::under(contenders, Terms::new(terms, None), seed)
    }

    /// [`new`](Match::new), for terms that may include a file of rules.
    pub fn under(contenders: Vec<Contender<'a, G>>, terms: Terms, seed: Seed) -> Result<Self, BadInput> {
        let arranged = Match { contenders, terms, seed };
        arranged.set_up(0)?;
        Ok(arranged)
    }

    /// The contenders, in the order given.
    pub fn contenders(&self) -> &[Contender<'a, G>] {
        &self.contenders
    }

    /// Plays one series with fresh players, and hands each game to `each` as it ends. A stop gives up the game in play.
    pub fn play_series(
        &self,
        series: &Series,
        stop: &Stop,
        mut each: impl FnMut(MatchGame<G>),
    ) -> Result<(), MatchError> {
        let mut players: Vec<_> = self.contenders.iter().map(|contender| (contender.make)()).collect();
        players.iter_mut().for_each(|player| player.watch(stop));
        for number in series.games() {
            if stop.is_requested() {
                return Err(MatchError::Stopped);
            }
            let setup = self.set_up(number)?;
            let seated = self.contenders.iter().zip(&mut players);
            let mut seated: Vec<_> =
                seated.map(|(who, player)| Seated { name: &who.name, player: player.as_mut() }).collect();
            seated.rotate_right(self.rotation(number));
            let played = play_until(setup, &mut seated, self.game_seed(number), stop)
                .map_err(|trouble| if stop.is_requested() { MatchError::Stopped } else { trouble.into() })?;
            let mut seats: Vec<_> = Seat::all(seated.len()).collect();
            seats.rotate_left(self.rotation(number));
            each(MatchGame { number, seats, played });
        }
        Ok(())
    }

    fn rotation(&self, number: u64) -> usize {
        number.checked_rem(self.contenders.len() as u64).unwrap_or(0) as usize
    }

    fn game_seed(&self, number: u64) -> GameSeed {
        GameSeed::new(self.seed, &self.contenders.iter().map(Contender::name).collect::<Vec<_>>(), number)
    }

    fn set_up(&self, number: u64) -> Result<G::Setup, BadInput> {
        let mut entrants: Vec<_> =
            self.contenders.iter().map(|who| Entrant::new(who.built_in, who.brings.as_ref())).collect();
        entrants.rotate_right(self.rotation(number));
        let setup = G::set_up_under(&self.terms, &entrants, self.game_seed(number).setup())?;
        check_seats::<G>(&setup, entrants.len()).map(|()| setup)
    }
}
