//! How people part from a game: its records, playing again, leaving, and being forgotten.

use wardroom_core::{Playable, Seat, Seed};
use wardroom_store::{Best, GameId, Score, ScoreFilter, StoreError};

use crate::board::board_of;
use crate::{Place, Request, Seating, Session, SessionError, Stage};

/// What came of asking to play again.
#[derive(Debug)]
pub enum Rematch<T> {
    /// The others have yet to accept.
    Offered,
    /// Everybody has accepted, and this is the new game.
    Opened(T),
    /// The game to play is at this link already.
    At(String),
}

/// The scoreboard of one game's board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Records {
    /// The best of those who faced the same opponents, and then this game's people if they are not among them.
    pub bests: Vec<Best>,
    /// The latest results, newest first.
    pub latest: Vec<Score>,
    /// This game's number, which is its rows' [`Best::latest`] and [`Score::replay`].
    pub game: Option<GameId>,
}

impl<G: Playable> Session<G> {
    /// The scoreboard to show after the game, with about so many rows in each list.
    pub fn records(&self, rows: usize) -> Result<Records, StoreError> {
        let Some(store) = &self.store else { return Ok(Records::default()) };
        let (board, game, served) = self.look(|state| {
            (board_of::<G>(&state.live.referee().replay().setup), state.stored_as, state.seating.link.is_some())
        });
        let filter = ScoreFilter { game: Some(G::NAME), served, ..ScoreFilter::default() };
        let all = store.bests_on(Some(&board), filter)?;
        let is_own = |best: &Best| game.is_some() && best.latest == game;
        let opponents: Vec<_> = all.iter().filter(|best| is_own(best)).map(|best| best.opponent.clone()).collect();
        let rivals = all.into_iter().filter(|best| opponents.is_empty() || opponents.contains(&best.opponent));
        let bests =
            rivals.enumerate().filter(|(rank, best)| *rank < rows || is_own(best)).map(|(_, best)| best).collect();
        let latest = store.scores_on(Some(&board), ScoreFilter { limit: rows.try_into().ok(), ..filter })?;
        Ok(Records { bests, latest, game })
    }

    /// Offers or accepts a rematch, or starts an unfinished game again for somebody who has the table to themselves.
    ///
    /// Once everybody has asked, `open` is called with the new game's set-up and seating. If it succeeds, an unfinished
    /// game is discarded. `link` is the new game's name on a server.
    pub fn play_again<T, E: From<SessionError>>(
        &self,
        visitor: &str,
        seed: Seed,
        link: Option<String>,
        open: impl FnOnce(G::Setup, Seating) -> Result<T, E>,
    ) -> Result<Rematch<T>, E> {
        let _request = self.begin_request(Request::PlayAgain).map_err(SessionError::from)?;
        self.check_player(visitor)?;
        let (stage, seating, replay) = (self.stage(), self.look(|state| state.seating.clone()), self.replay());
        if replay.outcome.is_none() && !seating.is_alone(visitor) {
            return Err(SessionError::Forbidden("you cannot start again while others are playing").into());
        }
        // A game that has not begun is as new as any, and its invitation has been sent.
        if let Some(link) = if stage == Stage::Waiting { &seating.link } else { &seating.rematch_link } {
            return Ok(Rematch::At(link.clone()));
        }
        if seating.people().any(|(seat, person)| person.visitor != visitor && !seating.places[seat.0].wants_rematch) {
            self.update(|seating| seating.places_of(visitor).for_each(|place| place.wants_rematch = true));
            return Ok(Rematch::Offered);
        }
        let mut next = Seating { link: link.clone(), host: visitor.to_owned(), ..seating.rematch(seed) };
        for (place, first_name) in next.places.iter_mut().zip(replay.players) {
            if place.person.is_none() && !place.open {
                place.robot = Some(first_name);
            }
        }
        let opened = open(replay.setup, next)?;
        self.discard().map_err(SessionError::from)?;
        self.update(|seating| {
            withdraw_offers(seating);
            seating.rematch_link = link;
        });
        Ok(Rematch::Opened(opened))
    }

    /// Refuses the offer of a rematch, or withdraws it.
    pub fn decline(&self, visitor: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::Decline)?;
        self.check_player(visitor)?;
        self.update(withdraw_offers);
        Ok(())
    }

    /// Leaves for good, which takes the game off this visitor's list and costs them no loss. Returns whether they were
    /// its last person; an unfinished game is then discarded.
    pub fn leave(&self, visitor: &str) -> Result<bool, SessionError> {
        let _request = self.begin_request(Request::Leave)?;
        self.check_player(visitor)?;
        let (stage, is_last) = self.look(|state| (state.stage(), state.seating.is_alone(visitor)));
        if is_last {
            self.discard()?;
        }
        self.change_places(visitor, |place| match stage {
            Stage::Waiting => *place = Place::open(),
            _ => place.left = true,
        });
        Ok(is_last)
    }

    /// Takes the name of a visitor who has left out of the game, which the others keep.
    pub fn forget(&self, visitor: &str) {
        let _request = self.lock();
        if self.look(|state| state.seating.places.iter().any(|place| place.is_of(visitor))) {
            self.change_places(visitor, |place| (place.person, place.left) = (None, true));
        }
    }

    /// Changes each place of a visitor who is going, and gives the record its new name.
    fn change_places(&self, visitor: &str, change: impl Fn(&mut Place)) {
        let mut seating = self.look(|state| state.seating.clone());
        for seat in Seat::all(seating.places.len()) {
            if seating.places[seat.0].is_of(visitor) {
                change(&mut seating.places[seat.0]);
                self.table.rename(seat, seating.name(seat));
            }
        }
        withdraw_offers(&mut seating);
        if seating.host == visitor {
            let heir = seating.people().next().map(|(_, person)| person.visitor.clone());
            seating.host = heir.unwrap_or_default();
        }
        self.update(|old| *old = seating);
    }
}

fn withdraw_offers(seating: &mut Seating) {
    seating.places.iter_mut().for_each(|place| place.wants_rematch = false);
}
