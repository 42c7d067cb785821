use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wardroom_core::text::counted;

/// How many different warnings are kept.
const MAX_WARNINGS: usize = 8;

/// What a bot printed and how long it thought, for its author. Clones share one record, and so may several players.
#[derive(Clone, Debug, Default)]
pub struct Log(Arc<Mutex<Record>>);

#[derive(Debug, Default)]
struct Record {
    printed: Printed,
    warnings: Vec<String>,
    slowest_call: Duration,
    slowest_game: Duration,
    time_used: Duration,
}

impl Log {
    /// The start and the end of what the bot printed. It is the bot's own text: make it printable before showing it.
    pub fn printed(&self) -> String {
        self.record().printed.text()
    }

    /// The most time that the bot was charged for one answer.
    pub fn slowest_call(&self) -> Duration {
        self.record().slowest_call
    }

    /// The most time that the bot was charged in one game, which is what [`Limits::game_ms`](crate::Limits) bounds.
    pub fn slowest_game(&self) -> Duration {
        self.record().slowest_game
    }

    /// The time that the bot was charged for all of its answers, those that came too late included.
    pub fn time_used(&self) -> Duration {
        self.record().time_used
    }

    /// Mistakes that are no faults, each in a line, as the Python kit or the bot itself reported them. They are the
    /// bot's own text: make them printable before showing them.
    pub fn warnings(&self) -> Vec<String> {
        self.record().warnings.clone()
    }

    pub(crate) fn note_warning(&self, warning: String) {
        let warnings = &mut self.record().warnings;
        let is_new = warnings.iter().all(|known| subject_of(known) != subject_of(&warning));
        if is_new && warnings.len() < MAX_WARNINGS {
            warnings.push(warning);
        }
    }

    pub(crate) fn note_printed(&self, bytes: &[u8], limit: usize) {
        self.record().printed.add(bytes, limit);
    }

    /// Notes a call that `took` so long, and brought its game to `in_game`.
    pub(crate) fn note_call(&self, took: Duration, in_game: Duration) {
        let mut record = self.record();
        record.time_used += took;
        record.slowest_game = record.slowest_game.max(in_game);
        record.slowest_call = record.slowest_call.max(took);
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The kit starts a warning with the line that it is about, and may follow that with other values in each game.
fn subject_of(warning: &str) -> &str {
    warning.split_once("`: ").map_or(warning, |(line, _)| line)
}

/// The two ends of a stream of any length.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    start: Vec<u8>,
    left_out: u64,
    end: VecDeque<u8>,
}

impl Printed {
    pub(crate) fn add(&mut self, bytes: &[u8], limit: usize) {
        let half = limit / 2;
        let (early, late) = bytes.split_at(half.saturating_sub(self.start.len()).min(bytes.len()));
        self.start.extend(early);
        self.end.extend(late);
        let surplus = self.end.len().saturating_sub(half);
        self.end.drain(..surplus);
        self.left_out += surplus as u64;
    }

    pub(crate) fn text(&self) -> String {
        let mut bytes = self.start.clone();
        if self.left_out > 0 {
            bytes.extend(format!("\n[{} left out]\n", counted(self.left_out, "byte")).bytes());
        }
        bytes.extend(&self.end);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gets_one_warning() {
        let log = Log::default();
        let warnings = ["line 1, `a = b`: it is 1", "line 2, `a = b`: it is 1", "line 1, `a = b`: it is 2"];
        warnings.into_iter().for_each(|warning| log.note_warning(warning.to_owned()));
        assert_eq!(log.warnings(), warnings[..2]);
    }

    #[test]
    fn long_output_keeps_its_start_and_its_end() {
        let log = Log::default();
        log.note_printed("abcé".as_bytes(), 8);
        assert_eq!(log.printed(), "abcé");
        let log = Log::default();
        ["ab", "cdefg", "hijkl"].iter().for_each(|part| log.note_printed(part.as_bytes(), 8));
        assert_eq!(log.printed(), "abcd\n[4 bytes left out]\nijkl");
    }
}
