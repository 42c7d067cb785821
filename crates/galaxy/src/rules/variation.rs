//! Rules that differ from given ones by up to a third in each number.

use wardroom_core::Rng;

use super::Rules;
use super::numbers::{BUDGET_KEY, CLASS_KEYS, Key, Numbers, WEAPON_KEYS};
use crate::{Class, Weapon};

/// How far a number may move, as a share of itself.
const REACH: f64 = 1.0 / 3.0;

/// Drawn numbers, and the corrections that are made to them.
pub(crate) struct Variation {
    origin: Numbers,
    drawn: Numbers,
    /// What each class's base and damage are multiplied by.
    class_factors: [f64; 4],
    /// What each weapon's damage is multiplied by.
    weapon_factors: [f64; 3],
}

impl Variation {
    pub(crate) fn draw(origin: &Rules, rng: &mut Rng) -> Variation {
        let origin = Numbers::clone(&origin.0);
        let mut drawn = origin.clone();
        // The difference of two uniform numbers makes small moves likelier than large ones.
        let mut factor = || 1.0 + REACH * (rng.unit() - rng.unit());
        for (class, origin) in drawn.classes.iter_mut().zip(&origin.classes) {
            CLASS_KEYS.iter().for_each(|key| scale(key, class, origin, factor()));
        }
        for (weapon, origin) in drawn.weapons.iter_mut().zip(&origin.weapons) {
            WEAPON_KEYS.iter().for_each(|key| scale(key, weapon, origin, factor()));
        }
        scale(&BUDGET_KEY, &mut drawn, &origin, factor());
        drawn.budget = drawn.budget.max(drawn.classes.iter().map(|class| class.cost).min().unwrap_or(1));
        Variation { origin, drawn, class_factors: [1.0; 4], weapon_factors: [1.0; 3] }
    }

    /// Makes a class stronger or weaker. No cost or slot changes, so legal fleets stay legal.
    pub(crate) fn scale_class(&mut self, class: Class, factor: f64) {
        self.class_factors[class as usize] *= factor;
    }

    pub(crate) fn scale_weapon(&mut self, weapon: Weapon, factor: f64) {
        self.weapon_factors[weapon as usize] *= factor;
    }

    pub(crate) fn rules(&self) -> Rules {
        let mut numbers = self.drawn.clone();
        for (place, class) in numbers.classes.iter_mut().enumerate() {
            for key in CLASS_KEYS.iter().filter(|key| matches!(key.name, "base" | "damage")) {
                scale(key, class, &self.origin.classes[place], self.class_factors[place]);
            }
        }
        for (place, weapon) in numbers.weapons.iter_mut().enumerate() {
            for key in WEAPON_KEYS.iter().filter(|key| key.name == "damage") {
                scale(key, weapon, &self.origin.weapons[place], self.weapon_factors[place]);
            }
        }
        Rules::new(numbers).expect("each number is kept within its limits")
    }
}

/// Multiplies one number, as far as its limits and its reach from the origin allow.
fn scale<T: Clone>(key: &Key<T>, table: &mut T, origin: &T, factor: f64) {
    let origin = key.get(origin);
    let reach = (f64::from(origin) * REACH) as u32;
    let scaled = (f64::from(key.get(table)) * factor).round() as u32;
    *(key.field)(table) = scaled.clamp(origin - reach, origin + reach).clamp(*key.limits.start(), *key.limits.end());
}
