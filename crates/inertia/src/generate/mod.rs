//! New maps that can be won, and that are fair to each seat.
//!
//! Players and gems go only on cells that lie on round trips from one start, so every player can reach every gem and
//! come back. A map for an even number is mirrored. For two or four that makes the seats equal; any other map is
//! balanced by trial matches.

mod fairness;

use wardroom_core::text::counted;
use wardroom_core::{BadInput, Rng, Seed, Size};

use crate::grid::{Grid, Spot};
use crate::map::check_size;
use crate::solver::round_trip_cells;
use crate::{CHECK_BUDGET, Cell, Level, MAX_PLAYERS, MAX_SIDE, Map, Tile};

/// Grounds are scattered until they come to this many cells, or to [`MAX_GROUNDS`].
const CELLS_TO_SCATTER: usize = 4_000_000;
const MAX_GROUNDS: usize = 2000;
/// How many drafts are tried.
const MAX_DRAFTS: usize = 200;
/// Grading a draft costs about the square of its cells. Drafts are graded until those squares come to this.
const CELLS_TO_GRADE: usize = 400_000;
/// On a larger map, a trial game seldom shows within its budget that several players can clear it.
const MAX_SHARED_CELLS: usize = 10_000;

/// What sort of map to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Its columns and rows.
    pub size: Size,
    /// How many players it seats.
    pub players: usize,
    /// Whether it is a board like Tatham's: one player, eight directions and unlimited lives. Others have three lives.
    pub is_tatham: bool,
    /// How hard a one-player map must be, if that matters.
    pub level: Option<Level>,
}

/// The share of the cells that each tile gets.
struct Shares {
    walls: f64,
    stops: f64,
    mines: f64,
    gems: f64,
    lives: f64,
}

const TATHAM: Shares = Shares { walls: 0.2, stops: 0.2, mines: 0.2, gems: 0.2, lives: 0.0 };
/// With only four directions, as many walls and mines as Tatham has would break the board into pockets.
const COURSE: Shares = Shares { walls: 0.12, stops: 0.22, mines: 0.07, gems: 0.2, lives: 0.02 };

impl Recipe {
    /// A map with four directions.
    pub fn new(size: Size, players: usize) -> Recipe {
        Recipe { size, players, is_tatham: false, level: None }
    }

    /// A board like Tatham's.
    pub fn tatham(size: Size) -> Recipe {
        Recipe { size, players: 1, is_tatham: true, level: None }
    }

    /// A square map with room for this many players.
    pub fn roomy(players: usize) -> Recipe {
        let side = (32 * players.min(MAX_PLAYERS)).isqrt().clamp(10, MAX_SIDE);
        Recipe::new(Size { width: side, height: side }, players)
    }

    /// A one-player map of this level, on a board of a size that suits it.
    pub fn puzzle(level: Level) -> Recipe {
        let (width, height) = match level {
            Level::Easy => (6, 5),
            Level::Medium => (8, 6),
            Level::Hard => (9, 8),
            Level::Expert => (12, 9),
        };
        Recipe { size: Size { width, height }, players: 1, is_tatham: false, level: Some(level) }
    }

    /// Makes a map. One seed gives one map.
    pub fn generate(&self, seed: Seed) -> Result<Map, BadInput> {
        check_size(self.size)?;
        if self.players > 1 && self.cells() > MAX_SHARED_CELLS {
            return Err(BadInput::new(format!("a new map for several players has at most {MAX_SHARED_CELLS} cells"))
                .mend("ask for 100x100 or less"));
        }
        let mut rng = seed.rng();
        if let Some(level) = self.level {
            return self.draft_at(level, &mut rng);
        }
        let mut trials = fairness::Trials::new(*self, seed.named("trials"));
        for _ in 0..MAX_DRAFTS {
            let draft = self.draft(&mut rng)?;
            let fair = if self.copies() == self.players { Some(draft) } else { trials.balance(draft) };
            // Players can stand in each other's way, which the round trips knew nothing of.
            if let Some(map) = fair.filter(|map| map.check(&CHECK_BUDGET).is_ok()) {
                return Ok(map);
            }
            if trials.are_used_up() {
                break;
            }
        }
        Err(self.failure("that is fair to every seat"))
    }

    /// The first draft that is of this level.
    fn draft_at(&self, level: Level, rng: &mut Rng) -> Result<Map, BadInput> {
        if self.players != 1 {
            return Err(BadInput::new("only a one-player map has a difficulty").mend("ask for one or the other"));
        }
        for _ in 0..(CELLS_TO_GRADE / self.cells().pow(2)).clamp(1, MAX_DRAFTS) {
            let map = self.draft(rng)?;
            if map.difficulty().is_some_and(|found| found.level == level) {
                return Ok(map);
            }
        }
        let suitable = Recipe::puzzle(level).size;
        Err(BadInput::new(format!("found no {level} map of {}", self.size)).mend(format!("try a size near {suitable}")))
    }

