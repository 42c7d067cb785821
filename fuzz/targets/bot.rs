//! What a bot writes. Whatever that is, the game ends, and the host is not to blame.

use std::fs;

use wardroom_bots::{Bot, Limits, Log, MANIFEST, Sandbox};
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{Entrant, GameSeed, Playable, Seated, Seed, Source, play};

/// The game and its terms, then the lines of a bot that plays against `random`.
pub(crate) fn replies(text: &str) {
    let Some((heading, replies)) = text.split_once('\n') else { return };
    let Some((Ok(game), terms)) = heading.split_once(' ').map(|(game, terms)| (game.parse::<GameName>(), terms)) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(MANIFEST), r#"{"command": ["cat", "replies"]}"#).unwrap();
    fs::write(folder.path().join("replies"), replies).unwrap();
    game.visit(Duel { bot: Bot::find(folder.path()).unwrap(), terms: Source::Named(terms.into()) });
}

struct Duel {
    bot: Bot,
    terms: Source,
}

impl Visitor for Duel {
    type Output = ();

    fn visit<G: Playable>(self) {
        let Ok(setup) = G::set_up(Some(&self.terms), &[Entrant::default(); 2], Seed(0)) else { return };
        let bot = self.bot.player::<G>(Limits::default(), Sandbox::Off, &Log::default());
        let mut players = [bot, (G::built_in("random").unwrap().make)()];
        let mut seats = players.each_mut().map(|player| Seated { name: "", player: player.as_mut() });
        let played = play(setup, &mut seats, GameSeed::new(Seed(0), &[""], 0)).unwrap();
        assert_eq!(played.faults[1], None);
    }
}
