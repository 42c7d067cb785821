//! The one or two things that mattered most.
//!
//! Each possible finding is weighed by the share of a side's firepower that it accounts for. Every fleet misses and
//! overkills, so a loss counts mostly by how far it exceeds the other side's loss of the same sort.

use wardroom_core::text::counted;

use super::{DesignWhy, FleetWhy, WeaponWhy};
use crate::names::{SideName, capitalised};
use crate::units::Layer;
use crate::{Rules, Ship, Weapon};

/// The part of a loss that counts even when the other side lost as much.
const SHARED_LOSS: f64 = 0.15;

/// The weight of damage that destroyed nothing. Every loser has some, so it gives way to a clearer cause.
const SCATTER: f64 = 0.4;

/// A second finding must weigh this much.
const WORTH_TELLING: f64 = 0.02;

pub(super) struct Finding {
    weight: f64,
    /// What happened, in a sentence.
    words: String,
    /// What to learn from it, in another.
    lesson: Option<&'static str>,
}

impl Finding {
    fn new(weight: f64, words: impl Into<String>) -> Finding {
        Finding { weight, words: words.into(), lesson: None }
    }

    pub(super) fn text(&self) -> String {
        self.lesson.map_or_else(|| self.words.clone(), |lesson| format!("{} {lesson}", self.words))
    }
}

#[derive(Clone, Copy)]
enum Loss {
    Evaded,
    Stopped,
    AtWrecks,
    Unaimed,
    Overkill,
    WrongLayer,
}

/// The findings, which are about the side that won less, or both if neither did.
pub(super) fn of(fleets: &[FleetWhy; 2], wins: [u32; 2], rules: &Rules) -> Vec<Finding> {
    if fleets.iter().all(|fleet| fleet.weapons.is_empty()) {
        return vec![Finding::new(1.0, "Neither fleet carries a weapon.")];
    }
    let mut findings = Vec::new();
    for side in [0, 1].into_iter().filter(|&side| wins[side] <= wins[1 - side]) {
        let (fleet, rival) = (&fleets[side], &fleets[1 - side]);
        findings.extend(Loss::ALL.into_iter().filter_map(|loss| loss.finding(fleet, rival, rules)));
        findings.extend(
            [outspent(fleet, rival), empty_slots(fleet, rules), weak_design(fleet), outgunned(fleet, rival)]
                .into_iter()
                .flatten(),
        );
    }
    findings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let told = findings.into_iter().take(2).enumerate().filter(|(place, it)| *place == 0 || it.weight >= WORTH_TELLING);
    let told: Vec<_> = told.map(|(_, finding)| finding).collect();
    if told.is_empty() { vec![Finding::new(1.0, "No shot was wasted, and neither fleet had an edge.")] } else { told }
}

/// Two or three sentences: the first finding with its lesson, then the second one, or else how well each side hit.
pub(super) fn in_brief(findings: &[Finding], fleets: &[FleetWhy; 2]) -> Vec<String> {
    let mut sentences = vec![findings[0].words.clone()];
    sentences.extend(findings[0].lesson.map(str::to_owned));
    sentences.extend(findings.get(1).map(|second| second.words.clone()));
    if sentences.len() == 1 {
        let [left, right] = fleets.each_ref().map(|fleet| match fleet.total(|it| it.shots) {
            0.0 => format!("{} fired no shot", fleet.name),
            shots => format!("{} hit with {} of its shots", fleet.name, percent(fleet.total(|it| it.hits) / shots)),
        });
        sentences.push(format!("{left}, and {right}."));
    }
    sentences
}

impl Loss {
    const ALL: [Loss; 6] =
        [Loss::Evaded, Loss::Stopped, Loss::AtWrecks, Loss::Unaimed, Loss::Overkill, Loss::WrongLayer];

    /// The damage that one weapon lost this way.
    fn damage(self, account: &WeaponWhy) -> f64 {
        let each = account.potential_per_shot();
        match self {
            Loss::Evaded => account.evaded * each,
            Loss::Stopped => account.stopped * each,
            Loss::AtWrecks => account.at_wrecks * each,
            Loss::Unaimed => account.unaimed * each,
            Loss::Overkill => account.overkill,
            Loss::WrongLayer => account.wrong_layer,
        }
    }

    /// The share of a side's firepower that it lost this way.
    fn share(self, fleet: &FleetWhy) -> f64 {
        fleet.total(|account| self.damage(account)) / fleet.total(|account| account.potential).max(1.0)
    }

    fn finding(self, fleet: &FleetWhy, rival: &FleetWhy, rules: &Rules) -> Option<Finding> {
        let (share, theirs) = (self.share(fleet), self.share(rival));
        let worst = fleet.weapons.iter().max_by(|a, b| self.damage(a).total_cmp(&self.damage(b)))?;
        let (name, rival) = (SideName(&fleet.name), SideName(&rival.name));
        let lost = format!("{} lost {} of {} firepower", name.opening(), percent(share), name.choose("your", "its"));
        let guns = |figure: fn(&WeaponWhy) -> f64| {
            fleet.total(|it| if it.weapon == Weapon::Torpedo { 0.0 } else { figure(it) })
        };
        let of_shots = |figure: fn(&WeaponWhy) -> f64| percent(fleet.total(figure) / fleet.total(|it| it.shots));
        let weapons = plural(worst.weapon);
        let words = match self {
            Loss::Evaded => format!(
                "{} evaded {} of {}.",
                rival.opening(),
                percent(guns(|it| it.evaded) / guns(|it| it.shots)),
                name.own("railgun and laser shots")
            ),
            Loss::Stopped => format!(
                "{} stopped {} of {}.",
                capitalised(&rival.own("point defense")),
                percent(worst.stopped / worst.shots),
                name.own("torpedoes")
            ),
            Loss::AtWrecks => format!("{lost} on ships that were already destroyed, most of it with {weapons}."),
            Loss::Unaimed => format!(
                "{} gave {} of its shots no target.",
                capitalised(&name.own("computer")),
                of_shots(|it| it.unaimed)
            ),
            Loss::Overkill => format!("{lost} to overkill, most of it with {weapons}."),
            Loss::WrongLayer => format!(
                "{lost} on the wrong layer, most of it with {weapons}, which are weakest on {}.",
                weakest_layer(worst.weapon, rules).name()
            ),
        };
        (share > 0.0).then_some(Finding {
            weight: (share - theirs).max(0.0) + SHARED_LOSS * share,
            words,
            lesson: self.lesson(fleet),
        })
    }

