//! The habits, and what counts as a mistake against each.

use std::fmt::Write;

use wardroom_core::text::{counted, find_named};
use wardroom_core::{BadInput, Habit, Judgement, Seed};

use super::positions::PositionMaker;
use crate::units::Layer;
use crate::why::plural;
use crate::{Galaxy, Orders, Ratio, Rules, ShipId, Tenths, View, Weapon, WeaponSpec};

/// How many positions a habit is measured on.
const POSITIONS: usize = 24;

#[derive(Clone, Copy)]
enum Kind {
    Wrecks,
    PointDefense,
    Overkill,
    /// The gun is to be aimed at whichever of shields and armor it damages more.
    Layers(Weapon),
}

const KINDS: [(&str, Kind); 5] = [
    ("wrecks", Kind::Wrecks),
    ("torpedoes", Kind::PointDefense),
    ("overkill", Kind::Overkill),
    ("railguns", Kind::Layers(Weapon::Railgun)),
    ("lasers", Kind::Layers(Weapon::Laser)),
];

/// A habit with its positions.
pub(super) struct MeasuredHabit {
    kind: Kind,
    rules: Rules,
    positions: Vec<View>,
}

impl MeasuredHabit {
    pub(super) fn named(name: &str, rules: &Rules, seed: Seed) -> Result<MeasuredHabit, BadInput> {
        let &(name, kind) = find_named(&KINDS, |(name, _)| name, name).map_err(|names| {
            BadInput::new(format!("there is no habit named \"{name}\"")).mend(format!("choose one of: {names}"))
        })?;
        let mut maker = PositionMaker { rules, rng: seed.named("habit").named(name).rng() };
        let mut positions = Vec::new();
        while positions.len() < POSITIONS {
            match kind {
                Kind::Wrecks => positions.extend(maker.wrecks()),
                Kind::PointDefense => positions.extend(maker.point_defense()),
                Kind::Overkill => positions.push(maker.nearly_destroyed()),
                Kind::Layers(_) => positions.extend(maker.layers()),
            }
        }
        let habit = MeasuredHabit { kind, rules: rules.clone(), positions };
        if !habit.can_be_broken() {
            return Err(BadInput::new(format!("under these rules the habit \"{name}\" makes no difference"))
                .mend("remove this test, or change the rules"));
        }
        Ok(habit)
    }

    /// Whether a computer that aims everything at one ship ever goes wrong.
    fn can_be_broken(&self) -> bool {
        let at_the_first = |view: &View| Orders::new(vec![Some(ShipId(0)); view.ready.len()]);
        self.positions.iter().any(|view| self.judge(view, &at_the_first(view)).mistakes > 0)
    }

    /// Shields and armor, the one that this gun damages more first, each with the percentage that it takes.
    fn layers_by_damage(&self, gun: Weapon) -> [(&'static str, u32); 2] {
        let numbers = self.rules.weapon(gun);
        let (shields, armor) = (("shields", numbers.shields), ("armor", numbers.armor));
        if shields.1 >= armor.1 { [shields, armor] } else { [armor, shields] }
    }

    /// What is wrong with a shot, given the hull that its target has left after the round's earlier shots.
    fn mistake(&self, view: &View, weapon: &WeaponSpec, target: ShipId, hull_left: Tenths) -> Option<String> {
        let (ship, health) = (&view.enemy.fleet.ships[target.index()], &view.enemy.health[target.index()]);
        if health.hull == Tenths::ZERO {
            return Some("which is already destroyed".to_owned());
        }
        match self.kind {
            Kind::Wrecks => None,
            Kind::PointDefense => (ship.point_defense > Ratio::ZERO)
                .then(|| format!("whose point defense stops {} of torpedoes", ship.point_defense)),
            Kind::Overkill => (hull_left == Tenths::ZERO).then(|| {
                let blow = weapon.blows[Layer::Hull as usize];
                let needed = counted(health.hull.0.div_ceil(blow.0.max(1)), "hit");
                format!("but {needed} of {blow} will destroy that ship, and it had that many aimed at it already")
            }),
            Kind::Layers(gun) => {
                let [(best, most), (_, least)] = self.layers_by_damage(gun);
                let struck = if health.shields > Tenths::ZERO { "shields" } else { "armor" };
                (struck != best && least < most)
                    .then(|| format!("whose {struck} would take only {least}% of the damage"))
            }
        }
    }
}

impl Habit<Galaxy> for MeasuredHabit {
    fn title(&self) -> String {
        match self.kind {
            Kind::Wrecks => "No shots at wrecks".to_owned(),
            Kind::PointDefense => "Torpedoes kept from point defense".to_owned(),
            Kind::Overkill => "No overkill".to_owned(),
            Kind::Layers(gun) => format!("{}s on {}", gun.name(), self.layers_by_damage(gun)[0].0),
        }
    }

    fn counted(&self) -> &'static str {
        match self.kind {
            Kind::Wrecks => "shots",
            Kind::PointDefense | Kind::Overkill => plural(Weapon::Torpedo),
            Kind::Layers(gun) => plural(gun),
        }
    }

    fn advice(&self) -> String {
        match self.kind {
            Kind::Wrecks => "Destroyed ships stay in the list. Aim only at ships whose `hull` is above 0.".to_owned(),
            Kind::PointDefense => "Aim torpedoes at the ships with the lowest `pd`.".to_owned(),
            Kind::Overkill => {
                "Add up the damage that you have aimed at each ship, and move on when it is enough.".to_owned()
            }
            Kind::Layers(gun) => {
                let [(best, most), (worst, least)] = self.layers_by_damage(gun);
                let guns = plural(gun);
                format!(
                    "A hit lands on shields first, and on armor once they are gone. Your {guns} deal {most}% to \
                     {best} and {least}% to {worst}, so aim them where they land on {best}."
                )
            }
        }
    }

