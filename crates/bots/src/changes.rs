//! Finding what changed between two views of any game.
//!
//! Turning each view into JSON to compare it would cost more than the rest of a round. So a view is serialised
//! *against* the JSON of the last one, which builds nothing, and only a part that differs is turned into JSON.

use std::{fmt, slice};

use schemars::JsonSchema;
use serde::Serialize;
use serde::ser::{self, Impossible};
use serde_json::{Value, map};

/// The field of a view that stays the same for a whole game, and so is never looked at again.
const FIXED_FIELD: &str = "setup";

/// The keys and indexes that lead to a place in the view, and the value that is there now.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Change(pub(crate) Vec<PathStep>, pub(crate) Value);

/// A key of an object, or an index into a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum PathStep {
    Key(&'static str),
    Index(usize),
}

/// The last view of one game.
#[derive(Default)]
pub(crate) struct Seen {
    view: Value,
    trail: Trail,
}

#[derive(Default)]
struct Trail {
    path: Vec<PathStep>,
    changes: Vec<Change>,
}

impl Seen {
    /// How `view` differs from the one before, unless it must be sent whole.
    pub(crate) fn changes(&mut self, view: &impl Serialize) -> Option<&[Change]> {
        self.trail.changes.clear();
        if view.serialize(Against { old: &mut self.view, trail: &mut self.trail }).is_ok() {
            return Some(&self.trail.changes);
        }
        self.view = json(view);
        None
    }
}

impl Trail {
    /// Brings `old` up to date with the value at one step further: piece by piece if it can, or else whole.
    #[inline]
    fn follow(&mut self, step: PathStep, old: &mut Value, value: &(impl Serialize + ?Sized)) {
        self.path.push(step);
        let before = self.changes.len();
        if value.serialize(Against { old, trail: self }).is_err() {
            self.replace(old, json(value), before);
        }
        self.path.pop();
    }

    /// Notes a whole value, in place of any changes that were found inside it.
    fn replace(&mut self, old: &mut Value, new: Value, changes_before: usize) {
        if self.changes.len() > changes_before || *old != new {
            self.changes.truncate(changes_before);
            self.changes.push(Change(self.path.clone(), new.clone()));
            *old = new;
        }
    }
}

fn json(value: &(impl Serialize + ?Sized)) -> Value {
    serde_json::to_value(value).expect("a game's types have only text keys")
}

/// A value cannot be brought up to date piece by piece: it is plain, has a new shape, or is of a rare kind.
#[derive(Debug, thiserror::Error)]
#[error("the value must be taken whole")]
struct Whole;

impl ser::Error for Whole {
    fn custom<T: fmt::Display>(_: T) -> Whole {
        Whole
    }
}

type Done = Result<(), Whole>;

fn same(is_same: bool) -> Done {
    if is_same { Ok(()) } else { Err(Whole) }
}

struct Against<'a> {
    old: &'a mut Value,
    trail: &'a mut Trail,
}

macro_rules! compared {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            same(*self.old == value)
        }
    )*};
}

macro_rules! taken_whole {
    ($($method:ident($($type:ty),*) -> $result:ty),*) => {$(
        fn $method(self, $(_: $type),*) -> Result<$result, Whole> {
            Err(Whole)
        }
    )*};
}

type Never = Impossible<(), Whole>;

impl<'a> ser::Serializer for Against<'a> {
    type Ok = ();
    type Error = Whole;
    type SerializeSeq = Items<'a>;
    type SerializeStruct = Fields<'a>;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStructVariant = Never;

    compared!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    compared!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    compared!(serialize_bool: bool, serialize_f64: f64, serialize_str: &str);
    taken_whole!(
        serialize_f32(f32) -> (),
        serialize_char(char) -> (),
        serialize_bytes(&[u8]) -> (),
        serialize_unit() -> (),
        serialize_unit_struct(&str) -> (),
        serialize_tuple(usize) -> Never,
        serialize_tuple_struct(&str, usize) -> Never,
        serialize_tuple_variant(&str, u32, &str, usize) -> Never,
        serialize_map(Option<usize>) -> Never,
        serialize_struct_variant(&str, u32, &str, usize) -> Never
    );

