//! Makes the numbered puzzles and the daily calendar in `maps/`.
//!
//! ```text
//! cargo run --release -p wardroom-inertia --example make_puzzles -- FOLDER packs|daily
//! ```
//!
//! Each map is a random board that is changed one cell at a time towards a [`Target`], and then loses the walls and
//! stops that make no difference. The files in `maps/` are what counts: a later solver may lead this search elsewhere, and
//! players' stars and streaks belong to the maps as they are.

use std::error::Error;
use std::fs;
use std::path::Path;

use wardroom_core::{Rng, Seed};
use wardroom_inertia::Tile::{self, Floor, Gem, Mine, Player, Stop, Wall};
use wardroom_inertia::{Difficulty, Edit, Map, Sketch};

const PUZZLES_IN_A_PACK: u32 = 8;
const WEEKS: u64 = 156;
/// A board that has not met its target after this many changes is given up for another.
const MAX_CHANGES: usize = 1500;

/// What a puzzle must be like.
#[derive(Clone, Copy)]
struct Target {
    columns: u32,
    rows: u32,
    /// The tiles that it may have besides floor, gems and the player.
    ground: &'static [Tile],
    has_diagonals: bool,
    gems: u32,
    par: u32,
    detour: u32,
    dead_ends: u32,
    lures: u32,
    /// How far each of the last three may be from its target.
    slack: u32,
}

const EVERYTHING: &[Tile] = &[Wall, Stop, Mine];

/// A pack's puzzle, counted from 0. Each pack raises the one measure that its idea is about.
fn in_pack(pack: &str, step: u32) -> Target {
    let rising = |first: u32, last: u32| first + ((last - first) * step + 3) / (PUZZLES_IN_A_PACK - 1);
    let plain = |columns, rows, gems, par| Target {
        columns,
        rows,
        ground: EVERYTHING,
        has_diagonals: false,
        gems,
        par,
        detour: 0,
        dead_ends: 0,
        lures: 0,
        slack: 0,
    };
    let small = plain(rising(6, 8), rising(5, 6), rising(4, 7), rising(6, 13));
    match pack {
        "walls" => Target { ground: &[Wall], ..plain(rising(5, 7), rising(4, 6), rising(3, 6), rising(4, 11)) },
        "stops" => Target { ground: &[Wall, Stop], par: rising(5, 12), detour: rising(0, 1), ..small },
        "mines" => Target { lures: rising(1, 4), gems: rising(5, 8), detour: rising(0, 2), ..small },
        "dead-ends" => Target { dead_ends: rising(1, 5), lures: rising(0, 1), detour: rising(0, 1), ..small },
        "short-cuts" => Target { detour: rising(2, 7), par: rising(7, 14), gems: rising(5, 9), lures: 1, ..small },
        "diagonals" => Target { has_diagonals: true, detour: rising(1, 5), lures: rising(1, 4), ..small },
        "tangles" => Target {
            detour: rising(3, 6),
            dead_ends: rising(2, 5),
            lures: rising(1, 3),
            ..plain(rising(8, 10), rising(7, 8), rising(8, 12), rising(13, 20))
        },
        _ => Target {
            detour: rising(6, 11),
            dead_ends: rising(4, 8),
            lures: rising(2, 4),
            ..plain(rising(10, 12), rising(8, 9), rising(12, 17), rising(21, 30))
        },
    }
}

/// A day's puzzle, with Monday as 0. Par rises every day, whichever week's puzzle is drawn.
fn on_weekday(day: u32, rng: &mut Rng) -> Target {
    let (columns, rows) = [(6, 5), (7, 5), (7, 6), (8, 6), (8, 7), (9, 7), (9, 8)][day as usize];
    Target {
        columns,
        rows,
        ground: EVERYTHING,
        has_diagonals: false,
        gems: 5 + day,
        par: 7 + 2 * day + rng.below(2) as u32,
        detour: 2 + day * 2 / 3,
        dead_ends: day * 2 / 3,
        lures: 1 + day / 4,
        slack: 1,
    }
}

type Board = Vec<Vec<Tile>>;

impl Target {
    fn map(&self, board: &Board) -> Option<Map> {
        let mut sketch = Sketch::of_rows(board, 3);
        sketch.apply(&Edit::Diagonals(self.has_diagonals));
        Map::parse(&sketch.to_string()).ok()
    }

    fn measure(&self, board: &Board) -> Option<Difficulty> {
        self.map(board)?.difficulty().filter(|found| found.par.proved)
    }

    /// How far a board is from the target, or `None` if it cannot be won.
    fn miss(&self, board: &Board) -> Option<u32> {
        let found = self.measure(board)?;
        let traits = [(found.detour, self.detour), (found.dead_ends, self.dead_ends), (found.lures, self.lures)];
        let traits = traits.iter().map(|(found, wanted)| found.abs_diff(*wanted).saturating_sub(self.slack));
        let gems = board.iter().flatten().filter(|&&tile| tile == Gem).count() as u32;
        Some(found.par.moves.abs_diff(self.par) + traits.sum::<u32>() + 2 * gems.abs_diff(self.gems))
    }

