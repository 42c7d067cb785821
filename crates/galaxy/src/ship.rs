use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::{clipped, counted};
use wardroom_core::{BadInput, Rng};

use crate::{Class, Defense, Health, Module, Ratio, Rules, Tenths, Weapon};

/// The most weapon and defense slots that any rules give a class.
const MOST_SLOTS: usize = 16;

/// No ship evades more, whatever its class and thrusters.
const MOST_EVASION: Ratio = Ratio::percent(90);

/// A legal design: a class and its modules, in the order in which they were fitted. JSON shows it as `"B RRLLSSA"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Ship {
    class: Class,
    /// The filled slots come first.
    slots: [Option<Module>; MOST_SLOTS],
}

impl Ship {
    /// A ship with every slot empty.
    pub fn bare(class: Class) -> Ship {
        Ship { class, slots: [None; MOST_SLOTS] }
    }

    /// A ship with each slot filled uniformly among the modules that are legal there.
    pub(crate) fn random(class: Class, rules: &Rules, rng: &mut Rng) -> Ship {
        let mut ship = Ship::bare(class);
        while ship.free_weapon_slots(rules) > 0 {
            ship.push(Module::Weapon(Weapon::ALL[rng.below(Weapon::ALL.len())]));
        }
        while ship.free_defense_slots(rules) > 0 {
            let module = Module::Defense(Defense::ALL[rng.below(Defense::ALL.len())]);
            if ship.has_room_for(module, rules) {
                ship.push(module);
            }
        }
        ship
    }

    /// Reads a line of a fleet file under these rules. `parse` does so under the standard ones.
    pub(crate) fn parse_under(line: &str, rules: &Rules) -> Result<Ship, BadInput> {
        let mut words = words(line);
        let first = words.next().unwrap_or_default();
        let class = Class::named(first).ok_or_else(|| invalid_class(first))?;
        words.flat_map(str::chars).try_fold(Ship::bare(class), |ship, letter| {
            let module = Module::lettered(letter).ok_or_else(|| {
                BadInput::new(format!("invalid module {letter:?}"))
                    .mend("the weapons are R, L and T, and the defenses are S, A, E and P")
            })?;
            ship.with_under(module, rules)
        })
    }

    /// The same ship with one more module, or the reason that it does not fit under the standard rules.
    pub fn with(self, module: Module) -> Result<Ship, BadInput> {
        self.with_under(module, Rules::standard())
    }

    /// The same ship with one more module, or the reason that it does not fit under these rules.
    pub fn with_under(mut self, module: Module, rules: &Rules) -> Result<Ship, BadInput> {
        if self.has_room_for(module, rules) {
            self.push(module);
            return Ok(self);
        }
        let class = self.class;
        let (free, slots, sort) = match module {
            Module::Weapon(_) => (self.free_weapon_slots(rules), rules.class(class).weapon_slots, "weapon"),
            Module::Defense(_) => (self.free_defense_slots(rules), rules.class(class).defense_slots, "defense"),
        };
        if free == 0 {
            let (slots, letter) = (counted(slots, &format!("{sort} slot")), module.letter());
            let cause = format!("invalid module {letter}: a {} has {slots}, so it has no room for it", class.name());
            return Err(BadInput::new(cause).mend(format!("remove a {sort}, or choose a larger class")));
        }
        Err(BadInput::new("invalid module E: a ship can have only one set of Ion Thrusters")
            .mend("put S, A or P in place of the second E"))
    }

    pub(crate) fn has_room_for(self, module: Module, rules: &Rules) -> bool {
        match module {
            Module::Weapon(_) => self.free_weapon_slots(rules) > 0,
            Module::Defense(Defense::IonThrusters) if self.count(Defense::IonThrusters) > 0 => false,
            Module::Defense(_) => self.free_defense_slots(rules) > 0,
        }
    }

    /// Refuses a ship that was built under other rules, and has more modules than these allow.
    pub(crate) fn check(self, rules: &Rules) -> Result<(), BadInput> {
        self.modules().try_fold(Ship::bare(self.class), |ship, module| ship.with_under(module, rules)).map(drop)
    }

    /// The same ship without the module at this place among its [`modules`](Ship::modules), if it has one there.
    pub(crate) fn without(mut self, place: usize) -> Option<Ship> {
        self.slots.get_mut(place)?.take()?;
        self.slots[place..].rotate_left(1);
        Some(self)
    }

