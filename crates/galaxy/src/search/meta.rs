//! A double oracle: solve the game among the fleets found so far, search for what beats that solution, add it, and
//! repeat. The game is symmetric, so one list of fleets serves both sides.

use wardroom_core::{Budget, HostTrouble, Seed};

use super::race::{ALL_SINGLES, Goal, Race};
use super::table::Table;
use super::{Bout, FightBouts, Simulator};
use crate::fleet::SpaceLeft;
use crate::simulate::{Pairing, Purpose, Side};
use crate::{Computer, Fleet, Mix, Odds, Rules, Ship};

/// The shares of the budget at which the stages end: finding fleets, fixing the weights, and a last search for a
/// counter, whose odds take the rest.
const FINDING: f64 = 0.78;
const WEIGHING: f64 = 0.91;
const COUNTERING: f64 = 0.985;

/// The battles behind each contender's takings: at first, more with each search and each fleet, and at the end.
const ROUGH_BATTLES: u64 = 200;
const FINER_BATTLES: u64 = 12;
const FINE_BATTLES: [u64; 4] = [1000, 2500, 6000, 15_000];

/// How many generations a search for a counter has, and how many of its leaders join the table.
const GENERATIONS: usize = 4;
const LEADERS_ADDED: usize = 4;
/// Every single-design fleet is tried afresh in one search of this many.
const FRESH_START: u64 = 6;
const MOST_ROWS: usize = 130;

/// For [`Metagame::quick_search`]: the battles behind each contender's takings, the designs tried and the rows kept.
const QUICK_BATTLES: u64 = 30;
const QUICK_SINGLES: usize = 48;
const QUICK_ROWS: usize = 18;

/// Finds a mix of fleets that nothing beats by much, with `admiral` on both sides and a draw counting half.
#[derive(Clone, Copy, Debug)]
pub struct Metagame {
    seed: Seed,
}

/// How a [`Metagame`] is getting on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MetaProgress {
    /// The share of the budget that is used, from 0 to 1.
    pub used: f64,
    /// How many fleets are in the mix.
    pub fleets: usize,
    /// What the latest counter took from the mix, in the battles that chose it.
    pub counter_share: f64,
}

/// What a [`Metagame`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Equilibrium {
    /// The mix, which is named `meta`, the heaviest fleet first.
    pub mix: Mix,
    /// What each of its fleets takes from each, row from column.
    pub cross_table: Vec<Vec<f64>>,
    /// The best fleet that a last search found against the mix.
    pub counter: Fleet,
    /// Its results, on the left, in battles that played no part in choosing it.
    pub counter_odds: Odds,
    /// How many searches for a counter were made.
    pub searches: u64,
    /// How many battles were fought in all.
    pub battles: u64,
}

impl Metagame {
    /// A search with this seed.
    pub fn new(seed: Seed) -> Metagame {
        Metagame { seed }
    }

    /// Searches until `budget` is spent. The arguments are as in [`Designer::run`](crate::Designer::run).
    pub fn run(
        self,
        budget: &dyn Budget,
        fight_bouts: impl Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>,
        mut watch: impl FnMut(&MetaProgress),
    ) -> Result<Equilibrium, HostTrouble> {
        self.run_under(Rules::standard(), budget, &fight_bouts, &mut watch)
    }

    /// [`run`](Metagame::run), under these rules in place of the standard ones.
    pub fn run_under(
        self,
        rules: &Rules,
        budget: &dyn Budget,
        fight_bouts: impl Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>,
        mut watch: impl FnMut(&MetaProgress),
    ) -> Result<Equilibrium, HostTrouble> {
        self.search(Table::of_bundled(rules, self.seed.named("table")), budget, &fight_bouts, &mut watch)
    }

    /// [`run`](Metagame::run), carrying on from a mix that was found before, and under its rules.
    pub fn improve(
        self,
        mix: &Mix,
        budget: &dyn Budget,
        fight_bouts: impl Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>,
        mut watch: impl FnMut(&MetaProgress),
    ) -> Result<Equilibrium, HostTrouble> {
        self.search(Table::of_mix(mix, self.seed.named("table")), budget, &fight_bouts, &mut watch)
    }

