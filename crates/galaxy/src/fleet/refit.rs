//! Fleets that were made for the standard rules, brought to other ones.

use super::room::SpaceLeft;
use crate::{Class, Defense, Module, Rules, Ship, Weapon};

/// The same designs in the same proportions, with as many ships and modules as `rules` allow.
pub(crate) fn refitted(ships: &[Ship], rules: &Rules) -> Vec<Ship> {
    let groups: Vec<_> = ships.chunk_by(Ship::eq).map(|group| (refitted_ship(group[0], rules), group.len())).collect();
    let (mut counts, mut room) = (vec![0; groups.len()], SpaceLeft::new(rules.budget()));
    // Each ship goes to the group that is furthest behind its share, as seats do in the Sainte-Laguë method.
    let progress = |place: usize, counts: &[usize]| (counts[place] as f64 + 0.5) / groups[place].1 as f64;
    loop {
        let fitting = (0..groups.len()).filter_map(|place| Some((place, room.with(groups[place].0, rules)?)));
        let Some((place, left)) = fitting.min_by(|a, b| progress(a.0, &counts).total_cmp(&progress(b.0, &counts)))
        else {
            return groups.iter().zip(counts).flat_map(|(&(ship, _), count)| vec![ship; count]).collect();
        };
        counts[place] += 1;
        room = left;
    }
}

/// The ship's own modules, repeated or cut to its slots. A class that is past the budget gives way to the cheapest.
fn refitted_ship(ship: Ship, rules: &Rules) -> Ship {
    let cheapest = Class::ALL.into_iter().min_by_key(|&class| rules.class(class).cost);
    let class = cheapest.filter(|_| ship.cost(rules) > rules.budget()).unwrap_or(ship.class());
    let spares = [Module::Weapon(Weapon::Railgun), Module::Defense(Defense::TritaniumArmor)];
    let mut refitted = Ship::bare(class);
    for modules in [ship.modules().collect(), spares.to_vec()] {
        let fit_all = |ship| modules.iter().fold(ship, |ship: Ship, &it| ship.with_under(it, rules).unwrap_or(ship));
        while fit_all(refitted) != refitted {
            refitted = fit_all(refitted);
        }
    }
    refitted.sorted()
}
