//! What whoever runs a contest should hear while it is being played.

use std::fmt;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::game::Duel;

/// A bot is slow once it has used this much time in a series, and [`USUAL_GAME`] more for each of its games.
const GRACE: Duration = Duration::from_secs(5);
const USUAL_GAME: Duration = Duration::from_millis(500);
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// News for whoever runs a contest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notice {
    /// The entry of this name takes far longer than bots usually do, and no limit bounds its games.
    Slow(String),
    /// Something about this machine that may show in the results.
    Host(String),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Notice) + Sync);

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Slow(name) => write!(
                f,
                "{name} is slowing the contest. To bound a bot's time in each game, begin the contest again with \
                 --game-ms and a new --out"
            ),
            Notice::Host(notice) => f.write_str(notice),
        }
    }
}

/// Has `play` play `games` games of a duel, and meanwhile tells of a side that is slow: one game may take an hour.
pub(crate) fn watch_pace<T>(duel: &Duel, games: u64, listener: Option<Listener>, play: impl FnOnce() -> T) -> T {
    let Some(tell) = listener.filter(|_| duel.limits.game_ms.is_none()) else { return play() };
    let allowance = GRACE + USUAL_GAME * games as u32;
    let (playing, ended) = mpsc::channel::<()>();
    let watch = move || {
        let mut unnamed: Vec<_> = duel.sides.iter().collect();
        while ended.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            for slow in unnamed.extract_if(.., |side| side.log.time_used() > allowance) {
                tell(Notice::Slow(slow.name.to_owned()));
            }
        }
    };
    thread::scope(|scope| {
        let _playing = playing;
        // A machine that has no thread to spare only misses the notice.
        let _ = thread::Builder::new().spawn_scoped(scope, watch);
        play()
    })
}
