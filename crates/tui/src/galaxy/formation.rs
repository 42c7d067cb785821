//! What ships look like, and where each stands.

use ratatui::prelude::*;
use wardroom_galaxy::{Class, Condition, Roster};

use crate::theme;

/// Each condition's colour, the exhaust that shows it without colour, and its name.
pub(super) const CONDITIONS: [(Condition, Color, char, &str); 4] = [
    (Condition::Untouched, theme::GOOD, '≡', "whole"),
    (Condition::ShieldsHit, theme::BLUE, '=', "shields hit"),
    (Condition::ArmorHit, theme::BRASS, '-', "armor hit"),
    (Condition::HullHit, theme::BAD, '~', "hull hit"),
];

/// A ship that faces right and one that faces left, with `≡` for the exhaust.
fn outline(class: Class) -> [&'static str; 2] {
    match class {
        Class::Fighter => ["≡F>", "<F≡"],
        Class::Destroyer => ["≡≡D►", "◄D≡≡"],
        Class::Cruiser => ["≡≡■C■►", "◄■C■≡≡"],
        Class::Battleship => ["≡≡■■B■■►", "◄■■B■■≡≡"],
    }
}

pub(super) fn width(class: Class) -> i32 {
    outline(class)[0].chars().count() as i32
}

/// A ship of the left or the right side, unless it is gone.
pub(super) fn sprite(class: Class, side: usize, condition: Condition) -> Option<(String, Color)> {
    let &(_, colour, exhaust, _) = CONDITIONS.iter().find(|look| look.0 == condition)?;
    Some((outline(class)[side].replace('≡', &exhaust.to_string()), colour))
}

/// The column and the row of each ship's stern, for a fleet on the left with its heaviest ships at the back.
pub(super) fn arrange(fleet: &Roster, field: Size) -> Vec<(i32, i32)> {
    let mut order: Vec<_> = (0..fleet.ships.len()).collect();
    let class = |ship: &usize| fleet.ships[*ship].class;
    order.sort_by_key(|ship| std::cmp::Reverse(class(ship)));
    let file_width = |file: &&[usize]| width(class(&file[0])) + 1;

    // From the airiest formation to the one that always fits.
    let rows = usize::from(field.height);
    let by_class =
        |most: usize| order.chunk_by(|a, b| class(a) == class(b)).flat_map(|ships| files(ships, most)).collect();
    let choices: [Vec<&[usize]>; 2] = [by_class(rows.div_ceil(2)), by_class(rows)];
    let room = i32::from(field.width) * 2 / 5;
    let roomy = choices.into_iter().find(|files| files.iter().map(file_width).sum::<i32>() <= room);
    let files = roomy.unwrap_or_else(|| order.chunks(rows).collect());

    let spare = (i32::from(field.width) / 3 - files.iter().map(file_width).sum::<i32>()).max(0);
    let gap = spare / (files.len() as i32 + 1);
    let (mut places, mut x) = (vec![(0, 0); order.len()], gap);
    for file in &files {
        let pitch = ((rows - 1) / (file.len() - 1).max(1)).min(3);
        let top = (rows - 1 - pitch * (file.len() - 1)) / 2;
        file.iter().enumerate().for_each(|(rank, &ship)| places[ship] = (x, (top + rank * pitch) as i32));
        x += file_width(file) + gap;
    }
    places
}

/// The ships in files of about one length, and at most `most`.
fn files(ships: &[usize], most: usize) -> impl Iterator<Item = &[usize]> {
    ships.chunks(ships.len().div_ceil(ships.len().div_ceil(most)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use wardroom_core::Seed;
    use wardroom_galaxy::{Fleet, Ship};

    use super::*;

    #[test]
    fn every_ship_of_any_fleet_has_its_own_place_in_its_half_of_the_smallest_field() {
        let escorted = |class: Class, count: u32| {
            let fighters = vec![Ship::bare(Class::Fighter); (100 - count * class.cost()) as usize];
            Fleet::new("escorted", [vec![Ship::bare(class); count as usize], fighters].concat()).unwrap()
        };
        let escorted = Class::ALL.into_iter().flat_map(|class| (0..=12).map(move |count| escorted(class, count)));
        for fleet in escorted.chain((0..200).map(|seed| Fleet::random(Seed(seed)))) {
            let (roster, mut taken) = (fleet.force().fleet, HashSet::new());
            for (ship, (x, y)) in roster.ships.iter().zip(arrange(&roster, Size::new(80, 13))) {
                assert!(x >= 0 && x + width(ship.class) <= 40 && (0..13).contains(&y), "{fleet}");
                assert!((x..x + width(ship.class)).all(|x| taken.insert((x, y))), "{fleet}");
            }
        }
    }
}