    fn lesson(self, fleet: &FleetWhy) -> Option<&'static str> {
        match self {
            Loss::Evaded => Some("Evasive ships are work for torpedoes, which cannot be evaded."),
            Loss::Stopped => Some("Point defense does nothing against railguns and lasers."),
            Loss::AtWrecks if 2.0 * fleet.at_old_wrecks > fleet.total(|it| it.at_wrecks) => {
                Some("Its computer should aim only at ships whose hull is above 0.")
            }
            Loss::AtWrecks => Some(
                SideName(&fleet.name)
                    .choose("Your computer should spread those shots.", "Its computer should spread those shots."),
            ),
            Loss::Overkill => Some("Damage that exceeds a layer is lost."),
            Loss::Unaimed | Loss::WrongLayer => None,
        }
    }
}

fn weakest_layer(weapon: Weapon, rules: &Rules) -> Layer {
    let struck = Layer::ALL.into_iter().filter(|&layer| (weapon, layer) != (Weapon::Torpedo, Layer::Shields));
    struck.min_by_key(|&layer| rules.weapon(weapon).percent_on(layer)).unwrap_or(Layer::Hull)
}

fn outspent(fleet: &FleetWhy, rival: &FleetWhy) -> Option<Finding> {
    let (ours, theirs) = (cost(fleet), cost(rival));
    let words = format!(
        "{} brought {} against {}.",
        SideName(&fleet.name).opening(),
        counted(ours.round(), "command point"),
        SideName(&rival.name).own(&format!("{theirs:.0}"))
    );
    // Strength goes with the square of numbers: more ships fire more and last longer.
    (theirs - ours >= 1.0).then(|| Finding::new(1.0 - (ours / theirs).powi(2), words))
}

fn empty_slots(fleet: &FleetWhy, rules: &Rules) -> Option<Finding> {
    let free = |ship: Ship| (ship.free_weapon_slots(rules) + ship.free_defense_slots(rules)) as f64;
    let empty: f64 = fleet.designs.iter().map(|it| it.ships * free(it.design)).sum();
    let slots: f64 = fleet.designs.iter().map(|it| it.ships * free(Ship::bare(it.design.class()))).sum();
    let (name, its) = (SideName(&fleet.name).opening(), SideName(&fleet.name).choose("your", "its"));
    let words = format!("{name} left {empty:.0} of {its} {slots:.0} slots empty, and modules cost nothing.");
    (empty >= 1.0).then_some(Finding::new(1.5 * empty / slots, words))
}

/// The design that fell furthest short of its fleet's average, in dealing and in drawing fire alike.
fn weak_design(fleet: &FleetWhy) -> Option<Finding> {
    let worth = |design: &DesignWhy| design.dealt_per_cost + design.taken_per_cost;
    let whole: f64 = fleet.designs.iter().map(|design| design.cost() * worth(design)).sum();
    let shortfall = |design: &DesignWhy| design.cost() * (1.0 / cost(fleet) - worth(design) / whole.max(1.0));
    let best = fleet.designs.first()?;
    let worst = fleet.designs.iter().max_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))?;
    let words = format!(
        "In {}, {} dealt only {:.0} damage for each command point, where {} dealt {:.0}.",
        SideName(&fleet.name).fleet(),
        worst.design,
        worst.dealt_per_cost,
        best.design,
        best.dealt_per_cost
    );
    (worst.dealt_per_cost < best.dealt_per_cost / 2.0).then(|| Finding::new(shortfall(worst), words))
}

/// That a side's damage was spread too thin to destroy ships, or simply too little.
fn outgunned(fleet: &FleetWhy, rival: &FleetWhy) -> Option<Finding> {
    let [dealt, taken] = [fleet, rival].map(|side| side.total(|account| account.damage));
    let [lost, destroyed] =
        [fleet, rival].map(|side| -> f64 { side.designs.iter().map(|design| design.lost * design.cost_of_one).sum() });
    let (name, rival) = (SideName(&fleet.name).opening(), &rival.name);
    let words = format!(
        "{name} dealt {dealt:.0} damage and destroyed {destroyed:.0} command points; {rival} dealt {taken:.0} and \
         destroyed {lost:.0}."
    );
    let thinness = 1.0 - (destroyed / dealt.max(1.0)) / (lost / taken.max(1.0));
    if dealt > 0.0 && thinness > 0.25 {
        let lesson = Some("A ship fires at full strength until it is destroyed, so scattered damage does little.");
        return Some(Finding { weight: SCATTER * thinness, words, lesson });
    }
    (lost > destroyed).then_some(Finding::new(WORTH_TELLING, words))
}

fn cost(fleet: &FleetWhy) -> f64 {
    fleet.designs.iter().map(DesignWhy::cost).sum()
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub(crate) fn plural(weapon: Weapon) -> &'static str {
    ["railguns", "lasers", "torpedoes"][weapon as usize]
}