    fn search(
        self,
        mut table: Table,
        budget: &dyn Budget,
        fight_bouts: FightBouts<'_>,
        watch: &mut dyn FnMut(&MetaProgress),
    ) -> Result<Equilibrium, HostTrouble> {
        let mut simulator = Simulator { until: FINDING, ..Simulator::new(budget, fight_bouts) };
        let mut report = |table: &Table, race: &Race, simulator: &Simulator| {
            let counter_share = race.leaders[0].odds.left_share();
            watch(&MetaProgress { used: simulator.used(), fleets: table.support().len(), counter_share });
        };

        let searches = self.find(&mut table, &mut simulator, &mut report)?;
        simulator.until = WEIGHING;
        weigh_finely(&mut table, &mut simulator)?;
        simulator.until = COUNTERING;
        let mut race = self.fresh_race(&table, searches, &mut simulator)?;
        while !simulator.is_over() && race.breed(&mut simulator)? {
            report(&table, &race, &simulator);
        }
        let counter = race.goal.fleet(&race.leaders[0].genome);
        let side = Side::new(counter.clone().into(), Computer::admiral());
        let pairing = Pairing { sides: [&side, &race.goal.enemy], seed: self.seed, purpose: Purpose::Report };
        let counter_odds = simulator.measure(pairing, 100, 20_000)?;

        let support = table.support();
        let shares = |&(row, _): &(usize, f64)| support.iter().map(|&(column, _)| table.share(row, column)).collect();
        let cross_table = support.iter().map(shares).collect();
        Ok(Equilibrium {
            mix: table.mix(),
            cross_table,
            counter,
            counter_odds,
            searches: searches + 1,
            battles: simulator.battles,
        })
    }

    /// Adds counters to the table until the stage is over, and returns how many searches that took.
    pub(super) fn find(
        self,
        table: &mut Table,
        simulator: &mut Simulator,
        report: &mut dyn FnMut(&Table, &Race, &Simulator),
    ) -> Result<u64, HostTrouble> {
        table.solve(table_battles(table, 0), simulator)?;
        let mut race = self.fresh_race(table, 0, simulator)?;
        let mut searches: u64 = 1;
        loop {
            for _ in 0..GENERATIONS {
                race.breed(simulator)?;
            }
            report(table, &race, simulator);
            add_leaders(&race, table);
            if simulator.is_over() {
                return Ok(searches);
            }
            table.solve(table_battles(table, searches), simulator)?;
            table.prune(MOST_ROWS);
            if searches.is_multiple_of(FRESH_START) {
                race = self.fresh_race(table, searches, simulator)?;
            } else {
                race.turn_to(self.goal(table, searches), contenders(table), simulator)?;
            }
            searches += 1;
        }
    }

    /// A short search for a counter, whose finds join the table.
    pub(super) fn quick_search(self, table: &mut Table, simulator: &mut Simulator) -> Result<(), HostTrouble> {
        table.solve(QUICK_BATTLES, simulator)?;
        let goal = Goal { singles: QUICK_SINGLES, ..self.goal(table, 0) };
        let mut race = Race::start(goal, SpaceLeft::new(table.rules().budget()), contenders(table), simulator)?;
        race.breed(simulator)?;
        add_leaders(&race, table);
        table.solve(QUICK_BATTLES, simulator)?;
        table.prune(QUICK_ROWS);
        Ok(())
    }

    fn fresh_race(self, table: &Table, search: u64, simulator: &mut Simulator) -> Result<Race, HostTrouble> {
        Race::start(self.goal(table, search), SpaceLeft::new(table.rules().budget()), contenders(table), simulator)
    }

    fn goal(self, table: &Table, search: u64) -> Goal {
        let enemy = Side::new(table.mix(), Computer::admiral());
        Goal {
            enemy,
            computer: Computer::admiral(),
            kept: Vec::new(),
            draw_worth: 0.5,
            extra_battles: if search.is_multiple_of(FRESH_START) { 0 } else { table.support().len() as u64 / 3 },
            singles: ALL_SINGLES,
            seed: self.seed.numbered(search),
        }
    }
}

fn contenders(table: &Table) -> Vec<Vec<Ship>> {
    table.ranking().into_iter().take(30).map(|row| table.genome(row).clone()).collect()
}

/// The larger the mix and the later the search, the smaller the differences that have to be seen.
fn table_battles(table: &Table, searches: u64) -> u64 {
    ROUGH_BATTLES + FINER_BATTLES * (searches + table.support().len() as u64)
}

fn add_leaders(race: &Race, table: &mut Table) {
    race.leaders.iter().take(LEADERS_ADDED).for_each(|leader| table.add(leader.genome.clone()));
}

/// Fixes the weights, with ever more battles for as long as the stage lasts.
pub(super) fn weigh_finely(table: &mut Table, simulator: &mut Simulator) -> Result<(), HostTrouble> {
    FINE_BATTLES.into_iter().try_for_each(|battles| table.solve(battles, simulator))
}
