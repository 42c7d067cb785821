//! Evolution by racing: each generation's children fight a few battles, and only the better part fight more.

use std::cell::OnceCell;
use std::collections::HashSet;

use wardroom_core::{HostTrouble, Seed};

use super::Simulator;
use super::breed::{Breeder, Genome};
use crate::fleet::SpaceLeft;
use crate::simulate::{Pairing, Purpose, Side};
use crate::{Computer, Fleet, Odds, Rules, Ship};

/// Enough single-design fleets for every standard design. Rules with many slots allow thousands.
pub(super) const ALL_SINGLES: usize = 600;
/// How many fleets are kept to breed from.
const PARENTS: usize = 8;
const CHILDREN: usize = 24;
/// A heat passes this share of its entrants on to the next, which has as many battles in all.
const PASSED_ON: f64 = 0.4;
/// A child is judged beside the parents once this few are left.
const FINALISTS: usize = 3;
/// What a lead of the whole budget is worth, where a win is 1. It also shows the way while every battle is lost.
const LEAD_WORTH: f64 = 0.2;

/// What a race is for.
#[derive(Clone)]
pub(super) struct Goal {
    pub(super) enemy: Side,
    pub(super) computer: Computer,
    /// Ships that every fleet has, ahead of its own.
    pub(super) kept: Vec<Ship>,
    /// What a draw is worth, where a win is 1.
    pub(super) draw_worth: f64,
    /// Battles to add to every first heat, where the fleets are known to be close.
    pub(super) extra_battles: u64,
    /// The most single-design fleets that a race starts from.
    pub(super) singles: usize,
    pub(super) seed: Seed,
}

impl Goal {
    pub(super) fn fleet(&self, genome: &Genome) -> Fleet {
        let ships = [&self.kept[..], genome].concat();
        Fleet::new_under("counter", ships, self.rules()).expect("a search stays within a checked budget")
    }

    fn rules(&self) -> &Rules {
        self.enemy.mix.rules()
    }

    /// Enough battles to meet most fleets of the enemy's mix.
    fn first_heat(&self) -> u64 {
        (self.enemy.mix.shares().len() as u64 + 1).min(6) + self.extra_battles
    }
}

pub(super) struct Entry {
    pub(super) genome: Genome,
    pub(super) odds: Odds,
    side: OnceCell<Side>,
}

impl Entry {
    fn new(genome: Genome) -> Entry {
        Entry { genome, odds: Odds::default(), side: OnceCell::new() }
    }

    /// Its mean result, less an allowance for luck, so that a fleet leads only once it has been tried well.
    fn merit(&self, goal: &Goal) -> f64 {
        let odds = &self.odds;
        let [kept, spared] = odds.mean_costs();
        let share = odds.mean(odds.wins[0]) + goal.draw_worth * odds.mean(odds.draws());
        let spread = (share * (1.0 - share)).sqrt() + 0.04 * LEAD_WORTH;
        let lead = (kept - spared) / f64::from(goal.rules().budget());
        share + LEAD_WORTH * lead - spread / (odds.battles as f64).sqrt()
    }
}

pub(super) struct Race {
    pub(super) goal: Goal,
    breeder: Breeder,
    /// The best fleets so far, the best first. Never empty.
    pub(super) leaders: Vec<Entry>,
    tried: HashSet<Genome>,
    /// How many generations have been bred for this goal.
    generations: u64,
}

impl Race {
    /// Races single-design fleets that fill this room, along with `known` fleets.
    pub(super) fn start(
        goal: Goal,
        room: SpaceLeft,
        known: Vec<Genome>,
        simulator: &mut Simulator,
    ) -> Result<Race, HostTrouble> {
        let mut breeder = Breeder::new(room, goal.rules(), goal.seed.named("breeding").rng());
        let mut singles = breeder.single_design_fleets(goal.singles);
        if singles.is_empty() {
            singles.push(Genome::new());
        }
        let mut race = Race { goal, breeder, leaders: Vec::new(), tried: HashSet::new(), generations: 0 };
        let mut entries = race.newcomers(known.into_iter().chain(singles.iter().cloned()));
        race.heats(&mut entries, PARENTS, simulator)?;
        let singles: HashSet<_> = singles.iter().collect();
        race.breeder.prefer(entries.iter().map(|entry| &entry.genome).filter(|genome| singles.contains(genome)));
        entries.truncate(PARENTS);
        Ok(Race { leaders: entries, ..race })
    }

