//! Evens out a map's seats by trial matches among `greedy` robots.

use wardroom_core::{Rng, Seat, Seed};

use crate::robots::greedy;
use crate::solver::round_trip_cells;
use crate::{Action, Map, State, Tile};

/// A trial has this many games, unless the map is so large that they would pass [`WORK_IN_A_TRIAL`].
const GAMES_IN_A_TRIAL: usize = 400;
/// Work is counted in about microseconds.
const WORK_IN_A_TRIAL: usize = 400_000;
const WORK_IN_ALL: usize = 20_000_000;
/// A trial cannot tell a seat from a fair one while its wins are within this many standard errors.
const FAIR_ERRORS: f64 = 2.5;
/// A trial is looked at after every so many games, and ends early if it is already plain.
const GAMES_BETWEEN_LOOKS: usize = 50;
/// A draft is given up after this many changes.
const MAX_CHANGES: usize = 300;

pub(super) struct Trials {
    rng: Rng,
    work: usize,
}

/// What a trial found.
struct Finding {
    /// The seat whose wins are furthest from an even share.
    oddest: Seat,
    /// The sum of the squares of how far each seat's share is from even.
    imbalance: f64,
    is_fair: bool,
}

impl Trials {
    pub(super) fn new(seed: Seed) -> Trials {
        Trials { rng: seed.rng(), work: 0 }
    }

    pub(super) fn are_used_up(&self) -> bool {
        self.work >= WORK_IN_ALL
    }

    /// Moves starts and gems about, keeping what helps, until a trial finds nothing to choose between the seats.
    pub(super) fn balance(&mut self, mut map: Map) -> Option<Map> {
        let mut finding = self.try_out(&map);
        for _ in 0..MAX_CHANGES {
            if finding.is_fair || self.are_used_up() {
                break;
            }
            let Some(changed) = self.change(&map, finding.oddest) else { continue };
            let found = self.try_out(&changed);
            if found.is_fair || found.imbalance < finding.imbalance {
                (map, finding) = (changed, found);
            } else {
                // One lucky trial must not stand in the way for ever.
                finding.imbalance *= 1.03;
            }
        }
        finding.is_fair.then_some(map)
    }

    /// Moves this seat's start to another stop, or one gem to another cell.
    fn change(&mut self, map: &Map, seat: Seat) -> Option<Map> {
        let mut grid = map.grid().clone();
        let start = grid.find(Tile::Player).nth(seat.0)?;
        let gems: Vec<_> = grid.find(Tile::Gem).collect();
        let from = if self.rng.chance(0.7) { start } else { *self.rng.pick(&gems)? };
        let mut sites = round_trip_cells(&grid.with_tiles(Tile::ground), start);
        sites.retain(|&site| grid[site] == grid[from].ground());
        let to = *self.rng.pick(&sites)?;
        (grid[from], grid[to]) = (grid[to], grid[from]);
        Map::new(grid, map.lives()).ok()
    }

    fn try_out(&mut self, map: &Map) -> Finding {
        let (mut wins, began, even) = (vec![0.0; map.players()], self.work, 1.0 / map.players() as f64);
        let mut games = 0;
        loop {
            let winners = self.play(map);
            winners.iter().for_each(|winner| wins[winner.0] += 1.0 / winners.len() as f64);
            games += 1;
            let is_over = games == GAMES_IN_A_TRIAL || self.work - began >= WORK_IN_A_TRIAL;
            if is_over || games % GAMES_BETWEEN_LOOKS == 0 {
                let gap = |seat: Seat| (wins[seat.0] / games as f64 - even).abs();
                let oddest = Seat::all(wins.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(Seat(0));
                // Wins come whole, which matters when a seat expects only one or two.
                let errors = (gap(oddest) - 1.0 / games as f64) / (even * (1.0 - even) / games as f64).sqrt();
                if is_over || errors > FAIR_ERRORS + 1.0 {
                    let imbalance = Seat::all(wins.len()).map(|seat| gap(seat) * gap(seat)).sum();
                    return Finding { oddest, imbalance, is_fair: errors <= FAIR_ERRORS };
                }
            }
        }
    }

    /// Plays in ticks, as matches do, until nobody has a move that leads to a gem.
    fn play(&mut self, map: &Map) -> Vec<Seat> {
        let (mut game, mut seats) = (State::new(map), Seat::all(map.players()).collect::<Vec<_>>());
        let (mut ticks, mut has_moved) = (0, true);
        while has_moved && game.gems_left() > 0 && !game.board.is_due_for_adjudication(ticks) {
            self.rng.shuffle(&mut seats);
            (ticks, has_moved) = (ticks + 1, false);
            for &seat in &seats {
                let action = greedy::choose(&game.view(seat), &mut self.rng);
                has_moved |= action != Action::Pass;
                game.play(seat, action);
            }
            self.work += seats.len() * (2 + map.cells() / 1000);
        }
        game.is_adjudicated = true;
        game.winners().unwrap_or_default()
    }
}
