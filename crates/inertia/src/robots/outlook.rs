//! Which of the nearest gems can be taken how soon from each cell near a player.

use crate::Tile;
use crate::grid::{Grid, Slide, Spot};

/// Some of the nearest gems, one to a bit.
pub(super) type Gems = u64;

/// How many moves ahead gems are told apart. Those further off only count as reachable.
pub(super) const HORIZON: usize = 7;
/// How many of the nearest cells are looked at.
const MAX_CELLS: usize = 400;

/// From one cell: the gems that can be taken within one move, two, and so on, and last those that can be at all.
pub(super) type Reach = [Gems; HORIZON + 1];

pub(super) struct Outlook {
    /// For each spot, its place in the lists below. All the far cells share place 0, which has no gems.
    places: Vec<u16>,
    gem_at: Vec<Gems>,
    reach: Vec<Reach>,
    pub(super) gems: Gems,
}

impl Outlook {
    /// `grid` must show no players, since they will not stay where they are.
    pub(super) fn around(grid: &Grid, centre: Spot) -> Outlook {
        let near: Vec<Spot> = grid.flood([centre]).take(MAX_CELLS).collect();
        let reach = vec![Reach::default(); near.len() + 1];
        let mut outlook = Outlook { places: vec![0; grid.spot_count()], gem_at: vec![0], reach, gems: 0 };
        for (&spot, place) in near.iter().zip(1..) {
            // The lowest bit that is free, or none once all are taken.
            let gem = if grid[spot] == Tile::Gem { outlook.gems.wrapping_add(1) } else { 0 };
            outlook.places[spot.index()] = place;
            outlook.gem_at.push(gem);
            outlook.gems |= gem;
        }
        let slides = near.iter().flat_map(|&spot| grid.slides(spot)).filter(Slide::is_safe);
        let links: Vec<_> = slides
            .map(|slide| (outlook.place(slide.from), outlook.place(slide.to), outlook.taken_by(grid, slide)))
            .collect();
        let reach = &mut outlook.reach;
        for moves in 0..HORIZON {
            for &(from, to, taken) in &links {
                reach[from][moves] |= taken | moves.checked_sub(1).map_or(0, |fewer| reach[to][fewer]);
            }
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(from, to, _) in &links {
                let gems = reach[from][HORIZON] | reach[from][HORIZON - 1] | reach[to][HORIZON];
                has_grown |= std::mem::replace(&mut reach[from][HORIZON], gems) != gems;
            }
        }
        outlook
    }

    #[inline]
    fn place(&self, spot: Spot) -> usize {
        self.places[spot.index()].into()
    }

    /// How early in the list of near cells this one is, unless it is far.
    pub(super) fn nearness(&self, spot: Spot) -> Option<usize> {
        self.place(spot).checked_sub(1)
    }

    #[inline]
    pub(super) fn reach(&self, spot: Spot) -> &Reach {
        &self.reach[self.place(spot)]
    }

    /// The gems that lay on this slide's path when the outlook was made.
    #[inline]
    pub(super) fn taken_by(&self, grid: &Grid, slide: Slide) -> Gems {
        grid.path(slide).fold(0, |gems, spot| gems | self.gem_at[self.place(spot)])
    }
}
