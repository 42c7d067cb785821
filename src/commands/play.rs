//! `wardroom play`: a text screen for any game in the catalog, which a new game has before it has screens of its own.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{Entrant, Playable, Source};
use wardroom_session::{Lobby, Place, Seating};
use wardroom_store::{Name, Person};

use super::bot::{BotFlags, NamedRobots};
use crate::flags::Seeding;
use crate::interrupt::stop_on_ctrl_c;
use crate::plain::{self, BasicScreen, Keyboard, PlainGame, Wish};

#[derive(clap::Args)]
pub(super) struct Args {
    game: GameName,
    /// Your opponents: built-in players, or bots' paths [default: a saved game, or random]
    opponents: Vec<String>,
    /// The name of the map or the rules [default: the game's own]
    #[arg(long, value_name = "NAME")]
    terms: Option<String>,
    /// Your name, for the scoreboard
    #[arg(long, default_value = "Player 1")]
    name: Name,
    /// Write the last game's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        self.record.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        self.game.visit(self)
    }
}

impl Visitor for Args {
    type Output = Result<()>;

    fn visit<G: Playable>(self) -> Result<()> {
        Lobby::check_game::<G>()?;
        let (lobby, keyboard) = (plain::open_lobby(), Keyboard::new(stop_on_ctrl_c()?));
        let named = NamedRobots::<G>::new(self.bots);
        let robots = named.maker();
        let is_settled = !self.opponents.is_empty() || self.terms.is_some();
        let mut game = match if is_settled { Wish::New } else { plain::offer_saved(&keyboard, &lobby, &robots, None)? }
        {
            Wish::Continue(resumed) => resumed,
            Wish::Leave => return Ok(()),
            Wish::New => {
                let opponents = if self.opponents.is_empty() { vec!["random".to_owned()] } else { self.opponents };
                let mut places = vec![Place::person(Person::local(self.name))];
                places.extend(opponents.into_iter().map(Place::robot));
                let entrants: Vec<_> = places.iter().map(|place| Entrant::new(place.robot.as_deref(), None)).collect();
                let seed = self.seeding.seed()?;
                let setup = G::set_up(self.terms.map(Source::Named).as_ref(), &entrants, seed)?;
                PlainGame::open(&lobby, &robots, setup, Seating::new(places, seed, Duration::ZERO))?
            }
        };
        let played = plain::play(&mut game, &mut BasicScreen, &keyboard);
        let replay = game.close();
        named.show_printed();
        self.record.map(|path| wardroom_files::write(&path, replay.to_json())).transpose()?;
        played
    }
}
