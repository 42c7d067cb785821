//! What `wardroom subs rate` found.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{Seed, Size};
use wardroom_subs::{Cell, Practice, RuleSet, Rules};

#[derive(Default)]
pub(super) struct Tally {
    /// How many games took each number of shots.
    lengths: BTreeMap<usize, u64>,
    uncleared: u64,
    shots: Option<Vec<Vec<Cell>>>,
}

impl Tally {
    pub(super) fn add(&mut self, practice: Practice, keep_shots: bool) {
        *self.lengths.entry(practice.shots.len()).or_default() += 1;
        self.uncleared += u64::from(!practice.cleared);
        if keep_shots {
            self.shots.get_or_insert_default().push(practice.shots);
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.lengths.values().sum()
    }

    fn mean_of(&self, figure: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.lengths.iter().map(|(&shots, &games)| figure(shots as f64) * games as f64).sum();
        total / self.games() as f64
    }

    /// The shots in the game of this rank, counted from 1 for the quickest.
    fn ranked(&self, rank: u64) -> usize {
        let mut passed = 0;
        let reaches = |(_, games): &(&usize, &u64)| {
            passed += **games;
            passed >= rank
        };
        self.lengths.iter().find(reaches).map_or(0, |(&shots, _)| shots)
    }

    pub(super) fn rating(self, player: &str, rules: Rules, seed: Seed) -> Rating {
        let (games, mean_shots) = (self.games(), self.mean_of(|shots| shots));
        let variance = self.mean_of(|shots| (shots - mean_shots) * (shots - mean_shots));
        Rating {
            player: player.to_owned(),
            rules: rules.set(),
            size: rules.size(),
            seed,
            games,
            mean_shots,
            standard_error: (games > 1).then(|| (variance / (games - 1) as f64).sqrt()),
            fewest_shots: self.ranked(1),
            median_shots: self.ranked(games.div_ceil(2)),
            most_shots: self.ranked(games),
            uncleared: self.uncleared,
            shots: self.shots,
        }
    }
}

/// How many shots a player needs to sink a fleet that does not fire back.
#[derive(Serialize, JsonSchema)]
pub(super) struct Rating {
    player: String,
    rules: RuleSet,
    size: Size,
    seed: Seed,
    games: u64,
    mean_shots: f64,
    /// The standard error of the mean; null after a single game.
    standard_error: Option<f64>,
    fewest_shots: usize,
    median_shots: usize,
    most_shots: usize,
    /// The games that reached the turn limit with a ship afloat. They count with the shots fired until then.
    uncleared: u64,
    /// With `--layouts`: for each layout, the cells fired at, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    shots: Option<Vec<Vec<Cell>>>,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rating { player, rules, size, mean_shots, fewest_shots, median_shots, most_shots, .. } = self;
        writeln!(f, "{player} on {rules} {size}, {}", counted(self.games, "game"))?;
        write!(f, "Mean shots: {mean_shots:.2}")?;
        if let Some(error) = self.standard_error {
            write!(f, " ± {error:.2} (one standard error)")?;
        }
        write!(f, "\nFewest {fewest_shots}, median {median_shots}, most {most_shots}")?;
        if self.uncleared > 0 {
            write!(f, "\n{} reached the turn limit with a ship afloat", counted(self.uncleared, "game"))?;
        }
        Ok(())
    }
}
