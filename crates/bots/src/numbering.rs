//! Changes in a shorter form, for the Python kit alone: a path is sent once, and after that only its number.
//!
//! Decoding paths and following them would cost the kit about as much as a simple computer's own thinking.

use serde::Serialize;
use serde_json::Value;

use crate::changes::{Change, PathStep};

/// The paths that have been sent since the last whole view.
#[derive(Default)]
pub(crate) struct Numbering {
    view: Place,
    count: usize,
}

/// A place in the view.
#[derive(Default)]
struct Place {
    number: Option<usize>,
    inside: Vec<(PathStep, Place)>,
}

/// One message's changes.
#[derive(Default, Serialize)]
pub(crate) struct NumberedChanges<'a> {
    /// New paths, which take the next numbers, counted from 0.
    paths: Vec<&'a [PathStep]>,
    /// The places that changed, and the value that each has now.
    numbers: Vec<usize>,
    values: Vec<&'a Value>,
}

impl Numbering {
    pub(crate) fn number<'a>(&mut self, changes: &'a [Change]) -> NumberedChanges<'a> {
        let mut numbered = NumberedChanges::default();
        for Change(path, value) in changes {
            let place = path.iter().fold(&mut self.view, |place, &step| place.at(step));
            // The kit holds on to the list or object that each number is in. Any inside this place are gone now.
            place.inside.clear();
            let number = *place.number.get_or_insert(self.count);
            if number == self.count {
                numbered.paths.push(path);
                self.count += 1;
            }
            numbered.numbers.push(number);
            numbered.values.push(value);
        }
        numbered
    }
}

impl Place {
    fn at(&mut self, step: PathStep) -> &mut Place {
        let found = self.inside.iter().position(|(known, _)| *known == step);
        let index = found.unwrap_or_else(|| {
            self.inside.push((step, Place::default()));
            self.inside.len() - 1
        });
        &mut self.inside[index].1
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_is_sent_once_unless_a_place_around_it_is_replaced() {
        let (list, item) = (vec![PathStep::Key("ready")], vec![PathStep::Key("ready"), PathStep::Index(1)]);
        let mut numbering = Numbering::default();
        let mut send = |path: &Vec<PathStep>, value| json!(numbering.number(&[Change(path.clone(), value)]));
        assert_eq!(send(&item, json!(7)), json!({"paths": [["ready", 1]], "numbers": [0], "values": [7]}));
        assert_eq!(send(&item, json!(8)), json!({"paths": [], "numbers": [0], "values": [8]}));
        assert_eq!(send(&list, json!([1, 2])), json!({"paths": [["ready"]], "numbers": [1], "values": [[1, 2]]}));
        assert_eq!(send(&item, json!(9)), json!({"paths": [["ready", 1]], "numbers": [2], "values": [9]}));
        assert_eq!(send(&list, json!([])), json!({"paths": [], "numbers": [1], "values": [[]]}));
    }
}
