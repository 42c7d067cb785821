//! What `hard` knows about one rival: where they hide, and where they look first.
//!
//! Each belief is only trusted as far as it has been predicting well. A rival who knows the method and plays against
//! it therefore soon meets a player that hides and fires uniformly, and gains nothing more.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::odds::Hull;
use crate::{Answer, Cell, Placement, Rules, View};

const VERSION: u32 = 1;
/// How many combinations of rules and size are remembered. The longest unplayed goes first.
const MAX_PROFILES: usize = 8;

/// How much of its weight an old hiding place keeps after each game.
const MEMORY: f64 = 0.9;
/// The credit that each theory of hiding starts with: anywhere, at the edges as most people do, or where they hid before.
const FIRST_CREDIT: [f64; 3] = [0.4, 0.45, 0.15];
/// The share of credit that is dealt out afresh after each game, so that a theory can come back.
const FRESH_CREDIT: f64 = 0.01;
/// The least that the latest game counts for, in beliefs about where the rival looks.
const LATEST_SEARCH: f64 = 0.3;
/// How many of the cells that the rival is expected to try last are refuges.
pub(super) const REFUGES: usize = 3;

/// The stored form.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Habits {
    version: u32,
    profiles: Vec<Profile>,
}

impl Habits {
    /// Whatever is sound in stored habits. They are only a help, so damage is no error.
    pub(crate) fn read(stored: &Value) -> Habits {
        let known = Habits::deserialize(stored).ok().filter(|habits| habits.version == VERSION).unwrap_or_default();
        Habits {
            version: VERSION,
            profiles: known.profiles.into_iter().filter(Profile::is_sound).take(MAX_PROFILES).collect(),
        }
    }

    pub(crate) fn known(&self, rules: Rules) -> Option<&Profile> {
        self.profiles.iter().find(|profile| profile.rules == rules)
    }

    pub(super) fn profile(&self, rules: Rules) -> Profile {
        self.known(rules).cloned().unwrap_or_else(|| Profile::stranger(rules))
    }

    /// Learns from the view of a finished game, in which the rival is the enemy.
    pub(crate) fn learn(&mut self, view: &View) {
        if view.turn == 0 || view.enemy.ships.is_empty() {
            return;
        }
        let mut profile = self.profile(view.rules);
        profile.learn_hiding(view);
        profile.learn_searching(view);
        self.profiles.retain(|other| other.rules != view.rules);
        self.profiles.truncate(MAX_PROFILES - 1);
        self.profiles.insert(0, profile);
    }
}

/// The rival's habits under one set of rules. Every figure is from 0 to 1, and lists of cells are in reading order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Profile {
    rules: Rules,
    /// How often a ship lay on each cell, with older games counting less.
    haunts: Vec<f64>,
    /// The weight of the games behind `haunts`, against one imaginary game of uniform hiding.
    hiding_known: f64,
    credit: [f64; 3],
    /// How late the rival fires at each cell.
    lateness: Vec<f64>,
    searches: u32,
    /// How late the rival has really been firing at the refuges.
    trust: f64,
}

impl Profile {
    /// People read the grid like a page, and when they hunt long ships they also start from the middle.
    fn stranger(rules: Rules) -> Profile {
        let lateness = |cell: Cell| {
            let reading = rules.index(cell) as f64 / rules.area() as f64;
            if rules.set().has_long_ships() {
                (reading + f64::from(is_on_the_edge(rules, cell))) / 2.0
            } else {
                reading
            }
        };
        Profile {
            rules,
            haunts: vec![0.0; rules.area()],
            hiding_known: 0.0,
            credit: FIRST_CREDIT,
            lateness: rules.cells().map(lateness).collect(),
            searches: 0,
            trust: 1.0,
        }
    }

    fn is_sound(&self) -> bool {
        let figures = self.haunts.iter().chain(&self.lateness).chain(&self.credit).chain([&self.trust]);
        [self.haunts.len(), self.lateness.len()] == [self.rules.area(); 2]
            && figures.into_iter().all(|figure| (0.0..=1.0).contains(figure))
            && (0.0..0.99).contains(&self.hiding_known)
            && self.credit.iter().sum::<f64>() > 0.5
    }

