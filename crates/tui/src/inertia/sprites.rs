//! What each tile looks like, at each size.

use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_inertia::Tile;

use crate::theme;

/// How large a cell is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Small,
    Medium,
    Large,
}

pub(super) const TILES: [(Tile, &str); 5] =
    [(Tile::Gem, "gem"), (Tile::Life, "life"), (Tile::Mine, "mine"), (Tile::Stop, "stop"), (Tile::Wall, "wall")];

impl Scale {
    pub(super) const LARGEST_FIRST: [Scale; 3] = [Scale::Large, Scale::Medium, Scale::Small];

    /// The columns and rows of the terminal that one cell covers.
    pub(super) fn size(self) -> (usize, usize) {
        (2 * (self as usize + 1), self as usize + 1)
    }

    pub(super) fn tile(self, tile: Tile) -> &'static [&'static str] {
        let sizes: [&[&str]; 3] = match tile {
            Tile::Wall => [&["██"], &["████"; 2], &["██████"; 3]],
            Tile::Stop => [&["[]"], &["┌  ┐", "└  ┘"], &["┌╴  ╶┐", "      ", "└╴  ╶┘"]],
            Tile::Mine => [&["><"], &[" ╲╱ ", " ╱╲ "], &[" ╲  ╱ ", "  ██  ", " ╱  ╲ "]],
            Tile::Gem => [&["◆ "], &[" ▟▙ ", " ▜▛ "], &["  ▗▖  ", " ▐██▌ ", "  ▝▘  "]],
            Tile::Life => [&["♥ "], &[" ♥♥ ", " +1 "], &[" ▄▖▗▄ ", " ▜██▛ ", "  ▝▘  "]],
            Tile::Player => [&["••"], &["    "; 2], &["      "; 3]],
            Tile::Floor => [&["  "], &["    "; 2], &["      "; 3]],
        };
        sizes[self as usize]
    }

    pub(super) fn blast(self) -> &'static [&'static str] {
        [&["**"][..], &["\\**/", "/**\\"], &["\\ ** /", "-****-", "/ ** \\"]][self as usize]
    }

    /// A player's rows, which are drawn in reverse. A lone player needs no number.
    pub(super) fn player(self, seat: Option<Seat>) -> Vec<String> {
        let label = |lone: &str| match seat.map(Seat::number) {
            None => lone.to_owned(),
            Some(number @ ..10) => format!("P{number}"),
            Some(number) if self == Scale::Small => format!("{:02}", number % 100),
            Some(number) => number.to_string(),
        };
        match self {
            Scale::Small => vec![label("••")],
            Scale::Medium => vec![" •• ".into(), format!("{:^4}", label("╰╯"))],
            Scale::Large => vec!["      ".into(), " ●  ● ".into(), format!("{:^6}", label("╰╯"))],
        }
    }
}

pub(super) fn colour(tile: Tile) -> Color {
    match tile {
        Tile::Wall => Color::Indexed(60),
        Tile::Mine => theme::BAD,
        Tile::Gem => theme::CYAN,
        Tile::Life => theme::PINK,
        Tile::Stop | Tile::Floor | Tile::Player => theme::DIM,
    }
}

pub(super) fn seat_colour(seat: Seat) -> Color {
    let colours = [theme::BRASS, theme::GOOD, Color::Indexed(141), theme::FIRE, theme::BLUE, theme::TEXT];
    colours[seat.0 % colours.len()]
}

pub(super) fn player_style(seat: Seat) -> Style {
    theme::PLAIN.fg(seat_colour(seat)).bold().reversed()
}

pub(super) fn legend(tiles: &[(Tile, &str)]) -> Line<'static> {
    let entry = |&(tile, name): &(Tile, &str)| {
        [Scale::Small.tile(tile)[0].fg(colour(tile)), format!(" {name}  ").fg(theme::DIM)]
    };
    tiles.iter().flat_map(entry).collect()
}
