//! The game's units. The rules count in integers; JSON shows points and fractions.

use std::fmt;
use std::ops::{Index, IndexMut, Mul};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// Hit points or damage, in tenths of a point. JSON shows points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "f64", inline, description = "")]
pub struct Tenths(pub u32);

impl Tenths {
    pub(crate) const ZERO: Tenths = Tenths(0);

    pub(crate) const fn of_points(points: u32) -> Tenths {
        Tenths(points * 10)
    }

    /// Whole points, rounded down.
    pub fn points(self) -> u32 {
        self.0 / 10
    }
}

impl Mul<Ratio> for Tenths {
    type Output = Tenths;

    fn mul(self, ratio: Ratio) -> Tenths {
        Tenths(ratio.of(self.0))
    }
}

impl Serialize for Tenths {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(10) {
            to.serialize_u32(self.points())
        } else {
            to.serialize_f64(f64::from(self.0) / 10.0)
        }
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / 10.0).fmt(f)
    }
}

/// A chance or a multiplier. JSON shows a fraction.
// It counts 30,000ths, which hold thirds, and a percentage of a percentage, exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "f64", inline, description = "")]
pub struct Ratio(pub(crate) u32);

impl Ratio {
    pub(crate) const ZERO: Ratio = Ratio(0);
    pub(crate) const ONE: Ratio = Ratio(30_000);

    pub(crate) const fn percent(percent: u32) -> Ratio {
        Ratio(percent * 300)
    }

    pub(crate) const fn thirds(thirds: u32) -> Ratio {
        Ratio(thirds * 10_000)
    }

    pub(crate) const fn complement(self) -> Ratio {
        Ratio(Ratio::ONE.0 - self.0)
    }

    /// This share of an amount, rounded down.
    #[inline]
    fn of(self, amount: u32) -> u32 {
        (u64::from(amount) * u64::from(self.0) / u64::from(Ratio::ONE.0)) as u32
    }

    /// The ratio as a number for estimates.
    #[inline]
    pub(crate) fn rough(self) -> f32 {
        self.0 as f32 * (1.0 / Ratio::ONE.0 as f32)
    }

    /// The ratio as a number, where 1 is the whole.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Ratio::ONE.0)
    }
}

impl Mul for Ratio {
    type Output = Ratio;

    fn mul(self, other: Ratio) -> Ratio {
        Ratio(other.of(self.0))
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(self.fraction())
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.0}%", self.fraction() * 100.0))
    }
}

/// A ship's place in its fleet, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ShipId(pub u8);

impl ShipId {
    /// The place, for indexing.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A weapon's place among all the weapons of its fleet, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct WeaponId(pub u8);

impl WeaponId {
    /// The place, for indexing.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a hit can land on, outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Shields,
    Armor,
    Hull,
}

impl Layer {
    pub(crate) const ALL: [Layer; 3] = [Layer::Shields, Layer::Armor, Layer::Hull];

    pub(crate) fn name(self) -> &'static str {
        ["shields", "armor", "hull"][self as usize]
    }
}

/// An amount for each of a ship's layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Health {
    /// The hull. A ship without any is destroyed.
    pub hull: Tenths,
    /// The armor.
    pub armor: Tenths,
    /// The shields.
    pub shields: Tenths,
}

impl Index<Layer> for Health {
    type Output = Tenths;

    fn index(&self, layer: Layer) -> &Tenths {
        match layer {
            Layer::Shields => &self.shields,
            Layer::Armor => &self.armor,
            Layer::Hull => &self.hull,
        }
    }
}

impl IndexMut<Layer> for Health {
    fn index_mut(&mut self, layer: Layer) -> &mut Tenths {
        match layer {
            Layer::Shields => &mut self.shields,
            Layer::Armor => &mut self.armor,
            Layer::Hull => &mut self.hull,
        }
    }
}
