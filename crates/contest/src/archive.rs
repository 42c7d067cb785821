//! Watching a contest's games later. It takes only the results: the entries may be gone.

use std::path::Path;

use wardroom_core::BadInput;
use wardroom_core::text::counted;

use crate::contest::Contest;
use crate::error::ContestError;
use crate::folder::RESULTS;
use crate::job::EntryId;
use crate::replays::Stage;
use crate::results::Results;
use crate::{game, names};

/// The games of the contest in a folder.
pub struct Archive {
    results: Results,
}

impl Archive {
    /// Opens the results in a contest's folder. No contest may be running there.
    pub fn open(out: &Path) -> Result<Archive, ContestError> {
        if !out.join(RESULTS).is_file() {
            return Err(BadInput::new(format!("this is not a contest's folder: it has no {RESULTS}"))
                .in_file(out.to_string_lossy())
                .mend("name the folder that the contest had as --out")
                .into());
        }
        Ok(Archive { results: Results::open(out)? })
    }

    /// The text of a replay file for a game, counted from 0, between two entries. Each is given by its name, its alias,
    /// or a part of its name that no other has.
    pub fn replay(&self, between: [&str; 2], stage: Stage, game: u64) -> Result<String, ContestError> {
        let playing = self.results.playing()?;
        let known: Vec<_> = playing.iter().map(|(_, name, alias)| [name.as_str(), alias.as_str()]).collect();
        let places = [names::find(&known, between[0])?, names::find(&known, between[1])?];
        let entries = places.map(|place| EntryId(playing[place].0));
        if let Some(replay) = self.results.replay(entries, stage, game)? {
            let named = game::of(self.results.settings()?.game).named_replay(&replay);
            return named.map_err(|error| self.results.unusable(error));
        }
        let pair = places.map(|place| known[place][0]).join(" and ");
        let missing = match (self.results.games_between(entries, stage)?, stage) {
            _ if places[0] == places[1] => BadInput::new("an entry does not play itself").mend("name two entries"),
            (0, Stage::Playoff) => BadInput::new(format!("{pair} did not meet in a playoff")),
            (0, _) => BadInput::new(format!("{pair} have not played yet")).mend("run the contest to its end"),
            (games, _) if game >= games => BadInput::new(format!("{pair} played only {}", counted(games, "game"))),
            _ => BadInput::new(format!("an earlier Wardroom played this game of {pair}, and did not keep it"))
                .mend("run the contest again with --rerun and one of the two names"),
        };
        Err(missing.into())
    }
}

impl Contest {
    /// The [`Film`](wardroom_core::Film) of a game between two entries as JSON, with the names `shown` in place of
    /// theirs. `None` if that game has not been kept, or is too long to show.
    pub fn film(
        &self,
        between: [&str; 2],
        stage: Stage,
        game: u64,
        shown: [&str; 2],
    ) -> Result<Option<String>, ContestError> {
        let entries = [self.id_of(between[0])?, self.id_of(between[1])?];
        let first = self.entry(between[0])?.name();
        let rename = |name: &str| shown[usize::from(name != first)].to_owned();
        let replay = self.results.replay(entries, stage, game)?;
        Ok(replay.and_then(|replay| self.field.game_ops.film(&replay, &rename).ok()))
    }
}
