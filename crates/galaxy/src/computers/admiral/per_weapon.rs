use std::ops::{Add, Div, Index, IndexMut, Mul};

use crate::Weapon;

/// A figure for each kind of weapon, padded to fill one vector register.
///
/// Only operations that IEEE 754 fixes to the bit are offered, so `admiral` aims alike on every CPU.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct PerWeapon(pub(super) [f32; 4]);

impl PerWeapon {
    #[inline]
    pub(super) fn all(figure: f32) -> PerWeapon {
        PerWeapon([figure; 4])
    }

    #[inline]
    pub(super) fn of(figure: impl Fn(Weapon) -> f32) -> PerWeapon {
        PerWeapon([figure(Weapon::Railgun), figure(Weapon::Laser), 0.0, 0.0]).with_torpedo(figure(Weapon::Torpedo))
    }

    #[inline]
    pub(super) fn map(self, change: impl Fn(f32) -> f32) -> PerWeapon {
        self.zip(self, |figure, _| change(figure))
    }

    #[inline]
    fn zip(self, other: PerWeapon, join: impl Fn(f32, f32) -> f32) -> PerWeapon {
        let (PerWeapon(a), PerWeapon(b)) = (self, other);
        PerWeapon([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }

    #[inline]
    pub(super) fn with_torpedo(self, figure: f32) -> PerWeapon {
        PerWeapon([self.0[0], self.0[1], figure, figure])
    }

    #[inline]
    pub(super) fn squared(self) -> PerWeapon {
        self * self
    }

    #[inline]
    pub(super) fn at_least(self, floor: f32) -> PerWeapon {
        self.greater(PerWeapon::all(floor))
    }

    #[inline]
    pub(super) fn greater(self, other: PerWeapon) -> PerWeapon {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline]
    pub(super) fn least(self) -> f32 {
        lesser(lesser(self.0[0], self.0[1]), self.0[2])
    }

    #[inline]
    pub(super) fn sum(self) -> f32 {
        self.0[0] + self.0[1] + self.0[2]
    }
}

/// One instruction, where `f32::min` spends three more on NaN.
#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

macro_rules! lane_wise {
    ($($Operator:ident $method:ident),*) => {$(
        impl $Operator for PerWeapon {
            type Output = PerWeapon;

            #[inline]
            fn $method(self, other: PerWeapon) -> PerWeapon {
                self.zip(other, f32::$method)
            }
        }

        impl $Operator<f32> for PerWeapon {
            type Output = PerWeapon;

            #[inline]
            fn $method(self, other: f32) -> PerWeapon {
                self.$method(PerWeapon::all(other))
            }
        }
    )*};
}

lane_wise!(Add add, Mul mul, Div div);

impl Index<Weapon> for PerWeapon {
    type Output = f32;

    #[inline]
    fn index(&self, weapon: Weapon) -> &f32 {
        &self.0[weapon as usize]
    }
}

impl IndexMut<Weapon> for PerWeapon {
    #[inline]
    fn index_mut(&mut self, weapon: Weapon) -> &mut f32 {
        &mut self.0[weapon as usize]
    }
}
