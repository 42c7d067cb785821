//! A game in progress, from the JSON of a bot's view.

use serde::{Deserialize, Deserializer};
use wardroom_core::{BadInput, Seat, Size};

use crate::board::Piece;
use crate::grid::Grid;
use crate::map::check_size;
use crate::{Cell, Direction, MAX_PLAYERS, Map, State, Tile};

/// The fields of a view from which the rest follow.
#[derive(Deserialize)]
struct Shown {
    seat: Seat,
    grid: Vec<String>,
    players: Vec<ShownPlayer>,
    slides: Vec<serde::de::IgnoredAny>,
}

/// Its numbers are narrower than a game's own, which leaves them room to grow.
#[derive(Deserialize)]
struct ShownPlayer {
    row: Option<usize>,
    col: Option<usize>,
    lives: Option<i64>,
    gems: i32,
    moves: i32,
    undos: i32,
    deaths: i32,
}

/// A view does not say how a lone player came to its cell, so nothing before this position can be undone.
pub(super) fn of<'de>(view: impl Deserializer<'de>) -> Result<(Map, State, Seat), BadInput> {
    let shown = Shown::deserialize(view).map_err(|why| not_a_view(&why.to_string()))?;
    if shown.seat.0 >= shown.players.len() || shown.players.len() > MAX_PLAYERS {
        return Err(not_a_view("its seat is not one of its players"));
    }
    let map = Map::of_position(grid(&shown)?, shown.players.len());
    let mut state = State::new(&map);
    for (seat, player) in Seat::all(shown.players.len()).zip(&shown.players) {
        state.board.pieces.push(piece(player).ok_or_else(|| not_a_view("a player has a count that cannot be"))?);
        if let Some((row, col)) = player.row.zip(player.col) {
            let grid = &state.board.grid;
            let spot = (row < map.size().height && col < map.size().width).then(|| grid.spot(Cell { row, col }));
            let free = spot.filter(|&spot| matches!(grid[spot], Tile::Floor | Tile::Stop));
            state.board.place(seat, Some(free.ok_or_else(|| not_a_view("a player is not on a free cell"))?));
        }
    }
    Ok((map, state, shown.seat))
}

fn grid(shown: &Shown) -> Result<Grid, BadInput> {
    let size = Size { width: shown.grid.first().map_or(0, String::len), height: shown.grid.len() };
    check_size(size)?;
    let tile = |letter| Tile::ALL.into_iter().find(|&tile| tile != Tile::Player && tile.letter() == letter);
    let tiles: Option<Vec<_>> = shown.grid.iter().flat_map(|row| row.chars()).map(tile).collect();
    let tiles = tiles.filter(|_| shown.grid.iter().all(|row| row.len() == size.width));
    let tiles = tiles.ok_or_else(|| not_a_view("its grid is not a rectangle of tiles"))?;
    Ok(Grid::new(size, shown.slides.len() == Direction::ALL.len(), tiles))
}

fn piece(player: &ShownPlayer) -> Option<Piece> {
    let [gems, moves, undos, deaths] = [player.gems, player.moves, player.undos, player.deaths].map(u32::try_from);
    let lives = player.lives.map(u64::try_from).transpose().ok()?;
    let piece =
        Piece { at: None, lives, gems: gems.ok()?, moves: moves.ok()?, undos: undos.ok()?, deaths: deaths.ok()? };
    (player.row.is_none() || lives != Some(0)).then_some(piece)
}

fn not_a_view(why: &str) -> BadInput {
    BadInput::new(format!("this is not a view of Inertia: {why}"))
}