    fn serialize_none(self) -> Done {
        same(self.old.is_null())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Done {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Done {
        Err(Whole)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'a>, Whole> {
        let old = self.old.as_array_mut().filter(|old| Some(old.len()) == length).ok_or(Whole)?;
        Ok(Items { old: old.iter_mut().enumerate(), trail: self.trail })
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Fields<'a>, Whole> {
        Ok(Fields { old: self.old.as_object_mut().ok_or(Whole)?.iter_mut(), trail: self.trail })
    }
}

struct Items<'a> {
    old: std::iter::Enumerate<slice::IterMut<'a, Value>>,
    trail: &'a mut Trail,
}

impl ser::SerializeSeq for Items<'_> {
    type Ok = ();
    type Error = Whole;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        let (index, old) = self.old.next().ok_or(Whole)?;
        self.trail.follow(PathStep::Index(index), old, value);
        Ok(())
    }

    fn end(self) -> Done {
        Ok(())
    }
}

/// The old fields come in the order in which they were serialised, thanks to serde_json's `preserve_order`.
struct Fields<'a> {
    old: map::IterMut<'a>,
    trail: &'a mut Trail,
}

impl ser::SerializeStruct for Fields<'_> {
    type Ok = ();
    type Error = Whole;

    // Inlined, a key is a constant, and comparing it takes no call.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Done {
        let (_, old) = self.old.next().filter(|(old_key, _)| *old_key == key).ok_or(Whole)?;
        if !(key == FIXED_FIELD && self.trail.path.is_empty()) {
            self.trail.follow(PathStep::Key(key), old, value);
        }
        Ok(())
    }

    fn end(mut self) -> Done {
        same(self.old.next().is_none())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;
    use wardroom_core::{Rng, Seed};

    use super::*;

    #[derive(Serialize)]
    struct Piece {
        number: Option<f64>,
        kind: Kind,
        #[serde(skip_serializing_if = "Option::is_none")]
        pair: Option<(char, bool)>,
        inner: Vec<Piece>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        marks: BTreeMap<usize, String>,
    }

    #[derive(Serialize)]
    enum Kind {
        Plain,
        Holding(usize),
    }

    fn piece(rng: &mut Rng) -> Piece {
        Piece {
            number: rng.chance(0.8).then(|| rng.below(3) as f64 / 2.0),
            kind: if rng.chance(0.5) { Kind::Plain } else { Kind::Holding(rng.below(2)) },
            pair: rng.chance(0.9).then(|| ('"', rng.chance(0.5))),
            inner: (0..rng.below(2)).map(|_| piece(rng)).collect(),
            marks: rng.chance(0.9).then(|| (rng.below(2), rng.below(2).to_string())).into_iter().collect(),
        }
    }

    #[test]
    fn changes_always_lead_to_the_whole_view() {
        let (mut rng, mut seen, mut known, mut deep) = (Seed(1).rng(), Seen::default(), Value::Null, 0);
        for _ in 0..2000 {
            let view = piece(&mut rng);
            for Change(path, value) in seen.changes(&view).unwrap_or(&[Change(Vec::new(), json(&view))]) {
                deep += usize::from(path.len() > 2);
                *path.iter().fold(&mut known, |place, &step| match step {
                    PathStep::Key(key) => &mut place[key],
                    PathStep::Index(index) => &mut place[index],
                }) = value.clone();
            }
            assert_eq!(known, json(&view));
        }
        assert!(deep > 100, "{deep}");
    }

    #[test]
    fn only_what_changed_outside_the_setup_is_sent() {
        #[derive(Serialize)]
        struct View {
            setup: u8,
            hulls: Vec<u8>,
            ready: Vec<u8>,
        }
        let mut seen = Seen::default();
        assert!(seen.changes(&View { setup: 1, hulls: vec![9, 9], ready: vec![0, 1] }).is_none());
        let changes = seen.changes(&View { setup: 2, hulls: vec![9, 7], ready: vec![0] });
        assert_eq!(json!(changes), json!([[["hulls", 1], 7], [["ready"], [0]]]));
    }
}
