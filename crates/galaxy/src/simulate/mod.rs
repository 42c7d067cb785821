//! Many battles at once.
//!
//! There are three ways to fight, and one seed gives the same battle by each: under a referee, which any player can
//! face; [`direct`], on the same rules without views or a record; and [`vector`], on flat tables, for results alone.

mod chances;
mod direct;
mod odds;
mod vector;

use std::ops::Range;

use wardroom_core::{GameSeed, HostTrouble, Played, Player, Seat, Seated, Seed, Stop, play};

pub use self::chances::Chances;
use self::direct::Direct;
use self::odds::Ending;
pub use self::odds::Odds;
use self::vector::Vector;
use crate::battle::SEATS;
use crate::names::side_names;
use crate::setup::fleet_seed;
use crate::{Computer, Force, Galaxy, Mix, Setup, Why};

/// How many battles, from the first, a [`Matchup`] explains. Of the rest it only counts results.
pub const WHY_BATTLES: u64 = 200;

/// Two sides and a seed: an endless row of numbered battles, any of which can be fought on any thread.
///
/// ```
/// use wardroom_core::{Seed, Source, Stop};
/// use wardroom_galaxy::{Computer, Matchup, Mix};
///
/// let [left, right] = ["wolfpack", "bulwark"].map(|name| Mix::load(&Source::Named(name.into())));
/// let matchup = Matchup::new([left?.value, right?.value], [Computer::admiral(), Computer::random()], Seed(1));
/// let mut odds = matchup.fight(0..5, &Stop::default())?;
/// odds.add(matchup.fight(5..10, &Stop::default())?);
/// assert_eq!(odds.wins, [0, 10]);
/// assert!(matchup.why(&odds).findings[0].contains("point defense"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Matchup {
    sides: [Side; 2],
    seed: Seed,
}

/// A mix made ready for battle, with its computer.
#[derive(Clone)]
pub(crate) struct Side {
    pub(crate) mix: Mix,
    forces: Vec<Force>,
    computer: Computer,
}

impl Side {
    pub(crate) fn new(mix: Mix, computer: Computer) -> Side {
        Side { forces: mix.shares().iter().map(|share| share.fleet.force()).collect(), mix, computer }
    }
}

impl Matchup {
    /// Sets the left mix and computer against the right. A [`Fleet`](crate::Fleet) is a mix through `into`.
    ///
    /// # Panics
    /// If the mixes were built under different rules.
    pub fn new([left, right]: [Mix; 2], [left_computer, right_computer]: [Computer; 2], seed: Seed) -> Matchup {
        assert_eq!(left.rules(), right.rules(), "both sides of a battle need the same rules");
        Matchup { sides: [Side::new(left, left_computer), Side::new(right, right_computer)], seed }
    }

    /// The seed of all its battles.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Fights the battles with these numbers on this thread, or as many as come before `stop`. Outside computers are
    /// started afresh for each call.
    pub fn fight(&self, battles: Range<u64>, stop: &Stop) -> Result<Odds, HostTrouble> {
        self.pairing().fight(battles, || stop.is_requested())
    }

    /// Fights one battle under a referee, for its replay.
    pub fn record(&self, number: u64) -> Result<Played<Galaxy>, HostTrouble> {
        let pairing = self.pairing();
        pairing.referee(number, &mut pairing.sides.map(|side| side.computer.player()))
    }

    /// Why these odds are as they are, from those of the first [`WHY_BATTLES`] that they hold.
    pub fn why(&self, odds: &Odds) -> Why {
        self.pairing().why(odds)
    }

    fn pairing(&self) -> Pairing<'_> {
        Pairing { sides: self.sides.each_ref(), seed: self.seed, purpose: Purpose::Report }
    }
}

/// A [`Matchup`] of borrowed sides.
#[derive(Clone, Copy)]
pub(crate) struct Pairing<'a> {
    pub(crate) sides: [&'a Side; 2],
    pub(crate) seed: Seed,
    pub(crate) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Each battle draws its fleets independently, so intervals are honest, and the first battles are explained.
    Report,
    /// The fleets of a mix come round evenly, so that a few battles already say much.
    Search,
}

impl Pairing<'_> {
    pub(crate) fn fight(self, battles: Range<u64>, stopped: impl Fn() -> bool) -> Result<Odds, HostTrouble> {
        let mut odds = Odds::default();
        let battles = battles.take_while(|_| !stopped());
        let is_explained = |number| self.purpose == Purpose::Report && number < WHY_BATTLES;
        let [Some(left), Some(right)] = self.sides.map(|side| side.computer.direct()) else {
            let mut players = self.sides.map(|side| side.computer.player());
            for number in battles {
                let Played { state, faults, .. } = match self.referee(number, &mut players) {
                    // A bot gives up in mid-battle when it is told to stop.
                    Err(_) if stopped() => break,
                    played => played?,
                };
                odds.count_faults(faults);
                odds.count(Ending::of(&state.battle));
                odds.explained.extend(is_explained(number).then_some(state));
            }
            return Ok(odds);
        };
        let mut direct = Direct::new([left, right]);
        let mut vector = self.sides.iter().flat_map(|side| &side.forces).all(Vector::can_take).then(Vector::new);
        let are_random = self.sides.iter().all(|side| side.computer.is_random());
        for number in battles {
            let seed = self.game_seed(number);
            let forces = SEATS.map(|seat| &self.sides[seat.0].forces[self.fleet_place(seat, number, seed)]);
            if is_explained(number) {
                let state = direct.explain(forces, self.players(), seed);
                odds.count(Ending::of(&state.battle));
                odds.explained.push(state);
            } else {
                odds.count(match &mut vector {
                    Some(vector) if are_random => vector.fight_at_random(forces, seed),
                    Some(vector) => vector.fight(&mut direct, forces, seed),
                    None => direct.fight(forces, seed),
                });
            }
        }
        Ok(odds)
    }

    pub(crate) fn why(self, odds: &Odds) -> Why {
        let names = side_names(self.players(), self.sides.map(|side| side.mix.name()));
        Why::of(names, &odds.explained, self.sides[0].mix.rules())
    }

    fn players(&self) -> [&str; 2] {
        self.sides.map(|side| side.computer.name())
    }

    fn referee(self, number: u64, players: &mut [Box<dyn Player<Galaxy>>; 2]) -> Result<Played<Galaxy>, HostTrouble> {
        let seed = self.game_seed(number);
        let [left, right] =
            SEATS.map(|seat| self.sides[seat.0].mix.shares()[self.fleet_place(seat, number, seed)].fleet.clone());
        let seats = players.iter_mut().zip(self.sides);
        let mut seats: Vec<_> =
            seats.map(|(player, side)| Seated { name: side.computer.name(), player: player.as_mut() }).collect();
        play(Setup::new(left, right), &mut seats, seed)
    }

    fn game_seed(self, number: u64) -> GameSeed {
        GameSeed::new(self.seed, &self.players(), number)
    }

    fn fleet_place(self, seat: Seat, number: u64, seed: GameSeed) -> usize {
        let mix = &self.sides[seat.0].mix;
        match self.purpose {
            _ if mix.shares().len() == 1 => 0,
            Purpose::Report => mix.place_at(fleet_seed(seed.setup(), seat).rng().unit()),
            // Multiples of the golden ratio fill the unit interval more evenly than any others.
            Purpose::Search => {
                let turn = self.seed.0.wrapping_add(number.wrapping_mul(crate::luck::GOLDEN));
                mix.place_at(turn as f64 / u64::MAX as f64)
            }
        }
    }
}