    /// For each theory, how much likelier than chance the rival is to hide on each cell.
    fn theories(&self) -> [Vec<f64>; 3] {
        let rules = self.rules;
        let mut by_chance = vec![0.0; rules.area()];
        for class in rules.fleet() {
            let share = 1.0 / rules.placements(class.length).count() as f64;
            let cells = rules.placements(class.length).flat_map(|placement| placement.cells(class.length));
            cells.for_each(|cell| by_chance[rules.index(cell)] += share);
        }
        // This much puts a long ship on a corner twice as often as chance does, which is what people do.
        let edge = if rules.set().has_long_ships() { 3.0 } else { 1.3 };
        let edges = rules.cells().map(|cell| if is_on_the_edge(rules, cell) { edge } else { 1.0 }).collect();
        let known = self.hiding_known;
        let haunts =
            self.haunts.iter().zip(&by_chance).map(|(seen, chance)| 1.0 - known + known * seen / chance).collect();
        [vec![1.0; rules.area()], edges, haunts].map(|weights: Vec<f64>| {
            let total: f64 = weights.iter().zip(&by_chance).map(|(weight, chance)| weight * chance).sum();
            weights.iter().map(|weight| weight * rules.set().fleet_cells() as f64 / total).collect()
        })
    }

    /// How much likelier than chance the rival is to hide on each cell.
    pub(super) fn favour(&self) -> Vec<f64> {
        let theories = self.theories();
        // A theory that is only kept in reserve must not bend the search pattern.
        if let Some(leader) = self.leading_theory() {
            return theories[leader].clone();
        }
        let blend = |at: usize| theories.iter().zip(self.credit).map(|(weights, credit)| weights[at] * credit).sum();
        (0..self.rules.area()).map(blend).collect()
    }

    fn leading_theory(&self) -> Option<usize> {
        self.credit.iter().position(|&credit| credit > 0.5)
    }

    pub(crate) fn haunts(&self) -> &[f64] {
        &self.haunts
    }

    /// The leading theory, in words for the rival.
    pub(crate) fn belief(&self) -> &'static str {
        const BELIEFS: [&str; 3] = [
            "Hard finds no pattern in where you hide.",
            "Hard believes that you favour the edges, and looks there first.",
            "Hard expects you where you hid before, and looks there first.",
        ];
        self.leading_theory().map_or("Hard is not yet sure of your habits.", |theory| BELIEFS[theory])
    }

    fn learn_hiding(&mut self, view: &View) {
        let ships = &view.enemy.ships;
        let hulls = || ships.iter().filter_map(|ship| Some(Hull::new(Placement::over(&ship.cells)?, ship.cells.len())));
        let likelihoods = self.theories().map(|weights| hulls().map(|hull| hull.mean(self.rules, &weights)).product());
        let earned: [f64; 3] = std::array::from_fn(|theory| self.credit[theory] * f64::max(likelihoods[theory], 1e-9));
        let total: f64 = earned.iter().sum();
        self.credit = std::array::from_fn(|theory| mix(earned[theory] / total, FIRST_CREDIT[theory], FRESH_CREDIT));

        let games = 1.0 + MEMORY * self.hiding_known / (1.0 - self.hiding_known);
        self.hiding_known = games / (games + 1.0);
        for (haunt, cell) in self.haunts.iter_mut().zip(self.rules.cells()) {
            *haunt = mix(*haunt, ships.iter().any(|ship| ship.cells.contains(&cell)).into(), 1.0 / games);
        }
    }

    fn learn_searching(&mut self, view: &View) {
        let fired: Vec<_> = view.own.shots.iter().filter(|shot| shot.answer != Answer::Wasted).collect();
        if fired.is_empty() {
            return;
        }
        let mut seen = vec![1.0; self.rules.area()];
        for (number, shot) in fired.iter().enumerate() {
            seen[self.rules.index(shot.cell)] = number as f64 / self.rules.area() as f64;
        }
        let refuges = self.refuges().into_iter().map(|cell| seen[self.rules.index(cell)]);
        self.trust = mix(self.trust, refuges.sum::<f64>() / REFUGES as f64, LATEST_SEARCH);
        self.searches = self.searches.saturating_add(1);
        // A little of the first belief is kept, to tell apart the cells that were never reached.
        let latest = (0.95 / f64::from(self.searches)).max(LATEST_SEARCH);
        self.lateness.iter_mut().zip(seen).for_each(|(lateness, seen)| *lateness = mix(*lateness, seen, latest));
    }

    pub(super) fn lateness(&self, cell: Cell) -> f64 {
        self.lateness[self.rules.index(cell)]
    }

    /// The cells that the rival is expected to try last, the very last first.
    pub(super) fn refuges(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.rules.cells().collect();
        cells.sort_by(|&a, &b| self.lateness(b).total_cmp(&self.lateness(a)));
        cells.truncate(REFUGES);
        cells
    }

    /// How often to hide by [`lateness`](Profile::lateness). A rival who fires at random earns a trust of about a half.
    pub(super) fn reliance(&self) -> f64 {
        ((self.trust - 0.4) / 0.3).clamp(0.0, 1.0)
    }
}

fn mix(old: f64, new: f64, share_of_new: f64) -> f64 {
    (old + (new - old) * share_of_new).clamp(0.0, 1.0)
}

fn is_on_the_edge(rules: Rules, cell: Cell) -> bool {
    rules.around(cell).count() < 9
}
