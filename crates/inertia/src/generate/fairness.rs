//! Evens out a map's seats by trial matches among `greedy` robots.

use std::collections::BTreeMap;

use wardroom_core::{Rng, Seat, Seed};

use super::Recipe;
use crate::grid::{Slide, Spot};
use crate::robots::greedy;
use crate::{Action, Map, State, Tile};

/// A trial has this many games, unless the map is so large that they would pass [`WORK_IN_A_TRIAL`].
const GAMES_IN_A_TRIAL: usize = 200;
/// Work is counted in about microseconds.
const WORK_IN_A_TRIAL: usize = 300_000;
const WORK_IN_ALL: usize = 15_000_000;
/// A trial cannot tell a seat from a fair one while its wins are within this many standard errors of its share.
const FAIR_ERRORS: f64 = 2.5;
/// A trial is looked at after every so many games, and ends early if a seat is out by this many.
const PLAINLY_UNFAIR_ERRORS: f64 = 3.0;
const GAMES_BETWEEN_LOOKS: usize = 20;
/// A draft is given up after this many gems have been moved.
const MAX_CHANGES: usize = 30;

pub(super) struct Trials {
    recipe: Recipe,
    rng: Rng,
    work: usize,
}

/// The seats that did best and worst in a trial that was not fair.
struct Unfair {
    strongest: Seat,
    weakest: Seat,
}

impl Trials {
    pub(super) fn new(recipe: Recipe, seed: Seed) -> Trials {
        Trials { recipe, rng: seed.rng(), work: 0 }
    }

    pub(super) fn are_used_up(&self) -> bool {
        self.work >= WORK_IN_ALL
    }

    /// Moves gems from the strongest seat's way to the weakest's, until a trial finds nothing to choose between them.
    pub(super) fn balance(&mut self, mut map: Map) -> Option<Map> {
        for _ in 0..MAX_CHANGES {
            match self.try_out(&map) {
                Ok(()) => return Some(map),
                Err(_) if self.are_used_up() => break,
                Err(unfair) => map = self.redress(&map, unfair)?,
            }
        }
        None
    }

    fn redress(&mut self, map: &Map, Unfair { strongest, weakest }: Unfair) -> Option<Map> {
        let (mut grid, mut first_across) = (map.grid().clone(), BTreeMap::new());
        self.play(map, |seat, slide| {
            for spot in grid.path(slide) {
                first_across.entry(spot).or_insert(seat);
            }
        });
        let mut pick = |seat: Seat, tile: Tile| {
            let spots = first_across.iter().filter(|&(&spot, &first)| first == seat && grid[spot] == tile);
            self.rng.pick(&spots.map(|(&spot, _)| spot).collect::<Vec<Spot>>()).copied()
        };
        for (spot, tile) in [(pick(strongest, Tile::Gem)?, Tile::Floor), (pick(weakest, Tile::Floor)?, Tile::Gem)] {
            self.recipe.images(&grid, spot).into_iter().for_each(|image| grid[image] = tile);
        }
        Map::new(grid, map.lives()).ok()
    }

    fn try_out(&mut self, map: &Map) -> Result<(), Unfair> {
        let (seats, began, even) = (Seat::all(map.players()), self.work, 1.0 / map.players() as f64);
        let (mut wins, mut scores, mut games) = (vec![0.0; map.players()], vec![0; map.players()], 0);
        loop {
            let end = self.play(map, |_, _| {});
            let winners = end.winners().unwrap_or_default();
            winners.iter().for_each(|winner| wins[winner.0] += 1.0 / winners.len() as f64);
            seats.clone().for_each(|seat| scores[seat.0] += end.board.score(seat));
            games += 1;
            let is_over = games == GAMES_IN_A_TRIAL || self.work - began >= WORK_IN_A_TRIAL;
            if !is_over && games % GAMES_BETWEEN_LOOKS != 0 {
                continue;
            }
            let mut ranked: Vec<Seat> = seats.clone().collect();
            ranked.sort_by(|a, b| f64::total_cmp(&wins[a.0], &wins[b.0]).then(scores[a.0].cmp(&scores[b.0])));
            let (weakest, strongest, expected) = (ranked[0], ranked[ranked.len() - 1], even * games as f64);
            // Wins come whole, which matters when a seat expects only one or two.
            let gap = (wins[strongest.0] - expected).max(expected - wins[weakest.0]) - 1.0;
            let errors = if is_over { FAIR_ERRORS } else { PLAINLY_UNFAIR_ERRORS };
            if gap > errors * (expected * (1.0 - even)).sqrt() {
                return Err(Unfair { strongest, weakest });
            }
            if is_over {
                return Ok(());
            }
        }
    }

    /// Plays in ticks, as matches do, until nobody has a move that leads to a gem.
    fn play(&mut self, map: &Map, mut watch: impl FnMut(Seat, Slide)) -> State {
        let (mut game, mut seats) = (State::new(map), Seat::all(map.players()).collect::<Vec<_>>());
        // Robots that chase the same gems can get in each other's way for ever.
        let (mut ticks_without_a_gem, patience) = (0, map.size().width + map.size().height);
        while game.gems_left() > 0 && ticks_without_a_gem < patience {
            self.rng.shuffle(&mut seats);
            ticks_without_a_gem += 1;
            for &seat in &seats {
                let view = game.view(seat);
                let action = greedy::choose(&view, &mut self.rng);
                if let Some(slide) = view.slides().find(|slide| action == Action::Slide(slide.direction)) {
                    watch(seat, slide);
                    game.play(seat, action);
                    ticks_without_a_gem *= usize::from(slide.gems == 0);
                }
            }
            // The fewer gems are left, the further a robot has to look for one.
            self.work += seats.len() * (1 + map.cells() / 2000 + map.cells() / (20 * game.gems_left() as usize + 20));
        }
        game.is_adjudicated = true;
        game
    }
}
