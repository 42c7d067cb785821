//! The map editor's model: a sketch, and the edits that can still be taken back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Edit, Sketch};

/// An editor travels to the server and back with each edit, so it forgets its oldest edits past about this much JSON.
const MAX_HISTORY_BYTES: usize = 24 << 10;

/// A map that is being drawn, with its history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MapEditor")]
pub struct Editor {
    /// The earliest state that undoing can reach.
    start: Sketch,
    /// What has been done since, oldest first.
    edits: Vec<Edit>,
}

impl Editor {
    /// An editor on this sketch, with nothing to undo.
    pub fn new(start: Sketch) -> Editor {
        Editor { start, edits: Vec::new() }
    }

    /// The sketch as it is now.
    pub fn sketch(&self) -> Sketch {
        let mut sketch = self.start.clone();
        self.edits.iter().for_each(|edit| sketch.apply(edit));
        sketch
    }

    /// Makes an edit. One that changes nothing leaves nothing to undo.
    pub fn apply(&mut self, edit: Edit) {
        let before = self.sketch();
        let mut after = before.clone();
        after.apply(&edit);
        if after == before {
            return;
        }
        self.edits.push(edit);
        while self.edits.len() > 1 && self.edits.iter().map(json_bytes).sum::<usize>() > MAX_HISTORY_BYTES {
            self.start.apply(&self.edits.remove(0));
        }
    }

    /// Whether there is an edit to take back.
    pub fn can_undo(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Takes back the latest edit, if there is one.
    pub fn undo(&mut self) {
        self.edits.pop();
    }
}

/// No less than the length of an edit's JSON.
fn json_bytes(edit: &Edit) -> usize {
    60 + match edit {
        Edit::Stroke { through, .. } => 22 * through.len(),
        Edit::Replace(sketch) => (sketch.size().width + 2) * sketch.size().height,
        _ => 0,
    }
}
