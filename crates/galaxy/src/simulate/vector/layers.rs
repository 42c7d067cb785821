//! A ship's three layers in one word, so that a hit on any of them is the same subtraction.

use crate::units::Layer;
use crate::{Health, Tenths};

/// Each layer has this many bits, the shields lowest. Its top bit is clear until a blow borrows from it.
const WIDTH: u32 = 21;
const TOP_BIT: u32 = 1 << (WIDTH - 1);
const TOP_BITS: u64 = TOP_BIT as u64 * (1 | 1 << WIDTH | 1 << (2 * WIDTH));

/// A ship's layers, or a blow to one of them. A ship holds a tenth less than it has, so that the blow which takes all
/// of a layer is the first to borrow.
#[derive(Clone, Copy, Default)]
pub(super) struct Layers(u64);

impl Layers {
    /// Whether a ship with this health fits.
    pub(super) fn can_hold(health: &Health) -> bool {
        Layer::ALL.iter().all(|&layer| health[layer].0 <= TOP_BIT)
    }

    pub(super) fn of(health: &Health) -> Layers {
        Layers(Layer::ALL.iter().map(|&layer| Layers::blow(layer, Tenths(health[layer].0 - 1)).0).sum())
    }

    /// No layer is larger than `TOP_BIT`, so a larger blow does no more than that.
    pub(super) fn blow(layer: Layer, damage: Tenths) -> Layers {
        Layers(u64::from(damage.0.min(TOP_BIT)) << (WIDTH * layer as u32))
    }

    /// What the blow leaves, unless it takes all of its layer.
    #[inline(always)]
    pub(super) fn after(self, blow: Layers) -> Option<Layers> {
        let left = self.0.wrapping_sub(blow.0);
        (left & TOP_BITS == 0).then_some(Layers(left))
    }

    /// What a ship has left. The bits of a layer that is gone keep their last value, so `remaining` is needed too.
    #[inline(always)]
    pub(super) fn health(self, remaining: Remaining) -> Health {
        let left = |layer: Layer| {
            let tenths = (self.0 >> (WIDTH * layer as u32)) as u32 % TOP_BIT + 1;
            Tenths(if remaining.has(layer) { tenths } else { 0 })
        };
        Health { hull: left(Layer::Hull), armor: left(Layer::Armor), shields: left(Layer::Shields) }
    }

    /// Which layer a blow is for, as a number.
    #[inline(always)]
    fn layer(self) -> u32 {
        self.0.trailing_zeros() / WIDTH
    }
}

/// The layers that a ship has left, a bit each, the shields lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Remaining(u8);

impl Remaining {
    pub(super) const CASES: usize = 8;
    pub(super) const ALL: Remaining = Remaining(0b111);
    /// Every case that has a hull.
    pub(super) const AFLOAT: [Remaining; 4] = [Remaining(0b100), Remaining(0b101), Remaining(0b110), Remaining::ALL];

    /// What is left when this blow has taken all of its layer.
    #[inline(always)]
    pub(super) fn after(self, blow: Layers) -> Remaining {
        Remaining(self.0 & !(1 << blow.layer()))
    }

    #[inline(always)]
    pub(super) fn has(self, layer: Layer) -> bool {
        self.0 >> layer as u8 & 1 == 1
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// A ship with a tenth of each of these layers, to ask the plain rules about.
    pub(super) fn as_health(self) -> Health {
        let [shields, armor, hull] = Layer::ALL.map(|layer| Tenths(self.has(layer).into()));
        Health { hull, armor, shields }
    }
}
