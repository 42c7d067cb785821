//! The flags that mean the same in every command.

use std::fmt::Display;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use serde::Serialize;
use wardroom_arena::{MAX_THREADS, Runner};
use wardroom_catalog::Visitor;
use wardroom_core::{BadInput, Playable, Seed, Size, Source};
use wardroom_subs::RuleSet;

use crate::output;

/// The most games or battles that one command plays.
const MAX_GAMES: u64 = 1_000_000_000;
/// The longest that one command searches: a week.
const MAX_SECONDS: f64 = 604_800.0;

#[derive(Args, Clone, Copy)]
pub(crate) struct Format {
    /// Print one JSON value in place of text
    #[arg(long)]
    pub(crate) json: bool,
}

impl Format {
    /// Prints a command's result, for a program or for a person.
    pub(crate) fn report(self, report: &(impl Serialize + Display)) -> Result<()> {
        if self.json { output::write(serde_json::to_string(report)? + "\n") } else { output::say(report) }
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Seeding {
    /// Repeat the run that had this seed [default: draw one, and print it]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seeding {
    /// The seed that the user gave, if any.
    pub(crate) fn given(self) -> Option<Seed> {
        self.seed.map(Seed)
    }

    /// The seed that the user gave, or a new one, which is printed on standard error.
    pub(crate) fn seed(self) -> Result<Seed> {
        self.given().map_or_else(|| draw_seed().inspect(|seed| output::notice(format_args!("seed {seed}"))), Ok)
    }
}

/// A seed from the system's randomness, small enough that a JSON reader which has only doubles keeps it whole.
pub(crate) fn draw_seed() -> Result<Seed> {
    let bits = getrandom::u64().map_err(|why| anyhow!("the system gave no random seed ({why}); pass --seed"))?;
    Ok(Seed(bits >> (u64::BITS - f64::MANTISSA_DIGITS)))
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Threading {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
}

impl Threading {
    pub(crate) fn runner(self) -> Result<Runner> {
        Runner::new(self.threads.and_then(NonZero::new)).context("cannot start the threads; try a smaller --threads")
    }
}

#[derive(Args)]
#[expect(missing_docs, reason = "clap would show it as a command's help")]
pub struct Terms {
    /// Galaxy Conflict: one fleet for both sides, as a file or a bundled name [default: an entry's own, and in a match a
    /// new random one for each game]
    #[arg(long, conflicts_with_all = ["map", "size"])]
    fleet: Option<PathBuf>,
    /// Inertia: a .game file, a bundled name or a Tatham ID [default: for most numbers of players, a new map for each game]
    #[arg(long, conflicts_with = "rules")]
    map: Option<PathBuf>,
    #[arg(long, help = rules_help())]
    rules: Option<PathBuf>,
    /// Submarine Domination: the size of each zone [default: the usual one for the rules]
    #[arg(long, value_name = "WxH", conflicts_with = "map")]
    size: Option<Size>,
}

impl Terms {
    /// The values of the flags of these names.
    pub fn new(fleet: Option<PathBuf>, map: Option<PathBuf>, rules: Option<PathBuf>, size: Option<Size>) -> Terms {
        Terms { fleet, map, rules, size }
    }

    /// Reads and checks the flags for `G`, and prints any notices about them.
    pub fn of<G: Playable>(&self) -> Result<wardroom_core::Terms> {
        // The rules come first, since a fleet is legal only under them.
        let given = [("rules", &self.rules), ("fleet", &self.fleet), ("map", &self.map)];
        let mut terms = wardroom_core::Terms::default();
        for (flag, value) in given.into_iter().filter_map(|(flag, value)| Some((flag, value.as_deref()?))) {
            match flag {
                _ if flag == G::TERMS => {
                    let inspect =
                        |source: &Source| Ok((G::inspect_under(terms.rules.as_ref(), source)?, source.clone()));
                    let (notices, source) = wardroom_files::load(value, inspect)?;
                    notices.into_iter().for_each(output::notice);
                    terms.main = Some(source);
                }
                "rules" => terms.rules = Some(rules_file(value, G::inspect_rules)?),
                _ => bail!("{} has no use for --{flag}", G::TITLE),
            }
        }
        if let Some(size) = self.size {
            let resized = G::resized(terms.main.as_ref(), size);
            terms.main = Some(resized.with_context(|| format!("{} has no use for --size", G::TITLE))?);
            terms.main.iter().try_for_each(|resized| G::inspect(resized).map(drop))?;
        }
        Ok(terms)
    }
}

impl Visitor for &Terms {
    type Output = Result<wardroom_core::Terms>;

    fn visit<G: Playable>(self) -> Self::Output {
        self.of::<G>()
    }
}

/// Reads a file of rules, and has its game `inspect` it.
pub(crate) fn rules_file(path: &Path, inspect: fn(&Source) -> Result<(), BadInput>) -> Result<Source, BadInput> {
    wardroom_files::load(path, |source| inspect(source).map(|()| source.clone()))
}

fn rules_help() -> String {
    let sets: Vec<_> = RuleSet::ALL.iter().map(|set| set.name()).collect();
    format!("Galaxy Conflict: a rules file. Submarine Domination: one of {} [default: classic]", sets.join(", "))
}

/// Reads `--rules`, and lists the rule sets in the help.
pub(crate) fn rule_sets() -> impl TypedValueParser<Value = RuleSet> {
    let names = RuleSet::ALL.iter().map(|set| PossibleValue::new(set.name()).help(set.about()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<RuleSet>())
}

/// Reads `--games` or `--battles`.
pub(crate) fn count(typed: &str) -> Result<u64, String> {
    let count = typed.replace('_', "").parse().ok().filter(|count| (1..=MAX_GAMES).contains(count));
    count.ok_or_else(|| format!("give a whole number, at least 1 and at most {MAX_GAMES}"))
}

/// Reads `--seconds`.
pub(crate) fn seconds(typed: &str) -> Result<Duration, String> {
    let seconds = typed.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("give a number of seconds, above 0 and at most {MAX_SECONDS}"))
}
