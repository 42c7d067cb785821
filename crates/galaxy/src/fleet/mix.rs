use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::printable;
use wardroom_core::{BadInput, Seed, Source};

use super::file::{self, Line};
use super::{Fleet, Loaded, bundled};
use crate::Rules;

/// The most fleets in a mix.
pub(crate) const MAX_FLEETS: usize = 100;

/// One or more fleets, of which each battle draws one by weight. It displays as the text of a `.mix` file, where a
/// line like `[name] 0.25` starts each fleet.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Mix {
    name: String,
    fleets: Vec<Share>,
}

/// One fleet of a [`Mix`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Share {
    /// The fleet.
    #[serde(flatten)]
    pub fleet: Fleet,
    /// The chance that it is drawn.
    pub weight: f64,
}

impl Mix {
    /// There must be a fleet, and the weights must be positive.
    pub(crate) fn new(name: &str, weighted: Vec<(Fleet, f64)>) -> Mix {
        let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
        let fleets = weighted.into_iter().map(|(fleet, weight)| Share { fleet, weight: weight / total }).collect();
        Mix { name: name.to_owned(), fleets }
    }

    /// Reads a fleet file, a `.mix` file or a bundled name, under the standard rules.
    pub fn load(source: &Source) -> Result<Loaded<Mix>, BadInput> {
        Mix::load_under(source, Rules::standard())
    }

    /// Reads a fleet file, a `.mix` file or a bundled name, under these rules. A bundled fleet is refitted to them.
    pub fn load_under(source: &Source, rules: &Rules) -> Result<Loaded<Mix>, BadInput> {
        match source {
            Source::Named(name) => bundled::load(name, rules),
            Source::File { path, text } => {
                let mut loaded = Mix::read(source.stem(), text, path.to_ascii_lowercase().ends_with(".mix"), rules)
                    .map_err(|e| e.in_file(path))?;
                loaded.notices.iter_mut().for_each(|notice| *notice = format!("{}, {notice}", printable(path)));
                Ok(loaded)
            }
        }
    }

    pub(super) fn read(name: &str, text: &str, is_mix: bool, rules: &Rules) -> Result<Loaded<Mix>, BadInput> {
        if !is_mix {
            let Loaded { value, notices } = file::read(name, file::lines(text), rules)?;
            return Ok(Loaded { value: value.into(), notices });
        }
        let lines: Vec<Line> = file::lines(text).collect();
        let (mut weighted, mut notices) = (Vec::new(), Vec::new());
        for section in lines.chunk_by(|_, next| !next.text.starts_with('[')) {
            let at_heading = |mistake: BadInput| match mistake.line {
                Some(_) => mistake,
                None => mistake.on_line(section[0].number, section[0].text),
            };
            let (name, weight) = heading(section[0].text).map_err(at_heading)?;
            let loaded = file::read(name, section[1..].iter().copied(), rules).map_err(at_heading)?;
            weighted.push((loaded.value, weight));
            notices.extend(loaded.notices);
        }
        if !(1..=MAX_FLEETS).contains(&weighted.len()) {
            return Err(BadInput::new(format!("a mix has 1 to {MAX_FLEETS} fleets, and this has {}", weighted.len())));
        }
        Ok(Loaded { value: Mix::new(name, weighted), notices })
    }

    /// Several enemies as one, each as likely as the next. `None` if there are none, or their rules differ.
    pub fn blend(mixes: &[Mix]) -> Option<Mix> {
        let rules = mixes.first()?.rules();
        let name = mixes.iter().map(Mix::name).collect::<Vec<_>>().join(", ");
        let weighted = mixes.iter().flat_map(Mix::shares).map(|share| (share.fleet.clone(), share.weight));
        mixes.iter().all(|mix| mix.rules() == rules).then(|| Mix::new(&name, weighted.collect()))
    }

    /// Its name, as its author typed it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules of its fleets.
    pub fn rules(&self) -> &Rules {
        self.fleets[0].fleet.rules()
    }

    /// Its fleets, whose weights add up to 1.
    pub fn shares(&self) -> &[Share] {
        &self.fleets
    }

    /// A fleet, drawn by weight.
    pub fn draw(&self, seed: Seed) -> &Fleet {
        &self.fleets[self.place_at(seed.rng().unit())].fleet
    }

    /// Which fleet covers this point, when their weights are laid end to end from 0 to 1.
    pub(crate) fn place_at(&self, point: f64) -> usize {
        let mut left = point;
        let reaches = |share: &Share| {
            left -= share.weight;
            left < 0.0
        };
        self.fleets.iter().position(reaches).unwrap_or(self.fleets.len() - 1)
    }
}

fn heading(line: &str) -> Result<(&str, f64), BadInput> {
    let parts = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    parts
        .and_then(|(name, weight)| Some((name.trim(), weight.trim().parse().ok()?)))
        .filter(|(_, weight)| (1e-9..=1e9).contains(weight))
        .ok_or_else(|| {
            BadInput::new("a fleet in a mix needs a name, and a weight between a billionth and a billion")
                .mend("start each fleet with a line like: [swarm] 0.25")
        })
}

impl From<Fleet> for Mix {
    fn from(fleet: Fleet) -> Mix {
        Mix { name: fleet.name().to_owned(), fleets: vec![Share { fleet, weight: 1.0 }] }
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fleets.iter().try_for_each(|Share { fleet, weight }| {
            // A weight that was rounded to nothing could not be read back.
            let weight = weight.max(1e-6);
            writeln!(f, "[{}] {weight:.6}\n{fleet}", printable(fleet.name()).replace([']', '#'], "_"))
        })
    }
}
