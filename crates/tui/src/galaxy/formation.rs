//! What ships look like, and where each stands.

use ratatui::prelude::*;
use wardroom_galaxy::{Class, Condition, Roster};

use crate::theme;

/// The left side's colour and the right's.
pub(super) const SIDE_COLOURS: [Color; 2] = [theme::CYAN, theme::PINK];

/// Each condition's colour, the exhaust that shows it without colour, and its name.
pub(super) const CONDITIONS: [(Condition, Color, char, &str); 4] = [
    (Condition::Untouched, theme::GOOD, '≡', "whole"),
    (Condition::ShieldsHit, theme::BLUE, '=', "shields hit"),
    (Condition::ArmorHit, theme::BRASS, '-', "armor hit"),
    (Condition::HullHit, theme::BAD, '~', "hull hit"),
];

/// The fewest columns between two fleets of drawn ships.
const OPEN_SPACE: i32 = 14;

/// How large ships are drawn. Large fleets in a small window take a smaller scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Full,
    Small,
    Letter,
}

impl Scale {
    /// A ship that faces right and one that faces left, with `≡` for the exhaust.
    fn outline(self, class: Class) -> [&'static str; 2] {
        let outlines = match self {
            Scale::Full => [["≡F>", "<F≡"], ["≡≡D►", "◄D≡≡"], ["≡≡■C■►", "◄■C■≡≡"], ["≡≡■■B■■►", "◄■■B■■≡≡"]],
            Scale::Small => [["≡F", "F≡"], ["≡D", "D≡"], ["≡C►", "◄C≡"], ["≡■B►", "◄B■≡"]],
            Scale::Letter => [["F"; 2], ["D"; 2], ["C"; 2], ["B"; 2]],
        };
        outlines[class as usize]
    }

    pub(super) fn width(self, class: Class) -> i32 {
        self.outline(class)[0].chars().count() as i32
    }

    /// A ship's width with the room in front of it: a cell for the mark of a hit, and one that stays empty.
    pub(super) fn pitch(self, class: Class) -> i32 {
        self.width(class) + if self == Scale::Letter { 1 } else { 2 }
    }

    /// A ship of the left or the right side, unless it is gone.
    pub(super) fn sprite(self, class: Class, side: usize, condition: Condition) -> Option<(String, Color)> {
        let &(_, colour, exhaust, _) = CONDITIONS.iter().find(|look| look.0 == condition)?;
        Some((self.outline(class)[side].replace('≡', &exhaust.to_string()), colour))
    }
}

/// The largest scale at which both fleets leave open space between them.
pub(super) fn scale(fleets: &[Roster; 2], field: Size) -> Scale {
    let fits = |scale: &Scale| fleets.iter().all(|fleet| depth(&files_of(fleet, *scale, field), *scale) <= room(field));
    [Scale::Full, Scale::Small].into_iter().find(fits).unwrap_or(Scale::Letter)
}

/// The columns that one fleet should keep within.
fn room(field: Size) -> i32 {
    (i32::from(field.width) - OPEN_SPACE) / 2
}

/// Ships that stand one above another, each with its place in the fleet. The first is the largest.
type File = Vec<(usize, Class)>;

fn depth(files: &[File], scale: Scale) -> i32 {
    files.iter().map(|file| scale.pitch(file[0].1)).sum()
}

/// The airiest formation that fits, or else the tightest, with the heaviest ships first.
fn files_of(fleet: &Roster, scale: Scale, field: Size) -> Vec<File> {
    let mut ships: File = fleet.ships.iter().map(|ship| ship.class).enumerate().collect();
    ships.sort_by_key(|&(_, class)| std::cmp::Reverse(class));
    let rows = usize::from(field.height);
    let by_class = |most: usize| -> Vec<File> {
        ships.chunk_by(|a, b| a.1 == b.1).flat_map(|alike| even_files(alike, most)).collect()
    };
    let roomy = [rows.div_ceil(2), rows].into_iter().map(by_class).find(|files| depth(files, scale) <= room(field));
    roomy.unwrap_or_else(|| ships.chunks(rows).map(<[_]>::to_vec).collect())
}

/// The column and the row of each ship's stern, for a fleet on the left with its heaviest ships at the back.
pub(super) fn arrange(fleet: &Roster, scale: Scale, field: Size) -> Vec<(i32, i32)> {
    let (files, rows) = (files_of(fleet, scale, field), usize::from(field.height));
    let spare = (i32::from(field.width) / 3 - depth(&files, scale)).max(0);
    let gap = spare / (files.len() as i32 + 1);
    let (mut places, mut x) = (vec![(0, 0); fleet.ships.len()], gap);
    for file in &files {
        let step = ((rows - 1) / (file.len() - 1).max(1)).min(3);
        let top = (rows - 1 - step * (file.len() - 1)) / 2;
        for (rank, &(ship, _)) in file.iter().enumerate() {
            places[ship] = (x, (top + rank * step) as i32);
        }
        x += scale.pitch(file[0].1) + gap;
    }
    places
}

/// The ships in files of about one length, and at most `most`.
fn even_files(ships: &[(usize, Class)], most: usize) -> impl Iterator<Item = File> {
    ships.chunks(ships.len().div_ceil(ships.len().div_ceil(most))).map(<[_]>::to_vec)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use wardroom_core::{Seed, Source};
    use wardroom_galaxy::{Fleet, MAX_SHIPS, Rules, Ship};

    use super::*;

    #[test]
    fn every_ship_of_any_fleet_has_room_of_its_own_in_its_half_of_the_smallest_field() {
        let escorted = |class: Class, count: u32| {
            let fighters = vec![Ship::bare(Class::Fighter); (100 - count * class.cost()) as usize];
            Fleet::new("escorted", [vec![Ship::bare(class); count as usize], fighters].concat()).unwrap()
        };
        let escorted = Class::ALL.into_iter().flat_map(|class| (0..=12).map(move |count| escorted(class, count)));
        let rich = Rules::load(&Source::File { path: "rich.toml".into(), text: "budget = 1000".into() }).unwrap();
        let largest = Fleet::new_under("largest", vec![Ship::bare(Class::Destroyer); MAX_SHIPS], &rich).unwrap();
        let field = Size::new(80, 13);
        for fleet in escorted.chain((0..200).map(|seed| Fleet::random(Seed(seed)))).chain([largest]) {
            let (roster, mut taken) = (Roster::clone(&fleet.force().fleet), HashSet::new());
            let scale = scale(&[roster.clone(), roster.clone()], field);
            for (ship, (x, y)) in roster.ships.iter().zip(arrange(&roster, scale, field)) {
                assert!(x >= 0 && x + scale.pitch(ship.class) <= 40 && (0..13).contains(&y), "{fleet}");
                assert!((x..x + scale.pitch(ship.class)).all(|x| taken.insert((x, y))), "{fleet}");
            }
        }
    }
}