    fn any_ground(&self, rng: &mut Rng) -> Tile {
        if rng.chance(0.65) { Floor } else { self.ground[rng.below(self.ground.len())] }
    }

    fn any_cell(&self, rng: &mut Rng) -> (usize, usize) {
        (rng.below(self.rows as usize), rng.below(self.columns as usize))
    }

    /// Random ground, with a player and a first gem.
    fn scatter(&self, rng: &mut Rng) -> Board {
        let mut board: Board =
            (0..self.rows).map(|_| (0..self.columns).map(|_| self.any_ground(rng)).collect()).collect();
        for tile in [Gem, Player] {
            let (row, col) = self.any_cell(rng);
            board[row][col] = tile;
        }
        board
    }

    /// The board with one cell redrawn, or two swapped.
    fn changed(&self, mut board: Board, rng: &mut Rng) -> Board {
        let ((row, col), (other_row, other_col)) = (self.any_cell(rng), self.any_cell(rng));
        board[row][col] = match rng.below(3) {
            0 => Gem,
            1 => self.any_ground(rng),
            _ => {
                let tile = board[row][col];
                std::mem::replace(&mut board[other_row][other_col], tile)
            }
        };
        board
    }

    fn climb(&self, rng: &mut Rng) -> Option<Board> {
        let mut board = self.scatter(rng);
        let mut miss = self.miss(&board)?;
        for _ in 0..MAX_CHANGES {
            let changed = self.changed(board.clone(), rng);
            // A step back now and then gets the search out of a corner.
            let leeway = u32::from(rng.chance(0.03));
            if changed != board
                && let Some(new_miss) = self.miss(&changed).filter(|&new_miss| new_miss <= miss + leeway)
            {
                (board, miss) = (changed, new_miss);
            }
            if miss == 0 {
                return Some(board);
            }
        }
        None
    }

    /// Clears every wall and stop that the puzzle measures the same without. Mines stay, to be seen and avoided.
    fn tidy(&self, mut board: Board) -> Board {
        let measured = self.measure(&board);
        for (row, col) in (0..board.len()).flat_map(|row| (0..self.columns as usize).map(move |col| (row, col))) {
            let tile = board[row][col];
            if matches!(tile, Wall | Stop) {
                board[row][col] = Floor;
                if self.measure(&board) != measured {
                    board[row][col] = tile;
                }
            }
        }
        board
    }

    /// Whether it uses its last kind of ground twice, and has a gem near each edge so that no side of it is wasted.
    fn is_well_shaped(&self, board: &Board) -> bool {
        let has_a_gem = |rows: &[Vec<Tile>]| rows.iter().flatten().any(|&tile| tile == Gem);
        let (top, bottom) = (&board[..2], &board[board.len() - 2..]);
        board.iter().flatten().filter(|&tile| Some(tile) == self.ground.last()).count() >= 2
            && has_a_gem(top)
            && has_a_gem(bottom)
            && board.iter().any(|row| row[..2].contains(&Gem))
            && board.iter().any(|row| row[row.len() - 2..].contains(&Gem))
    }

    fn make(&self, rng: &mut Rng) -> Map {
        let boards = std::iter::repeat_with(|| self.climb(rng)).flatten().map(|board| self.tidy(board));
        let mut maps = boards.filter(|board| self.is_well_shaped(board)).filter_map(|board| self.map(&board));
        maps.next().expect("the search goes on until it finds one")
    }
}

fn make_packs(folder: &Path) -> Result<(), Box<dyn Error>> {
    for pack in ["walls", "stops", "mines", "dead-ends", "short-cuts", "diagonals", "tangles", "summit"] {
        fs::create_dir_all(folder.join(pack))?;
        for step in 0..PUZZLES_IN_A_PACK {
            let target = in_pack(pack, step);
            let map = target.make(&mut Seed(1).named(pack).numbered(step.into()).rng());
            fs::write(folder.join(format!("{pack}/{}.game", step + 1)), map.to_string())?;
            println!("{pack}-{}: par {}", step + 1, target.par);
        }
    }
    Ok(())
}

fn make_calendar(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut calendar = String::new();
    for week in 0..WEEKS {
        let mut rng = Seed(1).named("daily").numbered(week).rng();
        for day in 0..7 {
            let map = on_weekday(day, &mut rng).make(&mut rng);
            calendar += &(map.to_string().trim_end().replace('\n', " ") + "\n");
        }
        println!("week {} of {WEEKS}", week + 1);
    }
    Ok(fs::write(folder.join("daily.txt"), calendar)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [folder, what] if what == "packs" => make_packs(Path::new(folder)),
        [folder, what] if what == "daily" => make_calendar(Path::new(folder)),
        _ => Err("give a folder, and then `packs` or `daily`".into()),
    }
}
