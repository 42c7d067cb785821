//! What an instructor asks of a contest, and whether that fits one that has begun.

use wardroom_bots::Limits;
use wardroom_core::{Seed, Source};

use crate::job::Settings;

/// The most entries in a playoff.
pub const MAX_PLAYOFF: usize = 32;

/// What the instructor asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The games in each pairing, if not the game's usual number.
    pub games: Option<u64>,
    /// The map or the rule set, in place of the field's.
    pub terms: Option<Source>,
    /// The seed, if one was given.
    pub seed: Option<Seed>,
    /// The bots' limits.
    pub limits: Limits,
    /// How many of the leaders go on to a knockout, up to [`MAX_PLAYOFF`].
    pub playoff: Option<usize>,
    pub(crate) drawn_seed: Seed,
}

impl Request {
    /// The defaults. A new contest takes `drawn_seed` unless a seed is given, and one that resumes keeps its own.
    pub fn new(drawn_seed: Seed) -> Request {
        Request { games: None, terms: None, seed: None, limits: Limits::default(), playoff: None, drawn_seed }
    }
}

/// What a contest was begun with that is not what is asked for now. `seed` is the one that was given, if any.
pub(crate) fn difference(begun: &Settings, asked: &Settings, seed: Option<Seed>) -> Option<String> {
    if begun.game != asked.game {
        return Some(format!("another game, {}", begun.game));
    }
    if seed.is_some_and(|seed| seed != begun.seed) {
        return Some(format!("--seed {}", begun.seed));
    }
    if begun.limits != asked.limits {
        return Some(other_limits(begun.limits, asked.limits));
    }
    other_source("fleet, map or rule set", &begun.main_terms, &asked.main_terms)
        .or_else(|| other_source("rules", &begun.rules, &asked.rules))
}

fn other_source(what: &str, begun: &Option<Source>, asked: &Option<Source>) -> Option<String> {
    match (begun, asked) {
        // A file is the same wherever it lies.
        (Some(Source::File { text: begun, .. }), Some(Source::File { text: asked, .. })) if begun == asked => None,
        _ if begun == asked => None,
        (Some(Source::Named(name)), _) => Some(format!("the {what} {name}")),
        (Some(Source::File { path, .. }), _) => Some(format!("the {what} {path} as it was then")),
        (None, _) => Some(format!("the default {what}")),
    }
}

/// Each limit has a flag of its field's name. One that is off is not in the JSON.
fn other_limits(begun: Limits, asked: Limits) -> String {
    let (begun, asked) = (serde_json::json!(begun), serde_json::json!(asked));
    let mut names: Vec<_> =
        [&begun, &asked].into_iter().filter_map(|it| it.as_object()).flat_map(|it| it.keys()).collect();
    names.sort();
    names.dedup();
    let told = |name: &String| match (name.replace('_', "-"), &begun[name]) {
        (flag, serde_json::Value::Null) => format!("no --{flag}"),
        (flag, value) => format!("--{flag} {value}"),
    };
    names.into_iter().filter(|name| begun[name] != asked[name]).map(told).collect::<Vec<_>>().join(" and ")
}
