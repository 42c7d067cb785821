//! An alpha-beta search of the race for the nearest gems.
//!
//! The robot and its nearest rivals move in turn, and the rivals are taken to be against it. They block each other as
//! the rules say. Where the search ends, each gem that is left counts in part for whoever would get there first.

use wardroom_core::{Rng, Seat};

use super::outlook::{Gems, HORIZON, Outlook};
use crate::board::{COST_OF_A_MOVE, POINTS_FOR_A_GEM};
use crate::grid::{Grid, Slide, Spot};
use crate::{Action, Tile, View};

/// The search goes no deeper once it has seen this many positions.
const NODES: usize = 1500;
/// The robot and this many less one of its rivals move. The others stand still.
const MAX_RACERS: usize = 3;
const MAX_ROUNDS: usize = 12;
/// Maps for several players have four directions, and a player may pass.
const MAX_OPTIONS: usize = 5;

/// Hundredths of a point, in the robot's favour.
type Value = i64;
const POINT: Value = 100;
const WIN: Value = 30 * POINT;
/// A tie is no win, so it plays on while a rival can still go wrong.
const TIE: Value = -3 * POINT;
/// For each gem within one move, each within two, and so on, and last each within reach at all. With
/// [`FIRST_TO_A_GEM`] and [`ANY_GEM_IN_REACH`] this must come to less than a gem in hand, or it would put off taking one.
const GEM_IN_REACH: [Value; HORIZON + 1] = [80, 60, 40, 30, 20, 10, 10, 50];
/// For each number of moves within which there is any gem at all.
const ANY_GEM_IN_REACH: Value = 35;
const FIRST_TO_A_GEM: Value = 330;
/// For each point of lead, for each move that it is held. Without this, a gem taken later would look as good.
const EARLY_LEAD: Value = 4;
/// With more gems left than this, a pass only gives the rivals time.
const MOST_GEMS_TO_WAIT_OVER: u32 = 6;

/// Racer 0 is the robot.
#[derive(Clone, Copy)]
struct Position {
    places: [Spot; MAX_RACERS],
    scores: [i64; MAX_RACERS],
    gems: Gems,
    to_move: usize,
    /// The sum of the robot's leads, less its first, in the positions that led here.
    past_leads: i64,
}

impl Position {
    fn may_wait(&self) -> bool {
        self.to_move > 0 || self.gems.count_ones() <= MOST_GEMS_TO_WAIT_OVER
    }
}

struct Race {
    ground: Grid,
    /// The ground with every player on it, as they stand in the position being searched.
    grid: Grid,
    outlook: Outlook,
    racers: usize,
    best_score_standing_still: i64,
    first_lead: i64,
    sees_every_gem: bool,
    nodes: usize,
}

/// The best move, unless there is no race: no rival is left, or no gem is near.
pub(super) fn choose(view: &View, rng: &mut Rng) -> Option<Action> {
    let (mut race, start) = Race::seen_in(view)?;
    let mut options: Vec<Option<Slide>> = view.slides().filter(Slide::is_safe).map(Some).collect();
    rng.shuffle(&mut options);
    if options.is_empty() || start.may_wait() {
        options.push(None);
    }
    for rounds in 1..=MAX_ROUNDS {
        let (mut best, mut alpha) = (0, Value::MIN);
        for (index, &option) in options.iter().enumerate() {
            let next = race.after(&start, option);
            let value = race.enter(&start, &next, rounds * race.racers - 1, alpha, Value::MAX);
            if value > alpha {
                (best, alpha) = (index, value);
            }
        }
        options[..=best].rotate_right(1);
        if race.nodes >= NODES {
            break;
        }
    }
    Some(options[0].map_or(Action::Pass, |slide| Action::Slide(slide.direction)))
}

impl Race {
    fn seen_in(view: &View) -> Option<(Race, Position)> {
        let (board, me) = (&view.board, view.place()?);
        let ground = board.deserted_grid();
        let outlook = Outlook::around(&ground, me);
        let mut racers: Vec<(Seat, Spot)> = board.survivors().collect();
        if racers.len() == 1 || outlook.reach(me)[HORIZON - 1] == 0 {
            return None;
        }
        racers.sort_by_key(|&(_, spot)| outlook.nearness(spot).unwrap_or(usize::MAX));
        let standing_still = racers.split_off(racers.len().min(MAX_RACERS));
        let mut start = Position {
            places: [me; MAX_RACERS],
            scores: [0; MAX_RACERS],
            gems: outlook.gems,
            to_move: 0,
            past_leads: 0,
        };
        for (racer, &(seat, spot)) in racers.iter().enumerate() {
            (start.places[racer], start.scores[racer]) = (spot, board.score(seat));
        }
        let mut race = Race {
            ground,
            grid: board.grid.clone(),
            racers: racers.len(),
            best_score_standing_still: standing_still
                .iter()
                .map(|&(seat, _)| board.score(seat))
                .fold(i64::MIN, i64::max),
            sees_every_gem: outlook.gems.count_ones() == board.gems_left,
            outlook,
            first_lead: 0,
            nodes: 0,
        };
        race.first_lead = race.lead(&start);
        Some((race, start))
    }

