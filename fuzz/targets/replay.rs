//! Replay files. One that plays back must have a film, and must be written back as the same game.

use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{Film, MAX_FILM_BYTES, Playable, Referee, Replay, Seed};

pub(crate) fn replay(json: &str) {
    if let Ok(game) = GameName::of_replay(json) {
        game.visit(PlayBack(json));
    }
}

struct PlayBack<'a>(&'a str);

impl Visitor for PlayBack<'_> {
    type Output = ();

    fn visit<G: Playable>(self) {
        let resume = |json: &str| Referee::resume(Replay::<G>::from_json(json)?, Seed(0));
        let Ok(game) = resume(self.0) else { return };
        assert_eq!(resume(&game.replay().to_json()).unwrap().state(), game.state());
        G::describe(game.state());
        G::habits(None, game.state(), wardroom_core::Seat(0));
        Film::of(game.into_replay(), MAX_FILM_BYTES).unwrap().frames.iter().map(G::caption).for_each(drop);
    }
}
