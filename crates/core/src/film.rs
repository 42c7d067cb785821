use std::io;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Audience, FaultMark, Game, Outcome, Referee, Replay, ReplayError, Seed};

/// The most that a film which is shown on the player's own machine may come to.
pub const MAX_FILM_BYTES: u64 = 256 << 20;

/// A replay worked out as display frames, for viewers that know no rules.
#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Film")]
#[non_exhaustive]
pub struct Film<G: Game> {
    /// The game's [`NAME`](Game::NAME).
    pub game: &'static str,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// The fixed part of the picture.
    pub scene: G::Scene,
    /// The start, then one frame after each step.
    pub frames: Vec<G::Frame>,
    /// The players' faults.
    pub faults: Vec<FaultMark>,
    /// How the game ended, unless it was left open.
    pub outcome: Option<Outcome>,
}

impl<G: Game> Film<G> {
    /// Checks a replay and works out its frames, with nothing hidden.
    ///
    /// A small replay can stand for a great many large frames, so it stops once they pass `max_bytes` as JSON.
    pub fn of(replay: Replay<G>, max_bytes: u64) -> Result<Film<G>, ReplayError> {
        let mut frames = Vec::new();
        let mut room = SpaceLeft(max_bytes);
        let referee = Referee::play_back(replay, Seed(0), |referee| {
            let frame = referee.frame(Audience::Hindsight);
            serde_json::to_writer(&mut room, &frame).map_err(|_| ReplayError::TooLong(max_bytes))?;
            frames.push(frame);
            Ok(())
        })?;
        let Replay { players, setup, faults, outcome, .. } = referee.into_replay();
        Ok(Film { game: G::NAME, players, scene: G::scene(&setup), frames, faults, outcome })
    }
}

/// A sink that takes only so many bytes.
struct SpaceLeft(u64);

impl io::Write for SpaceLeft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
