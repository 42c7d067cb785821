//! Writes a sitting to the database as it goes, and passes each change on to the front end.

use wardroom_core::{Outcome, Playable, Seat, Seed};
use wardroom_store::{GameId, SeatResult, Snapshot, Store, StoreError};
use wardroom_table::{Change, Live, Watcher};

use crate::Seating;

/// A sitting at one moment.
#[non_exhaustive]
pub struct Sight<'a, G: Playable> {
    /// The game. Its referee gives frames and views.
    pub live: &'a Live<G>,
    /// Who sits where.
    pub seating: &'a Seating,
    /// The number that it is stored under, which changes as it goes. Once it is over, that of its replay.
    pub stored_as: Option<GameId>,
    /// Why the latest change could not be saved.
    pub unsaved: Option<&'a StoreError>,
}

impl<G: Playable> Sight<'_, G> {
    /// Whether the game as it stands is in the database.
    pub fn is_saved(&self) -> bool {
        self.stored_as.is_some() && self.unsaved.is_none()
    }
}

/// Hears of every change in order, under the table's lock, on whichever thread made it. It should pass on what it
/// needs and return.
pub type Listener<G> = Box<dyn FnMut(&Sight<'_, G>, Change) + Send>;

pub(crate) struct Keeper<G: Playable> {
    pub(crate) seating: Seating,
    pub(crate) store: Option<Store>,
    /// The stored copy, and how many steps it has.
    pub(crate) saved: Option<(GameId, usize)>,
    pub(crate) unsaved: Option<StoreError>,
    pub(crate) listener: Listener<G>,
}

impl<G: Playable> Watcher<G> for Keeper<G> {
    fn changed(&mut self, live: &Live<G>, change: Change) {
        self.unsaved = self.save(live, change).err();
        let Keeper { seating, saved, unsaved, listener, .. } = self;
        listener(&Sight { live, seating, stored_as: saved.map(|(id, _)| id), unsaved: unsaved.as_ref() }, change);
    }
}

impl<G: Playable> Keeper<G> {
    pub(crate) fn sight<'a>(&'a self, live: &'a Live<G>) -> Sight<'a, G> {
        Sight { live, seating: &self.seating, stored_as: self.saved.map(|(id, _)| id), unsaved: self.unsaved.as_ref() }
    }

    fn save(&mut self, live: &Live<G>, change: Change) -> Result<(), StoreError> {
        let Some(store) = &self.store else { return Ok(()) };
        let id = match (live.referee().outcome(), self.saved) {
            (Some(outcome), _) => {
                let id = self.finish(store, live, outcome)?;
                // A game is scored once, whatever becomes of its seats afterwards.
                self.store = None;
                id
            }
            (None, Some((id, steps))) if change == Change::Step && self.append(store, live, id, steps) => id,
            (None, _) if self.is_worth_resuming(live) => store.save_game(self.saved, &self.snapshot(live))?,
            (None, _) => return Ok(()),
        };
        self.saved = Some((id, live.steps()));
        Ok(())
    }

    /// Adds the latest step to a stored copy that lacks nothing else. If this fails the game is written anew, which
    /// mends a gap, and parts ways with another copy of the program that resumed the same game.
    fn append(&self, store: &Store, live: &Live<G>, id: GameId, steps: usize) -> bool {
        let [step] = &live.referee().replay().steps[steps..] else { return false };
        self.unsaved.is_none() && serde_json::to_string(step).is_ok_and(|step| store.add_step(id, steps, &step).is_ok())
    }

    fn is_worth_resuming(&self, live: &Live<G>) -> bool {
        let a_person_has_moved = || {
            let has_moved = |seat| live.referee().replay().steps.iter().any(|step| step.is_by(seat));
            self.seating.people().any(|(seat, _)| has_moved(seat))
        };
        self.saved.is_some() || self.seating.link.is_some() || a_person_has_moved()
    }

    fn snapshot(&self, live: &Live<G>) -> Snapshot<'_> {
        let replay = live.referee().replay();

        Snapshot {
            link: self.seating.link.as_deref(),
            game: G::NAME,
            title: format!("{}: {}", G::variant(&replay.setup), replay.players.join(" v ")),
            seating: serde_json::to_string(&self.seating).expect("a seating has only text keys"),
            replay: replay.to_json(),
            people: self.seating.people().map(|(_, person)| person).collect(),
        }
    }

    fn finish(&self, store: &Store, live: &Live<G>, outcome: &Outcome) -> Result<GameId, StoreError> {
        let (replay, state) = (live.referee().replay(), live.referee().state());
        let variant = G::variant(&replay.setup);
        let board = Seed(0).named(&serde_json::to_string(&replay.setup).unwrap_or_default()).to_string();
        let others = |seat: Seat| {
            let others = Seat::all(replay.players.len()).filter(|&other| other != seat);
            others.map(|other| replay.players[other.0].as_str()).collect::<Vec<_>>().join(", ")
        };
        let results = self.seating.people().map(|(seat, person)| SeatResult {
            person,
            variant: &variant,
            board: &board,
            opponent: others(seat),
            won: outcome.winners.contains(&seat),
            turns: outcome.turns[seat.0],
            points: outcome.points[seat.0],
            assisted: self.seating.places[seat.0].assisted,
            learn: Box::new(move |known| G::habits(known, state, seat)),
        });
        store.finish_game(self.saved, &self.snapshot(live), &results.collect::<Vec<_>>())
    }
}
