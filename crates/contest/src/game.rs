//! What a contest asks of its game, whichever that is.

use std::error::Error;
use std::marker::PhantomData;

use wardroom_arena::{Contender, Match};
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{BadInput, Film, Playable, Replay, Source};

use crate::ContestError;
use crate::format::Format;
use crate::job::{Conduct, Job, SeriesResult, Settings};
use crate::venue::{STAND_IN, Venue};

/// The most that the frames of one published replay may take.
const MAX_FILM_BYTES: u64 = 16 << 20;

pub(crate) trait AnyGame: Send + Sync {
    fn format(&self) -> Format;

    fn inspect(&self, source: &Source) -> Result<Vec<String>, BadInput>;

    /// Whether the terms make a game for two.
    fn check(&self, settings: &Settings) -> Result<(), BadInput>;

    fn play(&self, venue: &Venue, job: &Job) -> Result<(SeriesResult, [Conduct; 2]), ContestError>;

    /// A script that hands a replay's frames to the viewer, with these names in its seats and no others anywhere.
    fn film(&self, replay: &str, names: [&str; 2]) -> Result<String, Box<dyn Error>>;
}

pub(crate) fn of(game: GameName) -> Box<dyn AnyGame> {
    struct Erase;
    impl Visitor for Erase {
        type Output = Box<dyn AnyGame>;

        fn visit<G: Playable>(self) -> Box<dyn AnyGame> {
            Box::new(PhantomData::<G>)
        }
    }
    game.visit(Erase)
}

impl<G: Playable> AnyGame for PhantomData<G> {
    fn format(&self) -> Format {
        Format::of(G::NAME)
    }

    fn inspect(&self, source: &Source) -> Result<Vec<String>, BadInput> {
        G::inspect(source)
    }

    fn check(&self, settings: &Settings) -> Result<(), BadInput> {
        let make = G::built_in(STAND_IN)?.make;
        let contenders = vec![Contender::new(STAND_IN, make), Contender::new(STAND_IN, make)];
        Match::new(contenders, settings.terms.clone(), settings.seed).map(drop).map_err(|mistake| {
            let is_sound = settings.terms.as_ref().is_some_and(|terms| G::inspect(terms).is_ok());
            if is_sound {
                mistake.mend(format!("contests are played in pairs: give a --{} for two", G::TERMS))
            } else {
                mistake
            }
        })
    }

    fn play(&self, venue: &Venue, job: &Job) -> Result<(SeriesResult, [Conduct; 2]), ContestError> {
        venue.play_as::<G>(job)
    }

    fn film(&self, replay: &str, names: [&str; 2]) -> Result<String, Box<dyn Error>> {
        let mut replay = Replay::<G>::from_json(replay)?;
        let mut setup = serde_json::to_value(&replay.setup)?;
        for (place, name) in self.format().fleet_names().iter().zip(names) {
            *setup.pointer_mut(place).ok_or("a fleet has no name")? = name.into();
        }
        (replay.setup, replay.players) = (serde_json::from_value(setup)?, names.map(String::from).into());
        Ok(wardroom_viewer::film_script(&Film::of(replay, MAX_FILM_BYTES)?)?)
    }
}
