//! Writes a session to the database as it goes, and passes each change on to the front end.

use std::time::SystemTime;

use wardroom_core::{Input, Outcome, Playable, Referee, Seat};
use wardroom_store::{GameId, SeatResult, Snapshot, Store, StoreError};
use wardroom_table::{Change, Live, Watcher};

use crate::board::board_of;
use crate::{Seating, SessionState, assistance};

/// Hears of every change in order, under the table's lock, on whichever thread made it. It should pass on what it
/// needs and return.
pub type Listener<G> = Box<dyn FnMut(&SessionState<'_, G>, Change) + Send>;

pub(crate) struct Recorder<G: Playable> {
    pub(crate) seating: Seating,
    /// One for each seat, if the game has any.
    pub(crate) inputs: Vec<Box<dyn Input<G>>>,
    pub(crate) store: Option<Store>,
    pub(crate) saved: Option<Saved>,
    pub(crate) unsaved: Option<StoreError>,
    pub(crate) listener: Listener<G>,
}

/// What the stored copy of the game holds.
pub(crate) struct Saved {
    pub(crate) id: GameId,
    pub(crate) steps: usize,
    pub(crate) faults: usize,
    pub(crate) seating: String,
    pub(crate) is_finished: bool,
}

impl<G: Playable> Watcher<G> for Recorder<G> {
    fn changed(&mut self, live: &Live<G>, change: Change) {
        // Help may have been given at another table since this game began.
        if let Some(store) = self.store.as_ref().filter(|_| change == Change::Step && live.is_over()) {
            assistance::recall::<G>(store, &live.referee().replay().setup, &mut self.seating);
        }
        self.unsaved = self.save(live, change).err();
        let Recorder { seating, inputs, saved, unsaved, listener, .. } = self;
        let stored_as = saved.as_ref().map(|saved| saved.id);
        listener(&SessionState { live, seating, stored_as, unsaved: unsaved.as_ref(), inputs }, change);
    }
}

impl<G: Playable> Recorder<G> {
    pub(crate) fn state<'a>(&'a self, live: &'a Live<G>) -> SessionState<'a, G> {
        let (stored_as, unsaved) = (self.saved.as_ref().map(|saved| saved.id), self.unsaved.as_ref());
        SessionState { live, seating: &self.seating, stored_as, unsaved, inputs: &self.inputs }
    }

    /// Brings the stored copy up to date, by the least write that does so.
    fn save(&mut self, live: &Live<G>, change: Change) -> Result<(), StoreError> {
        let Some(store) = &self.store else { return Ok(()) };
        let seating = serde_json::to_string(&self.seating).expect("a seating has only text keys");
        let (steps, faults) = (live.steps(), live.referee().replay().faults.len());
        let lacks_only_steps = |saved: &Saved| !live.is_over() && saved.seating == seating && saved.faults == faults;
        let earlier = self.saved.as_ref().map(|saved| (saved.id, saved.steps));
        let id = match (&self.saved, live.referee().outcome()) {
            // A game is scored once, whatever becomes of its seats afterwards.
            (Some(saved), _) if saved.is_finished && saved.seating == seating => return Ok(()),
            (Some(saved), _) if saved.is_finished => store.reseat_game(saved.id, &seating).map(|()| saved.id)?,
            (Some(saved), _) if lacks_only_steps(saved) && saved.steps == steps => return Ok(()),
            (Some(saved), _) if lacks_only_steps(saved) && change == Change::Step && append(store, live, saved) => {
                saved.id
            }
            (_, Some(outcome)) => self.finish(store, earlier, live, &seating, outcome)?,
            _ if self.is_worth_resuming(live) => store.save_game(earlier, &self.snapshot(live, &seating))?,
            _ => return Ok(()),
        };
        self.saved = Some(Saved { id, steps, faults, seating, is_finished: live.is_over() });
        Ok(())
    }

    fn is_worth_resuming(&self, live: &Live<G>) -> bool {
        let a_person_has_moved = || {
            let has_moved = |seat| live.referee().replay().steps.iter().any(|step| step.is_by(seat));
            self.seating.people().any(|(seat, _)| has_moved(seat))
        };
        self.saved.is_some() || self.seating.link.is_some() || a_person_has_moved()
    }

    fn snapshot(&self, live: &Live<G>, seating: &str) -> Snapshot<'_> {
        let replay = live.referee().replay();
        Snapshot {
            link: self.seating.link.as_deref(),
            game: G::NAME,
            title: format!("{}: {}", G::variant(&replay.setup), replay.players.join(" v ")),
            seating: seating.to_owned(),
            replay: replay.to_json(),
            // Those who have left too, so that they can have their name taken out.
            people: self.seating.places.iter().filter_map(|place| place.person.as_ref()).collect(),
        }
    }

    fn finish(
        &self,
        store: &Store,
        earlier: Option<(GameId, usize)>,
        live: &Live<G>,
        seating: &str,
        outcome: &Outcome,
    ) -> Result<GameId, StoreError> {
        let (replay, state) = (live.referee().replay(), live.referee().state());
        let (variant, board) = (G::variant(&replay.setup), board_of::<G>(&replay.setup));
        let as_opponent = |seat: Seat| match &replay.players[seat.0] {
            name if self.seating.places[seat.0].person.is_some() && G::built_in(name).is_ok() => {
                format!("{name} (person)")
            }
            name => name.clone(),
        };
        let others = |seat: Seat| Seat::all(replay.players.len()).filter(move |&other| other != seat);
        let result = |(seat, person)| SeatResult {
            person,
            variant: &variant,
            board: &board,
            opponent: others(seat).map(as_opponent).collect::<Vec<_>>().join(", "),
            won: outcome.winners.contains(&seat),
            turns: outcome.turns[seat.0],
            points: outcome.points[seat.0],
            assisted: self.seating.places[seat.0].assisted,
            learn: Box::new(move |known| G::habits(known, state, seat)),
        };
        let is_scored = G::interface().is_scored(&replay.setup, SystemTime::now());
        let results = if is_scored { self.seating.people().map(result).collect() } else { Vec::new() };
        let game = self.snapshot(live, seating);
        match replay.steps.last().and_then(Referee::<G>::resigner) {
            Some(_) => store.finish_game_by_forfeit(earlier, &game, &results),
            None => store.finish_game(earlier, &game, &results),
        }
    }
}

/// Adds the latest step to a stored copy that lacks nothing else. If this fails the game is written anew, which mends a
/// gap, and parts ways with another copy of the program that resumed the same game.
fn append<G: Playable>(store: &Store, live: &Live<G>, saved: &Saved) -> bool {
    let [step] = &live.referee().replay().steps[saved.steps..] else { return false };
    serde_json::to_string(step).is_ok_and(|step| store.add_step(saved.id, saved.steps, &step).is_ok())
}
