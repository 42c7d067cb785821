//! The pictures. Each character's colour follows from what it depicts.

use ratatui::prelude::*;

use crate::theme;

const PATROL: &str = r"
                                    |_
                               _____|_|___
            __/\__            |  o  o  o  |   __/\__
    _______|______|___________|___________|__|______|_______
    \                                                      /
~^~~^~~~^~~^~~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~
                   ▗▄
     °             ▐              o
   o             ▗▟███▖         °
 ▚▖  ▄▄▄▄▄▄▄▄▄▄▄▄█████▙▄▄▄▄▄▄▄▖            ° o ° o °  ▬▬▬▶
 ▐█████████ ● ███ ● ███ ● ██████▌
 ▞▘  ▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▘";

const VICTORY: &str = r"
      +            |▶▶          +
  +              ▗▟█▙▖      +         +
                 █████
 ▚▖  ▄▄▄▄▄▄▄▄▄▄▄▟█████▙▄▄▄▄▄▄▄▄▄▄▖
 ▐█████████ ● ███ ● ███ ● █████████▌
~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^";

const DEFEAT: &str = r"
           '   ░░▒▒▒▒▒░░    ,
        *   ░▒▒▓▓▓▓▓▓▓▒▒░    *
      ,    * ░▒▓▓###▓▓▒░  *     '
             *  ▓###▓  *
       ▗▄▟▙▖  * ▓###▓ *  ▗▟█▄▖
~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^~~~^~~^";

fn colour(symbol: char) -> Color {
    match symbol {
        '~' | '^' | '°' | 'o' => theme::BLUE,
        '+' | '#' | '●' => theme::BRASS,
        '▓' | '*' | '\'' | ',' => theme::FIRE,
        '▒' | '▶' | '▬' => theme::BAD,
        _ => theme::DIM,
    }
}

/// A picture whose lines are all as wide, so that it can be centred.
fn painted(picture: &str) -> Vec<Line<'static>> {
    let width = picture.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let paint = |line| format!("{line:width$}").chars().map(|symbol| symbol.to_string().fg(colour(symbol))).collect();
    picture.lines().skip(1).map(paint).collect()
}

pub(super) fn patrol() -> Vec<Line<'static>> {
    painted(PATROL)
}

pub(super) fn victory() -> Vec<Line<'static>> {
    painted(VICTORY)
}

pub(super) fn defeat() -> Vec<Line<'static>> {
    painted(DEFEAT)
}
