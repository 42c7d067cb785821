//! New rules under which the game is still interesting.
//!
//! Numbers that are merely drawn nearly always leave one class far ahead. So each draw is first balanced: a rough best
//! mix shows which classes and weapons are overused, and those are made weaker and the others stronger, again and
//! again. The classes of the bundled `meta` are weakened too, while it still does well. Then the numbers are fixed, and
//! a longer [`Metagame`] judges them.

use std::fmt;

use wardroom_core::{Budget, HostTrouble, Seed, Source};

use super::meta::{Metagame, weigh_finely};
use super::table::Table;
use super::{Bout, FightBouts, Simulator};
use crate::rules::Variation;
use crate::simulate::{Pairing, Purpose, Side};
use crate::why::{percent, plural};
use crate::{Class, Computer, Mix, Odds, Rules, Ship, Weapon};

/// What makes a season interesting.
const MOST_FOR_A_CLASS: f64 = 0.7;
const LEAST_FOR_A_WEAPON: f64 = 0.05;
const MOST_FOR_THE_OLD_META: f64 = 0.35;

/// The battles that one draw gets if there is time, and the shares of them at which its stages end.
const DRAW_BATTLES: u64 = 160_000;
const BALANCING: f64 = 0.45;
const FINDING: f64 = 0.9;
const WEIGHING: f64 = 0.98;

/// How much the first and the last correction change a class or a weapon that gets the whole mix.
const CORRECTIONS: [f64; 2] = [0.16, 0.03];

/// Balancing aims well below the limit for the old `meta`, presses this hard, and looks at so many battles each time.
const AIM_FOR_THE_OLD_META: f64 = 0.2;
const PRESSURE: f64 = 3.0;
const OLD_META_BATTLES: u64 = 100;

/// Draws rules near given ones until the game under them is interesting.
#[derive(Clone, Debug)]
pub struct SeasonSearch {
    origin: Rules,
    seed: Seed,
}

/// How a [`SeasonSearch`] is getting on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SeasonProgress {
    /// Which set of numbers is being tried, counted from 1.
    pub draw: u64,
    /// The share of that trial that is done, from 0 to 1.
    pub used: f64,
}

/// What a [`SeasonSearch`] found. It displays as a rules file, with its figures as comments.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Season {
    /// The rules.
    pub rules: Rules,
    /// Each class's share of the command points in the best mix that was found, in the order of [`Class::ALL`].
    pub class_shares: [f64; 4],
    /// Each weapon's share of the weapons in that mix, in the order of [`Weapon::ALL`].
    pub weapon_shares: [f64; 3],
    /// What the bundled `meta`, refitted to the rules, takes from that mix. A draw counts half.
    pub old_meta_share: f64,
    /// How many battles went into balancing and judging these rules.
    pub battles: u64,
}

impl SeasonSearch {
    /// A search that moves each number of `origin` by up to a third.
    pub fn new(origin: Rules, seed: Seed) -> SeasonSearch {
        SeasonSearch { origin, seed }
    }

    /// Returns the first interesting season, or the nearest to one if `budget` runs out first. The arguments are as in
    /// [`Designer::run`](crate::Designer::run).
    pub fn run(
        &self,
        budget: &dyn Budget,
        fight_bouts: impl Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>,
        mut watch: impl FnMut(&SeasonProgress),
    ) -> Result<Season, HostTrouble> {
        let (mut tried, mut work) = (Vec::new(), 0);
        for draw in 1.. {
            let part = Part { whole: budget, work, used: budget.used(work) };
            let season = self.try_draw(draw, &part, &fight_bouts, &mut |used| watch(&SeasonProgress { draw, used }))?;
            work += season.battles;
            let (used, is_found) = (budget.used(work), season.is_interesting());
            // With less than half of this draw's time, the next would be judged in a hurry and might only look better.
            let is_time_short = 1.0 - used < (used - part.used) / 2.0 || used >= 1.0;
            tried.push(season);
            if is_found || is_time_short {
                break;
            }
        }
        Ok(tried.into_iter().min_by(|a, b| a.shortfall().total_cmp(&b.shortfall())).expect("one draw is always tried"))
    }

    fn try_draw(
        &self,
        draw: u64,
        budget: &dyn Budget,
        fight_bouts: FightBouts<'_>,
        watch: &mut dyn FnMut(f64),
    ) -> Result<Season, HostTrouble> {
        let seed = self.seed.numbered(draw);
        let mut variation = Variation::draw(&self.origin, &mut seed.named("numbers").rng());
        let mut table = Table::of_bundled(&variation.rules(), seed.named("table"));
        let mut simulator = Simulator { until: BALANCING, ..Simulator::new(budget, fight_bouts) };
        for step in 0.. {
            Metagame::new(seed.numbered(step)).quick_search(&mut table, &mut simulator)?;
            if simulator.is_over() {
                break;
            }
            let [first, last] = CORRECTIONS;
            let size = first + (last - first) * simulator.used() / BALANCING;
            let sides = old_and_new(&table);
            let pairing = Pairing { sides: sides.each_ref(), seed: seed.numbered(step), purpose: Purpose::Search };
            let old_meta_share = simulator.fight(&[(pairing, 0..OLD_META_BATTLES)])?[0].left_share();
            correct(&mut variation, &sides[1].mix, size);
            weaken(&mut variation, &sides[0].mix, size * PRESSURE * (old_meta_share - AIM_FOR_THE_OLD_META).max(0.0));
            table = table.under(&variation.rules());
            watch(simulator.used());
        }

        simulator.until = FINDING;
        Metagame::new(seed).find(&mut table, &mut simulator, &mut |_, _, simulator| watch(simulator.used()))?;
        simulator.until = WEIGHING;
        weigh_finely(&mut table, &mut simulator)?;

        let (rules, sides) = (table.rules().clone(), old_and_new(&table));
        let (class_shares, weapon_shares) = (class_shares(&sides[1].mix), weapon_shares(&sides[1].mix));
        let pairing = Pairing { sides: sides.each_ref(), seed, purpose: Purpose::Report };
        let old_meta_share = simulator.measure(pairing, 100, 2000)?.left_share();
        Ok(Season { rules, class_shares, weapon_shares, old_meta_share, battles: simulator.battles })
    }
}

