use crate::{Rng, Seed};

/// Where a game gets its chance results. They are drawn and noted in play, and read back from the notes in a replay.
#[derive(Clone, Debug)]
pub struct Dice {
    source: Source,
    rolls: Vec<u32>,
}

#[derive(Clone, Debug)]
enum Source {
    Drawn { seed: Seed, rng: Rng },
    Recorded { used: usize, fits: bool },
}

impl Dice {
    /// Dice that draw their results from `seed`.
    pub fn new(seed: Seed) -> Dice {
        Dice { source: Source::Drawn { seed, rng: seed.rng() }, rolls: Vec::new() }
    }

    /// Dice that give these results in order.
    pub fn recorded(rolls: Vec<u32>) -> Dice {
        Dice { source: Source::Recorded { used: 0, fits: true }, rolls }
    }

    /// A uniform result below `sides`, which must not be 0.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.next(sides, |_, rng| rng.below(sides as usize) as u32)
    }

    /// A result below `sides` that `draw` works out from the dice's seed.
    ///
    /// This is for a game that keys each roll by where it falls, so that a fast path can skip or reorder rolls.
    #[inline]
    pub fn roll_with(&mut self, sides: u32, draw: impl FnOnce(Seed) -> u32) -> u32 {
        self.next(sides, |seed, _| draw(seed))
    }

    #[inline]
    fn next(&mut self, sides: u32, draw: impl FnOnce(Seed, &mut Rng) -> u32) -> u32 {
        match &mut self.source {
            Source::Drawn { seed, rng } => {
                let roll = draw(*seed, rng);
                self.rolls.push(roll);
                roll
            }
            Source::Recorded { used, fits } => {
                let roll = self.rolls.get(*used).copied().filter(|&roll| roll < sides);
                *used += 1;
                *fits &= roll.is_some();
                roll.unwrap_or(0)
            }
        }
    }

    /// The results drawn since the last call.
    pub(crate) fn take_rolls(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.rolls)
    }

    /// Whether the game asked for exactly the recorded results.
    pub(crate) fn matched_the_record(&self) -> bool {
        matches!(self.source, Source::Recorded { used, fits: true } if used == self.rolls.len())
    }
}