    fn positions(&self) -> &[View] {
        &self.positions
    }

    fn judge(&self, view: &View, orders: &Orders) -> Judgement {
        let mut hulls: Vec<_> = view.enemy.health.iter().map(|health| health.hull).collect();
        let mut aimed = vec![0; hulls.len()];
        let (mut choices, mut mistakes) = (0, Vec::new());
        for (place, weapon) in view.ready.iter().enumerate() {
            let weapon = &view.mine.fleet.weapons[weapon.index()];
            if matches!(self.kind, Kind::Layers(gun) if gun != weapon.kind) {
                continue;
            }
            choices += 1;
            let whose = format!("The {} of your ship {}", weapon.kind.name().to_lowercase(), weapon.ship.0);
            let Some(target) = orders.targets.get(place).copied().flatten().filter(|ship| ship.index() < hulls.len())
            else {
                mistakes.push(format!("{whose} had no target."));
                continue;
            };
            let hull = &mut hulls[target.index()];
            if let Some(why) = self.mistake(view, weapon, target, *hull) {
                mistakes.push(format!("{whose} aimed at enemy ship {}, {why}.", target.0));
            }
            hull.0 = hull.0.saturating_sub(weapon.blows[Layer::Hull as usize].0);
            aimed[target.index()] += 1;
        }
        let example = mistakes.first().map(|mistake| format!("{}{mistake}", table(view, &aimed, self.counted())));
        Judgement::new(choices, mistakes.len() as u32, example)
    }
}

/// The enemy's ships, each with how many of the counted shots were aimed at it.
fn table(view: &View, aimed: &[u32], counted: &str) -> String {
    let mut table = format!("  Enemy ship   Shields   Armor    Hull    PD   Your {counted}\n");
    for (place, (ship, health)) in view.enemy.fleet.ships.iter().zip(&view.enemy.health).enumerate() {
        let [shields, armor, hull] = Layer::ALL.map(|layer| health[layer].to_string());
        let (design, defense, shots) = (ship.design.to_string(), ship.point_defense, aimed[place]);
        let _ = writeln!(table, "  {place} {design:<10} {shields:>7} {armor:>7} {hull:>7} {defense:>5}   {shots}");
    }
    table
}

#[cfg(test)]
mod tests {
    use wardroom_core::{Playable, Seat, Source};

    use super::*;

    fn rules(text: &str) -> Rules {
        Rules::load(&Source::File { path: "rules.toml".into(), text: text.into() }).unwrap()
    }

    /// The percentage of its choices that a way of aiming gets wrong.
    fn wrong(habit: &str, mut aim: impl FnMut(&View) -> Orders) -> u32 {
        let measured = MeasuredHabit::named(habit, Rules::standard(), Seed(1)).unwrap();
        let judged: Vec<_> = measured.positions.iter().map(|view| measured.judge(view, &aim(view))).collect();
        assert!(judged.iter().all(|it| it.example.is_some() == (it.mistakes > 0)));
        100 * judged.iter().map(|it| it.mistakes).sum::<u32>() / judged.iter().map(|it| it.choices).sum::<u32>()
    }

    fn at_the_weakest(view: &View) -> Orders {
        let living = (0..).zip(&view.enemy.health).filter(|(_, it)| it.hull.0 > 0);
        let weakest = living.min_by_key(|(_, it)| it.hull.0 + it.armor.0 + it.shields.0).map(|(ship, _)| ShipId(ship));
        Orders::new(vec![weakest; view.ready.len()])
    }

    fn built_in(name: &str) -> impl FnMut(&View) -> Orders {
        let mut player = (Galaxy::built_in(name).unwrap().make)();
        move |view| {
            player.begin(Seat(0), Seed(1)).unwrap();
            player.act(view).unwrap()
        }
    }

    #[test]
    fn a_computer_that_ignores_the_difference_is_wrong_exactly_half_the_time() {
        for habit in ["wrecks", "railguns", "lasers"] {
            assert_eq!(wrong(habit, |view| Orders::new(vec![Some(ShipId(1)); view.ready.len()])), 50, "{habit}");
        }
        for habit in ["torpedoes", "railguns", "lasers"] {
            assert_eq!(wrong(habit, at_the_weakest), 50, "{habit}");
        }
    }

    #[test]
    fn a_computer_that_aims_at_nothing_has_no_habit() {
        for (habit, _) in KINDS {
            assert_eq!(wrong(habit, |_| Orders::default()), 100, "{habit}");
        }
    }

    #[test]
    fn each_rank_has_the_habit_that_it_is_known_for() {
        let known = [("wrecks", "random"), ("torpedoes", "cadet"), ("lasers", "lieutenant")];
        for (habit, rank) in known.into_iter().chain([("railguns", "captain"), ("overkill", "captain")]) {
            assert_eq!(wrong(habit, built_in(rank)), 0, "{rank} lacks {habit}");
        }
        assert!(wrong("overkill", at_the_weakest) > 50);
    }

    #[test]
    fn the_habits_follow_the_rules() {
        let swapped = rules("[weapons.railgun]\nshields = 50\narmor = 110\n");
        assert_eq!(MeasuredHabit::named("railguns", &swapped, Seed(1)).unwrap().title(), "Railguns on armor");
        let even = rules("[weapons.laser]\nshields = 100\narmor = 100\n");
        assert!(MeasuredHabit::named("lasers", &even, Seed(1)).is_err_and(|why| why.cause.contains("no difference")));
    }
}