    /// The position after a safe slide, or a pass.
    #[inline]
    fn after(&self, position: &Position, slide: Option<Slide>) -> Position {
        let racer = position.to_move;
        let mut next = Position { to_move: if racer + 1 == self.racers { 0 } else { racer + 1 }, ..*position };
        next.past_leads += self.lead(position) - self.first_lead;
        if let Some(slide) = slide {
            let taken = if slide.gems == 0 { 0 } else { self.outlook.taken_by(&self.ground, slide) & next.gems };
            next.places[racer] = slide.to;
            next.gems ^= taken;
            next.scores[racer] += POINTS_FOR_A_GEM * i64::from(taken.count_ones()) - COST_OF_A_MOVE;
        }
        next
    }

    /// The value of `next`, with the racer that moved there put in its new place meanwhile.
    fn enter(&mut self, position: &Position, next: &Position, depth: usize, alpha: Value, beta: Value) -> Value {
        if depth == 0 || next.gems == 0 {
            return self.value(next, depth);
        }
        let (from, to) = (position.places[position.to_move], next.places[position.to_move]);
        self.grid[from] = self.ground[from];
        self.grid[to] = Tile::Player;
        let value = self.search(next, depth, alpha, beta);
        self.grid[to] = self.ground[to];
        self.grid[from] = Tile::Player;
        value
    }

    fn search(&mut self, position: &Position, depth: usize, mut alpha: Value, mut beta: Value) -> Value {
        let racer = position.to_move;
        let (mut options, mut slides) = ([(0, self.after(position, None)); MAX_OPTIONS], 0);
        for slide in self.grid.slides(position.places[racer]).filter(Slide::is_safe) {
            let next = self.after(position, Some(slide));
            let moves_to_a_gem = self.outlook.reach(slide.to).iter().take_while(|&gems| gems & next.gems == 0).count();
            options[slides] = (moves_to_a_gem as i64 - next.scores[racer], next);
            slides += 1;
        }
        // Greedy moves go first and the pass last, which cuts most of the others off.
        options[..slides].sort_by_key(|&(order, _)| order);
        self.nodes += slides + 1;
        let passes = usize::from(slides == 0 || position.may_wait());
        for (_, next) in &options[..slides + passes] {
            match (racer, self.enter(position, next, depth - 1, alpha, beta)) {
                (0, value) => alpha = alpha.max(value),
                (_, value) => beta = beta.min(value),
            }
            if alpha >= beta {
                break;
            }
        }
        if racer == 0 { alpha } else { beta }
    }

    fn lead(&self, position: &Position) -> i64 {
        position.scores[0]
            - position.scores[1..self.racers].iter().copied().fold(self.best_score_standing_still, i64::max)
    }

    /// `depth_left` makes it win soon and lose late.
    fn value(&self, position: &Position, depth_left: usize) -> Value {
        let (lead, depth_left) = (self.lead(position), depth_left as Value);
        if position.gems == 0 && self.sees_every_gem {
            return match lead.signum() {
                0 => TIE - depth_left,
                // A rival might miss its chance to win, so losing by the robot's own move is the worst of all.
                -1 if position.to_move == 1 => POINT * lead - 2 * WIN - depth_left,
                sign => POINT * lead + sign * (WIN + depth_left),
            };
        }
        // Only what was gained in the search counts as early, or an old lead would outweigh a win.
        let early = position.past_leads + depth_left * (lead - self.first_lead);
        POINT * lead + EARLY_LEAD * early + self.prospects(position)
    }

    /// How much better placed the robot is than its rivals for the gems that are left.
    fn prospects(&self, position: &Position) -> Value {
        let count = |gems: Gems| Value::from(gems.count_ones());
        let (mut value, mut mine_first, mut theirs_first) = (0, 0, 0);
        let mut rivals = *self.outlook.reach(position.places[1]);
        for &place in &position.places[2..self.racers] {
            rivals.iter_mut().zip(self.outlook.reach(place)).for_each(|(gems, more)| *gems |= more);
        }
        for ((mine, theirs), weight) in self.outlook.reach(position.places[0]).iter().zip(rivals).zip(GEM_IN_REACH) {
            let (mine, theirs) = (mine & position.gems, theirs & position.gems);
            value += weight * (count(mine) - count(theirs));
            value += ANY_GEM_IN_REACH * (Value::from(mine != 0) - Value::from(theirs != 0));
            mine_first |= mine & !theirs;
            theirs_first |= theirs & !mine;
        }
        value + FIRST_TO_A_GEM * (count(mine_first) - count(theirs_first))
    }
}
