//! A map needs a player and a gem, and every player must be able to slide over every gem, counting mines as floor and
//! ignoring the other players.

use wardroom_core::BadInput;

use super::{Flaw, MAX_PLAYERS};
use crate::Tile;
use crate::grid::{Grid, Spot};

pub(super) fn check(grid: &Grid) -> Result<(), Flaw> {
    let starts: Vec<Spot> = grid.find(Tile::Player).collect();
    if starts.is_empty() {
        return Err(BadInput::new("the map has no player").mend("put a P on it").into());
    }
    if starts.len() > MAX_PLAYERS {
        let cause = format!("the map has {} players: the limit is {MAX_PLAYERS}", starts.len());
        return Err(BadInput::new(cause).mend("remove some").into());
    }
    if grid.find(Tile::Gem).next().is_none() {
        return Err(BadInput::new("the map has no gem").mend("put a G on it").into());
    }
    let open = grid.with_tiles(|tile| match tile {
        Tile::Mine => Tile::Floor,
        Tile::Player => Tile::Stop,
        other => other,
    });
    for (seat, &start) in starts.iter().enumerate() {
        if let Some(gem) = gem_out_of_reach(&open, start, &starts[..seat]) {
            let cell = grid.cell(gem);
            let who = if starts.len() == 1 { "the player".to_owned() } else { format!("player {}", seat + 1) };
            let mistake = BadInput::new(format!("{who} can never slide over the gem at {cell}"));
            return Err(Flaw::at(cell, mistake.mend("move the gem, or add a stop or a wall that leads to it")));
        }
    }
    Ok(())
}

/// `cleared` are starts, in order, that are known to reach every gem. So does any start that reaches one of them.
fn gem_out_of_reach(grid: &Grid, start: Spot, cleared: &[Spot]) -> Option<Spot> {
    let mut is_crossed = vec![false; grid.spot_count()];
    for (_, slide) in grid.explore(start) {
        if cleared.binary_search(&slide.to).is_ok() {
            return None;
        }
        if slide.gems > 0 {
            grid.path(slide).for_each(|spot| is_crossed[spot.index()] = true);
        }
    }
    grid.find(Tile::Gem).find(|gem| !is_crossed[gem.index()])
}