/// The budget of one draw: its usual battles, or whatever is left of the whole budget if that is less.
struct Part<'a> {
    whole: &'a dyn Budget,
    /// The work that was done, and the share of the whole that was used, when the draw began.
    work: u64,
    used: f64,
}

impl Budget for Part<'_> {
    fn used(&self, work: u64) -> f64 {
        let whole = self.whole.used(self.work + work);
        let of_what_was_left = if whole >= 1.0 { 1.0 } else { (whole - self.used) / (1.0 - self.used) };
        of_what_was_left.max(work as f64 / DRAW_BATTLES as f64)
    }
}

/// Weakens what the mix uses more than evenly, and strengthens the rest.
fn correct(variation: &mut Variation, mix: &Mix, size: f64) {
    for (class, share) in Class::ALL.into_iter().zip(class_shares(mix)) {
        variation.scale_class(class, 1.0 + size * (1.0 / 4.0 - share));
    }
    for (weapon, share) in Weapon::ALL.into_iter().zip(weapon_shares(mix)) {
        variation.scale_weapon(weapon, 1.0 + size * (1.0 / 3.0 - share));
    }
}

/// Weakens each class by its share of the mix.
fn weaken(variation: &mut Variation, mix: &Mix, size: f64) {
    for (class, share) in Class::ALL.into_iter().zip(class_shares(mix)) {
        variation.scale_class(class, 1.0 - size * share);
    }
}

/// The bundled `meta` under the table's rules, and the table's own mix.
fn old_and_new(table: &Table) -> [Side; 2] {
    let old = Mix::load_under(&Source::Named("meta".into()), table.rules()).expect("meta fits any rules").value;
    [old, table.mix()].map(|mix| Side::new(mix, Computer::admiral()))
}

fn class_shares(mix: &Mix) -> [f64; 4] {
    shares(mix, Class::ALL, |ship, class| if ship.class() == class { ship.cost(mix.rules()) } else { 0 })
}

fn weapon_shares(mix: &Mix) -> [f64; 3] {
    shares(mix, Weapon::ALL, |ship, kind| ship.weapons().filter(|&weapon| weapon == kind).count() as u32)
}

/// Each kind's part of an `amount` that is summed over the ships of a mix.
fn shares<K: Copy, const N: usize>(mix: &Mix, kinds: [K; N], amount: impl Fn(Ship, K) -> u32) -> [f64; N] {
    let mut sums = [0.0; N];
    for share in mix.shares() {
        for (sum, kind) in sums.iter_mut().zip(kinds) {
            *sum += share.weight * f64::from(share.fleet.ships().iter().map(|&ship| amount(ship, kind)).sum::<u32>());
        }
    }
    let total = sums.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    sums.map(|sum| sum / total)
}

impl Season {
    /// Whether no class gets over 70% of the best mix, each weapon is at least 5% of its weapons, and the bundled
    /// `meta` takes under 35% from it.
    pub fn is_interesting(&self) -> bool {
        self.shortfall() < 0.0
    }

    /// By how much it misses the aim that it misses most. It is negative if it meets them all.
    fn shortfall(&self) -> f64 {
        let classes = self.class_shares.map(|share| share - MOST_FOR_A_CLASS);
        let weapons = self.weapon_shares.map(|share| LEAST_FOR_A_WEAPON - share);
        classes.into_iter().chain(weapons).fold(self.old_meta_share - MOST_FOR_THE_OLD_META, f64::max)
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes = Class::ALL.map(|it| format!("{}s {}", it.name(), percent(self.class_shares[it as usize])));
        let weapons = Weapon::ALL.map(|it| format!("{} {}", plural(it), percent(self.weapon_shares[it as usize])));
        let [most, least, old] = [MOST_FOR_A_CLASS, LEAST_FOR_A_WEAPON, MOST_FOR_THE_OLD_META].map(percent);
        writeln!(f, "# A new season, found in {} battles. In the best mix of fleets that was found:", self.battles)?;
        writeln!(f, "#   command points: {} (aim: none over {most})", classes.join(", "))?;
        writeln!(f, "#   weapons: {} (aim: none under {least})", weapons.join(", "))?;
        writeln!(f, "#   the standard meta takes {} from it (aim: under {old})", percent(self.old_meta_share))?;
        if !self.is_interesting() {
            writeln!(f, "# THIS SEASON MISSES AN AIM. Give the search more seconds, or another seed.")?;
        }
        write!(f, "\n{}", self.rules)
    }
}
