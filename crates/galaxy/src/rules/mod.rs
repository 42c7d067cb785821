//! The numbers of the game, which an instructor can change.

mod file;
mod numbers;
mod variation;

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Source};

pub(crate) use self::numbers::STANDARD;
pub use self::numbers::{ClassRules, WeaponRules};
use self::numbers::{Numbers, Tables};
pub(crate) use self::variation::Variation;
use crate::units::Layer;
use crate::{Class, Tenths, Weapon};

/// The budget, and every number of the classes and the weapons. It displays as a rules file, with comments, and its
/// JSON has the same shape.
///
/// ```
/// use wardroom_core::{Seed, Source};
/// use wardroom_galaxy::{Class, Fleet, Rules};
///
/// let text = "budget = 60\n[classes.cruiser]\ncost = 5\n".into();
/// let rules = Rules::load(&Source::File { path: "season.toml".into(), text })?;
/// assert_eq!((rules.class(Class::Cruiser).cost, rules.class(Class::Cruiser).base), (5, 600));
/// assert_eq!(Fleet::random_under(Seed(1), &rules).cost(), 60);
/// # Ok::<(), wardroom_core::BadInput>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Tables", into = "Tables")]
#[schemars(rename = "GalaxyRules")]
pub struct Rules(Arc<Numbers>);

impl Rules {
    /// The course's own numbers.
    pub fn standard() -> &'static Rules {
        static RULES: LazyLock<Rules> = LazyLock::new(|| Rules(Arc::new(STANDARD)));
        &RULES
    }

    /// Reads a rules file, or the name `standard`. Whatever a file leaves out is standard.
    pub fn load(source: &Source) -> Result<Rules, BadInput> {
        match source {
            Source::Named(name) if name.eq_ignore_ascii_case("standard") => Ok(Rules::default()),
            Source::Named(name) => Err(BadInput::new(format!("there is no rules file named \"{name}\""))
                .mend("give the path of a file; `wardroom galaxy rules` prints one to start from")),
            Source::File { path, text } => file::read(text).and_then(Rules::new).map_err(|e| e.in_file(path)),
        }
    }

    fn new(numbers: Numbers) -> Result<Rules, BadInput> {
        numbers.check()?;
        Ok(Rules(Arc::new(numbers)))
    }

    /// Whether every number is the course's own.
    pub fn is_standard(&self) -> bool {
        *self.0 == STANDARD
    }

    /// The most command points that a fleet may cost.
    pub fn budget(&self) -> u32 {
        self.0.budget
    }

    /// A class's numbers.
    #[inline]
    pub fn class(&self, class: Class) -> &ClassRules {
        &self.0.classes[class as usize]
    }

    /// A weapon's numbers.
    #[inline]
    pub fn weapon(&self, weapon: Weapon) -> &WeaponRules {
        &self.0.weapons[weapon as usize]
    }

    /// What a hit takes from a layer. It is rounded down to a tenth, once.
    pub(crate) fn blow(&self, class: Class, weapon: Weapon, layer: Layer) -> Tenths {
        let weapon = self.weapon(weapon);
        let percents = u64::from(self.class(class).damage) * u64::from(weapon.percent_on(layer));
        Tenths((u64::from(Tenths::of_points(weapon.damage).0) * percents / (100 * 100)) as u32)
    }

    /// The kinds of weapon that fire in `round`.
    #[inline]
    pub(crate) fn firing(&self, round: u32) -> Firing {
        let bit = |weapon: Weapon| u8::from(round.is_multiple_of(self.weapon(weapon).cooldown)) << weapon as u8;
        Firing(bit(Weapon::Railgun) | bit(Weapon::Laser) | bit(Weapon::Torpedo))
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::standard().clone()
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        file::write(&self.0, f)
    }
}

impl TryFrom<Tables> for Rules {
    type Error = String;

    fn try_from(tables: Tables) -> Result<Rules, String> {
        Rules::new(tables.into()).map_err(|mistake| mistake.cause)
    }
}

impl From<Rules> for Tables {
    fn from(rules: Rules) -> Tables {
        Tables::from(&*rules.0)
    }
}

/// The kinds of weapon that fire in one round, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Firing(u8);

impl Firing {
    /// How many such sets there are.
    pub(crate) const SETS: usize = 1 << Weapon::ALL.len();

    /// Every set, in the order of their [`index`](Firing::index).
    pub(crate) fn all() -> impl Iterator<Item = Firing> {
        (0..Firing::SETS as u8).map(Firing)
    }

    #[inline]
    pub(crate) fn has(self, weapon: Weapon) -> bool {
        self.0 >> weapon as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Firing::SETS
    }
}