    /// Carries on towards another goal, from the same leaders and `known` fleets.
    pub(super) fn turn_to(
        &mut self,
        goal: Goal,
        known: Vec<Genome>,
        simulator: &mut Simulator,
    ) -> Result<(), HostTrouble> {
        let genomes: Vec<_> = self.leaders.drain(..).map(|entry| entry.genome).collect();
        self.goal = goal;
        self.tried.clear();
        self.generations = 0;
        let mut entries = self.newcomers(genomes.into_iter().chain(known));
        self.heats(&mut entries, PARENTS, simulator)?;
        entries.truncate(PARENTS);
        self.leaders = entries;
        Ok(())
    }

    /// Breeds one generation. Returns whether there was any point: a tiny budget has few fleets to try.
    pub(super) fn breed(&mut self, simulator: &mut Simulator) -> Result<bool, HostTrouble> {
        let parents: Vec<_> = self.leaders.iter().map(|entry| &entry.genome).collect();
        let (breeder, tried) = (&mut self.breeder, &mut self.tried);
        let children = (0..20 * CHILDREN).map(|_| breeder.child(&parents)).filter(|child| tried.insert(child.clone()));
        let mut children: Vec<_> = children.take(CHILDREN).map(Entry::new).collect();
        let has_children = !children.is_empty();
        self.generations += 1;
        let battles = self.heats(&mut children, FINALISTS, simulator)?;
        children.truncate(FINALISTS);
        let mut leaders = std::mem::take(&mut self.leaders);
        leaders.extend(children);
        self.sort(&mut leaders);
        leaders.truncate(PARENTS);
        // A leader that owes its place to luck loses it here.
        let more =
            |entry: &Entry| entry.odds.battles + battles * battles / entry.odds.battles.clamp(battles, 4 * battles);
        self.fight(&mut leaders, more, simulator)?;
        self.leaders = leaders;
        Ok(has_children)
    }

    /// Settles the order of the leaders, with ever more battles for ever fewer of them.
    pub(super) fn settle(&mut self, simulator: &mut Simulator) -> Result<(), HostTrouble> {
        let mut leaders = std::mem::take(&mut self.leaders);
        for (count, battles) in [(PARENTS, 25), (5, 50), (4, 100), (3, 200), (2, 400)] {
            let count = count.min(leaders.len());
            let more = battles * self.goal.first_heat() / 2;
            self.fight(&mut leaders[..count], |entry| entry.odds.battles + more, simulator)?;
            self.sort(&mut leaders);
        }
        self.leaders = leaders;
        Ok(())
    }

    pub(super) fn fleets_tried(&self) -> usize {
        self.tried.len()
    }

    fn newcomers(&mut self, genomes: impl Iterator<Item = Genome>) -> Vec<Entry> {
        genomes.filter(|genome| self.tried.insert(genome.clone())).map(Entry::new).collect()
    }

    /// Successive halving, down to `last` entries. Leaves all in order, and returns the battles of the last heat.
    fn heats(&self, entries: &mut [Entry], last: usize, simulator: &mut Simulator) -> Result<u64, HostTrouble> {
        // The gains that are left get smaller, and take more battles to see.
        let (mut count, mut battles) = (entries.len(), self.goal.first_heat() + self.generations / 16);
        loop {
            self.fight(&mut entries[..count], |_| battles, simulator)?;
            if count <= last {
                return Ok(battles);
            }
            count = last.max((count as f64 * PASSED_ON) as usize);
            battles = battles * 5 / 2;
        }
    }

    /// Brings each entry's battles up to its `quota`, and sorts them. All meet the same dice and the same enemies.
    fn fight(
        &self,
        entries: &mut [Entry],
        quota: impl Fn(&Entry) -> u64,
        simulator: &mut Simulator,
    ) -> Result<(), HostTrouble> {
        let goal = &self.goal;
        let mut requests = Vec::new();
        for entry in entries.iter() {
            let side = entry.side.get_or_init(|| Side::new(goal.fleet(&entry.genome).into(), goal.computer.clone()));
            let pairing = Pairing { sides: [side, &goal.enemy], seed: goal.seed, purpose: Purpose::Search };
            requests.push((pairing, entry.odds.battles..quota(entry)));
        }
        let results = simulator.fight(&requests)?;
        for (entry, odds) in entries.iter_mut().zip(results) {
            entry.odds.add(odds);
        }
        self.sort(entries);
        Ok(())
    }

    fn sort(&self, entries: &mut [Entry]) {
        entries.sort_by(|a, b| b.merit(&self.goal).total_cmp(&a.merit(&self.goal)));
    }
}
