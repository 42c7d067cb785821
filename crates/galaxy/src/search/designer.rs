use wardroom_core::{BadInput, Budget, HostTrouble, Seed};

use super::race::{ALL_SINGLES, Goal, Race};
use super::{Bout, Simulator, explain};
use crate::fleet::{Bans, SpaceLeft, cost_of};
use crate::simulate::{Pairing, Purpose, Side};
use crate::{Class, Computer, Fleet, Mix, Odds, Ship, WHY_BATTLES, Why};

/// The most battles that the final odds are taken from.
const FRESH_BATTLES: u64 = 2000;

/// The shares of the budget at which each stage ends, and the fewest fresh battles.
struct Schedule {
    /// Breeding with built-in computers.
    with_stand_ins: f64,
    /// Breeding with the real computers.
    breeding: f64,
    settling: f64,
    fresh_battles: u64,
}

const BUILT_IN: Schedule =
    Schedule { with_stand_ins: 0.86, breeding: 0.86, settling: 0.94, fresh_battles: WHY_BATTLES / 2 };

/// A bot fights too slowly to try hundreds of fleets, so `admiral` stands in for it at first.
const WITH_BOTS: Schedule = Schedule { with_stand_ins: 0.2, breeding: 0.7, settling: 0.85, fresh_battles: 4 };

/// Finds the fleet that does best against an enemy, as the trophy counts it: wins first, then surviving points.
///
/// ```
/// use wardroom_core::{Nodes, Seed, Source};
/// use wardroom_galaxy::{Bout, Designer, Mix};
///
/// let enemy = Mix::load(&Source::File { path: "enemy.txt".into(), text: "D TTA\nD TTA".into() })?.value;
/// let designer = Designer::new(enemy, Seed(1)).within(4, Vec::new())?;
/// let counter = designer.run(&Nodes(2000), |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {})?;
/// assert!(counter.odds.left_share() > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Designer {
    enemy: Mix,
    computers: [Computer; 2],
    points: u32,
    kept: Vec<Ship>,
    bans: Bans,
    seed: Seed,
}

/// How a [`Designer`] is getting on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesignProgress {
    /// The share of the budget that is used, from 0 to 1.
    pub used: f64,
    /// The battles fought.
    pub battles: u64,
    /// The best fleet so far.
    pub best: Fleet,
    /// Its results, on the left, in the battles that chose it. They flatter it.
    pub odds: Odds,
}

/// What a [`Designer`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counter {
    /// The fleet, which is named `counter`.
    pub fleet: Fleet,
    /// Its results, on the left, in battles that played no part in choosing it.
    pub odds: Odds,
    /// Why it works, in a few plain sentences.
    pub reasons: Vec<String>,
    /// The account of those battles.
    pub why: Why,
    /// How many fleets were tried.
    pub fleets_tried: usize,
    /// How many battles were fought in all.
    pub battles: u64,
}

impl Designer {
    /// A designer with the whole budget of the enemy's rules to spend, and `admiral` on both sides.
    pub fn new(enemy: Mix, seed: Seed) -> Designer {
        let computers = [Computer::admiral(), Computer::admiral()];
        Designer { points: enemy.rules().budget(), enemy, computers, kept: Vec::new(), bans: Bans::default(), seed }
    }

    /// The same designer, for a fleet under `mine` against an enemy under `theirs`.
    #[must_use]
    pub fn computers(self, mine: Computer, theirs: Computer) -> Designer {
        Designer { computers: [mine, theirs], ..self }
    }

    /// The same designer, for a fleet of at most `points` that includes the `kept` ships.
    pub fn within(self, points: u32, kept: Vec<Ship>) -> Result<Designer, BadInput> {
        let rules = self.enemy.rules();
        let least = Class::ALL.iter().map(|&class| rules.class(class).cost).min().unwrap_or(1);
        let most = rules.budget();
        if !(least..=most).contains(&points) {
            return Err(BadInput::new(format!("a fleet cannot cost {points} command points"))
                .mend(format!("give a budget from {least} to {most}")));
        }
        let cost = cost_of(&kept, rules);
        if cost > points {
            return Err(BadInput::new(format!(
                "the ships to keep cost {cost} command points, and the budget is {points}"
            ))
            .mend("keep fewer ships, or raise the budget"));
        }
        if !kept.is_empty() {
            Fleet::new_under("", kept.clone(), rules)?;
        }
        Ok(Designer { points, kept, ..self })
    }

    /// The same designer, which adds no ship with a banned part.
    pub(crate) fn without(self, bans: Bans) -> Designer {
        Designer { bans, ..self }
    }

    /// Searches until `budget` is spent, and returns the best so far even if that is at once.
    ///
    /// `fight_bouts` fights bouts and returns their results in order; `watch` is shown the progress now and then.
    pub fn run(
        &self,
        budget: &dyn Budget,
        fight_bouts: impl Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>,
        mut watch: impl FnMut(&DesignProgress),
    ) -> Result<Counter, HostTrouble> {
        let has_bots = self.computers.iter().any(Computer::is_outside);
        let schedule = if has_bots { WITH_BOTS } else { BUILT_IN };
        let stand_ins = self.computers.clone().map(|it| if it.is_outside() { Computer::admiral() } else { it });
        let mut simulator = Simulator { until: schedule.with_stand_ins, ..Simulator::new(budget, &fight_bouts) };
        let room =
            SpaceLeft::new(self.points).with_all(&self.kept, self.enemy.rules()).expect("the kept ships were checked");
        let mut race = Race::start(self.goal(stand_ins), room.without(self.bans), Vec::new(), &mut simulator)?;
        evolve(&mut race, &mut simulator, &mut watch)?;
        if has_bots {
            simulator.until = schedule.breeding;
            race.turn_to(self.goal(self.computers.clone()), Vec::new(), &mut simulator)?;
            evolve(&mut race, &mut simulator, &mut watch)?;
        }
        simulator.until = schedule.settling;
        race.settle(&mut simulator)?;

        let fleet = race.goal.fleet(&race.leaders[0].genome);
        let side = Side::new(fleet.clone().into(), self.computers[0].clone());
        let pairing = Pairing { sides: [&side, &race.goal.enemy], seed: self.seed, purpose: Purpose::Report };
        let odds = simulator.measure(pairing, schedule.fresh_battles, FRESH_BATTLES)?;
        let why = pairing.why(&odds);
        let reasons = explain::reasons(&why);
        Ok(Counter { fleet, odds, reasons, why, fleets_tried: race.fleets_tried(), battles: simulator.battles })
    }

    fn goal(&self, [computer, theirs]: [Computer; 2]) -> Goal {
        let enemy = Side::new(self.enemy.clone(), theirs);
        Goal {
            enemy,
            computer,
            kept: self.kept.clone(),
            draw_worth: 0.0,
            extra_battles: 0,
            singles: ALL_SINGLES,
            seed: self.seed.named("search"),
        }
    }
}

fn evolve(
    race: &mut Race,
    simulator: &mut Simulator,
    watch: &mut impl FnMut(&DesignProgress),
) -> Result<(), HostTrouble> {
    while !simulator.is_over() && race.breed(simulator)? {
        let leader = &race.leaders[0];
        let (best, odds) = (race.goal.fleet(&leader.genome), leader.odds.clone());
        watch(&DesignProgress { used: simulator.used(), battles: simulator.battles, best, odds });
    }
    Ok(())
}
