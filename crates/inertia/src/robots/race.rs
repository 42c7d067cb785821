//! An alpha-beta search of the race for the nearest gems.

use wardroom_core::{Rng, Seat};

use super::outlook::{Gems, HORIZON, Outlook, Reach};
use crate::board::{COST_OF_A_MOVE, POINTS_FOR_A_GEM};
use crate::grid::{Grid, Slide, Spot};
use crate::{Action, Tile, View};

const MAX_RACERS: usize = 3;
const MAX_DEPTH: usize = 24;
type Value = i32;

static P: std::sync::LazyLock<[i32; 16]> = std::sync::LazyLock::new(|| {
    [
        ("NODES", 3000),
        ("TOP", 9),
        ("W0", 150),
        ("W1", 100),
        ("W2", 70),
        ("W3", 50),
        ("W4", 30),
        ("W5", 20),
        ("W6", 10),
        ("W7", 100),
        ("VOR", 100),
        ("WIN", 3000),
        ("PASS", 64),
        ("NEAR", 0),
        ("SLACK", 100000),
        ("EVEN", 0),
    ]
    .map(|(n, d)| crate::solver::anneal::knob(n, d as f64) as i32)
});

#[derive(Clone, Copy)]
struct Position {
    places: [Spot; MAX_RACERS],
    scores: [i32; MAX_RACERS],
    gems: Gems,
}

struct Race<'a> {
    ground: &'a Grid,
    grid: Grid,
    outlook: &'a Outlook,
    racers: usize,
    best_bystander: i32,
    sees_every_gem: bool,
    nodes: i32,
    p: [i32; 16],
}

pub(super) fn choose(view: &View, rng: &mut Rng) -> Option<Action> {
    let (board, me) = (&view.board, view.place()?);
    let ground = board.deserted_grid();
    let outlook = Outlook::around(&ground, me);
    let mut racers: Vec<(Seat, Spot)> = board.survivors().collect();
    racers.sort_by_key(|&(_, spot)| outlook.nearness(spot).unwrap_or(usize::MAX));
    if racers.len() == 1 || outlook.gems == 0 {
        return None;
    }
    let bystanders = racers.split_off(racers.len().min(MAX_RACERS));
    let lead = |seat| (board.score(seat) - board.score(view.seat)) as i32;
    let mut start = Position { places: [me; MAX_RACERS], scores: [0; MAX_RACERS], gems: outlook.gems };
    for (racer, &(seat, spot)) in racers.iter().enumerate() {
        (start.places[racer], start.scores[racer]) = (spot, lead(seat));
    }
    let mut race = Race {
        ground: &ground,
        grid: board.grid.clone(),
        outlook: &outlook,
        racers: racers.len(),
        best_bystander: bystanders.iter().map(|&(seat, _)| lead(seat)).max().unwrap_or(i32::MIN),
        sees_every_gem: outlook.gems.count_ones() == board.gems_left,
        nodes: 0,
        p: *P,
    };
    let mut options: Vec<Option<Slide>> = view.slides().filter(Slide::is_safe).map(Some).collect();
    rng.shuffle(&mut options);
    options.push(None);
    let mut reached = 0;
    for depth in (0..MAX_DEPTH).filter(|d| (d + 1) % racers.len() == 0 || P[15] == 0) {
        let mut best = (-Value::MAX, 0);
        for (index, &option) in options.iter().enumerate() {
            let next = race.after(&start, 0, option);
            let value = race.descend(&start, &next, 0, depth, best.0, Value::MAX);
            if value > best.0 {
                best = (value, index);
            }
        }
        options[..=best.1].rotate_right(1);
        reached = depth;
        if race.nodes > P[0] {
            break;
        }
    }
    let _ = reached;
    Some(options[0].map_or(Action::Pass, |slide| Action::Slide(slide.direction)))
}

impl Race<'_> {
    #[inline]
    fn after(&self, position: &Position, racer: usize, slide: Option<Slide>) -> Position {
        let mut next = *position;
        if let Some(slide) = slide {
            let taken = if slide.gems == 0 { 0 } else { self.outlook.taken_by(self.ground, slide) & next.gems };
            next.places[racer] = slide.to;
            next.gems ^= taken;
            next.scores[racer] += POINTS_FOR_A_GEM as i32 * taken.count_ones() as i32 - COST_OF_A_MOVE as i32;
        }
        next
    }

    fn descend(
        &mut self,
        position: &Position,
        next: &Position,
        racer: usize,
        depth: usize,
        alpha: Value,
        beta: Value,
    ) -> Value {
        if depth == 0 || next.gems == 0 {
            return self.value(next, depth);
        }
        let (from, to) = (position.places[racer], next.places[racer]);
        self.grid[from] = self.ground[from];
        self.grid[to] = Tile::Player;
        let value = self.search(next, (racer + 1) % self.racers, depth - 1, alpha, beta);
        self.grid[to] = self.ground[to];
        self.grid[from] = Tile::Player;
        value
    }

    fn search(&mut self, position: &Position, racer: usize, depth: usize, mut alpha: Value, mut beta: Value) -> Value {
        let mut options = [(0, *position); 5];
        let mut count = 0;
        for slide in self.grid.slides(position.places[racer]).filter(Slide::is_safe) {
            let next = self.after(position, racer, Some(slide));
            let near = self.outlook.reach(slide.to).iter().position(|&g| g & next.gems != 0).unwrap_or(9) as i32;
            options[count] = (near - 10 * (next.scores[racer] - position.scores[racer]), next);
            count += 1;
        }
        options[..count].sort_unstable_by_key(|option| option.0);
        self.nodes += count as i32 + 1;
        if racer > 0 {
            let first = options[0].0;
            count = options[..count.min(self.p[1] as usize)].iter().take_while(|o| o.0 <= first + self.p[14]).count();
        }
        if count == 0
            || (position.gems.count_ones() as i32 <= self.p[12] && (racer == 0 || self.p[1] > 4 || options[0].0 == 19))
        {
            options[count].1 = *position;
            count += 1;
        }
        for (_, next) in &options[..count] {
            let value = self.descend(position, next, racer, depth, alpha, beta);
            if racer == 0 {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            if alpha >= beta {
                break;
            }
        }
        if racer == 0 { alpha } else { beta }
    }

    fn value(&self, position: &Position, depth: usize) -> Value {
        let rivals = &position.scores[1..self.racers];
        let best = rivals.iter().copied().fold(self.best_bystander, i32::max);
        let margin = position.scores[0] - best;
        if position.gems == 0 && self.sees_every_gem {
            return 100 * margin + (self.p[11] + depth as i32) * margin.signum();
        }
        let mine = self.outlook.reach(position.places[0]);
        let mut theirs: Reach = *self.outlook.reach(position.places[1]);
        for &place in &position.places[2..self.racers] {
            theirs.iter_mut().zip(self.outlook.reach(place)).for_each(|(gems, more)| *gems |= more);
        }
        let count = |gems: Gems| (gems & position.gems).count_ones() as i32;
        let (mut value, mut first, mut second) = (100 * margin, 0, 0);
        for moves in 0..=HORIZON {
            value += self.p[2 + moves] * (count(mine[moves]) - count(theirs[moves]));
            value +=
                self.p[13] * ((mine[moves] & position.gems != 0) as i32 - (theirs[moves] & position.gems != 0) as i32);
            first |= mine[moves] & !theirs[moves];
            second |= theirs[moves] & !mine[moves];
        }
        value + self.p[10] * (count(first) - count(second))
    }
}