    fn push(&mut self, module: Module) {
        self.slots[self.modules().count()] = Some(module);
    }

    /// The same modules in a fixed order, so that equal designs compare equal however they were typed.
    pub(crate) fn sorted(mut self) -> Ship {
        let filled = self.modules().count();
        self.slots[..filled].sort_unstable();
        self
    }

    /// Its class.
    pub fn class(self) -> Class {
        self.class
    }

    /// Its modules, in order.
    pub fn modules(self) -> impl Iterator<Item = Module> {
        self.slots.into_iter().map_while(|slot| slot)
    }

    pub(crate) fn letters(self) -> String {
        self.modules().map(Module::letter).collect()
    }

    pub(crate) fn weapons(self) -> impl Iterator<Item = Weapon> {
        self.modules().filter_map(Module::weapon)
    }

    pub(crate) fn cost(self, rules: &Rules) -> u32 {
        rules.class(self.class).cost
    }

    pub(crate) fn free_weapon_slots(self, rules: &Rules) -> usize {
        (rules.class(self.class).weapon_slots as usize).saturating_sub(self.weapons().count())
    }

    pub(crate) fn free_defense_slots(self, rules: &Rules) -> usize {
        let defenses = self.modules().filter(|module| module.weapon().is_none());
        (rules.class(self.class).defense_slots as usize).saturating_sub(defenses.count())
    }

    pub(crate) fn count(self, defense: Defense) -> u32 {
        self.modules().filter(|&module| module == Module::Defense(defense)).count() as u32
    }

    /// Its point defenses that count: three stop every torpedo.
    pub(crate) fn point_defenses(self) -> u32 {
        self.count(Defense::PointDefense).min(3)
    }

    /// Its layers as built.
    pub(crate) fn health(self, rules: &Rules) -> Health {
        let base = Tenths::of_points(rules.class(self.class).base);
        let boosted = |defense| base * Ratio::percent(100 + 50 * self.count(defense));
        Health { hull: base, armor: boosted(Defense::TritaniumArmor), shields: boosted(Defense::ShieldGenerator) }
    }

    pub(crate) fn evasion(self, rules: &Rules) -> Ratio {
        Ratio::percent(rules.class(self.class).evasion * (1 + self.count(Defense::IonThrusters))).min(MOST_EVASION)
    }

    pub(crate) fn damage(self, weapon: Weapon, rules: &Rules) -> Tenths {
        Tenths::of_points(rules.weapon(weapon).damage) * Ratio::percent(rules.class(self.class).damage)
    }

    /// The course's figure: all the damage over all the cooldowns.
    pub(crate) fn dps(self, rules: &Rules) -> u32 {
        let tenths: u32 = self.weapons().map(|weapon| self.damage(weapon, rules).0).sum();
        let cooldowns: u32 = self.weapons().map(|weapon| rules.weapon(weapon).cooldown).sum();
        (f64::from(tenths) / f64::from(10 * cooldowns.max(1))).round_ties_even() as u32
    }

    pub(crate) fn damage_per_round(self, rules: &Rules) -> Tenths {
        Tenths(self.weapons().map(|weapon| self.damage(weapon, rules).0 / rules.weapon(weapon).cooldown).sum())
    }
}

/// The words of a line of a fleet file.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

impl FromStr for Ship {
    type Err = BadInput;

    fn from_str(line: &str) -> Result<Ship, BadInput> {
        Ship::parse_under(line, Rules::standard())
    }
}

fn invalid_class(word: &str) -> BadInput {
    let mistake = BadInput::new(format!("invalid class {:?}", clipped(word, 20)));
    match word.split_at_checked(1) {
        Some((class, modules))
            if Class::named(class).is_some()
                && modules.len() <= MOST_SLOTS
                && modules.chars().all(|letter| Module::lettered(letter).is_some()) =>
        {
            mistake.mend(format!("put a space after the class: {class} {modules}"))
        }
        _ => mistake.mend("write one ship a line: F, D, C or B, a space, then its modules"),
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.class.letter(), self.letters()).trim_end())
    }
}

impl TryFrom<String> for Ship {
    type Error = String;

    fn try_from(line: String) -> Result<Ship, String> {
        line.parse().map_err(|mistake: BadInput| mistake.cause)
    }
}

impl From<Ship> for String {
    fn from(ship: Ship) -> String {
        ship.to_string()
    }
}