    /// A legal map whose seats have not been compared.
    pub(crate) fn draft(&self, rng: &mut Rng) -> Result<Map, BadInput> {
        check_size(self.size)?;
        let most_players = if self.is_tatham { 1 } else { MAX_PLAYERS };
        if !(1..=most_players).contains(&self.players) {
            return Err(BadInput::new(format!("such a map cannot have {}", counted(self.players, "player")))
                .mend(format!("ask for at least 1 and at most {most_players}")));
        }
        let grounds = (CELLS_TO_SCATTER / self.cells()).min(MAX_GROUNDS);
        // The first grounds must be nearly all in play. A narrow map has to settle for less.
        let furnished = (0..grounds).find_map(|tried| {
            let ground = self.scatter(rng);
            self.furnish(ground, 0.8 * (1.0 - 2.0 * tried as f64 / grounds as f64), rng)
        });
        furnished.ok_or_else(|| self.failure("that can be won"))
    }

    fn failure(&self, quality: &str) -> BadInput {
        BadInput::new(format!("found no {} map for {} {quality}", self.size, counted(self.players, "player")))
            .mend("ask for a larger size or fewer players, or try another seed")
    }

    fn cells(&self) -> usize {
        self.size.width * self.size.height
    }

    fn shares(&self) -> Shares {
        if self.is_tatham { TATHAM } else { COURSE }
    }

    /// How many times the map's symmetry repeats a cell.
    fn copies(&self) -> usize {
        match self.players {
            players if players.is_multiple_of(4) && self.size.width > 1 && self.size.height > 1 => 4,
            players if players.is_multiple_of(2) => 2,
            _ => 1,
        }
    }

    /// The cell and its mirror images, in reading order.
    fn images(&self, grid: &Grid, spot: Spot) -> Vec<Spot> {
        let Cell { row, col } = grid.cell(spot);
        let (far_row, far_col) = (self.size.height - 1 - row, self.size.width - 1 - col);
        let cells = [(row, col), (far_row, far_col), (row, far_col), (far_row, col)];
        let mut images: Vec<_> =
            cells[..self.copies()].iter().map(|&(row, col)| grid.spot(Cell { row, col })).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// Puts `tile` on sites taken from the end of `sites`, and on their images, until it has this share of the cells.
    fn spread(&self, grid: &mut Grid, sites: &mut Vec<Spot>, tile: Tile, share: f64) {
        let mut wanted = (share * self.cells() as f64) as usize;
        wanted = wanted.max(usize::from(tile == Tile::Gem));
        while let Some(site) = sites.pop_if(|_| wanted > 0) {
            if grid[site] == Tile::Floor {
                for image in self.images(grid, site) {
                    grid[image] = tile;
                    wanted = wanted.saturating_sub(1);
                }
            }
        }
    }

    /// Walls, stops and mines, at random.
    fn scatter(&self, rng: &mut Rng) -> Grid {
        let mut grid = Grid::new(self.size, self.is_tatham, std::iter::repeat(Tile::Floor));
        let mut sites: Vec<_> = grid.spots().collect();
        rng.shuffle(&mut sites);
        let Shares { walls, stops, mines, .. } = self.shares();
        let starts = (self.players as f64 + 0.5) / self.cells() as f64;
        // A wall or a mine can cut a narrow map in two.
        let obstacles = (self.size.width.min(self.size.height) as f64 / 4.0 - 0.25).min(1.0);
        for (tile, share) in
            [(Tile::Stop, stops.max(starts)), (Tile::Wall, walls * obstacles), (Tile::Mine, mines * obstacles)]
        {
            self.spread(&mut grid, &mut sites, tile, share);
        }
        grid
    }

    /// Adds players and pickups, unless less than `least_in_play` of the open cells lie on round trips.
    fn furnish(&self, mut grid: Grid, least_in_play: f64, rng: &mut Rng) -> Option<Map> {
        let stops: Vec<_> = grid.find(Tile::Stop).collect();
        let mut sites = round_trip_cells(&grid, *rng.pick(&stops)?);
        if (sites.len() as f64) < least_in_play * (stops.len() + grid.find(Tile::Floor).count()) as f64 {
            return None;
        }
        let in_play = sites.clone();
        sites.retain(|&site| self.images(&grid, site).iter().all(|image| in_play.binary_search(image).is_ok()));
        rng.shuffle(&mut sites);
        let is_a_start = |site: &&Spot| grid[**site] == Tile::Stop && self.images(&grid, **site).len() == self.copies();
        let starts = sites.iter().filter(is_a_start).take(self.players / self.copies());
        let starts: Vec<_> = starts.flat_map(|&start| self.images(&grid, start)).collect();
        starts.iter().for_each(|&start| grid[start] = Tile::Player);
        self.spread(&mut grid, &mut sites, Tile::Gem, self.shares().gems);
        self.spread(&mut grid, &mut sites, Tile::Life, self.shares().lives);
        Map::new(grid, (!self.is_tatham).then_some(3)).ok().filter(|map| map.players() == self.players)
    }
}

impl Map {
    /// A random map like this one: of its size, for its players, with its directions and, if one is found, at its level.
    pub fn another(&self, seed: Seed) -> Result<Map, BadInput> {
        let any = Recipe { is_tatham: self.grid().has_diagonals(), ..Recipe::new(self.size(), self.players()) };
        if let Some(difficulty) = self.difficulty()
            && let Ok(alike) = (Recipe { level: Some(difficulty.level), ..any }).generate(seed)
        {
            return Ok(alike);
        }
        any.generate(seed)
    }
}
