//! Moves a second, the solver as boards grow, and the robots' strength. All on one thread.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, Throughput};
use wardroom_core::{Deadline, Entrant, GameSeed, Playable, Seat, Seated, Seed, play};
use wardroom_inertia::{Action, Effect, Inertia, Map, Recipe, State};

fn main() {
    let mut criterion = Criterion::default().warm_up_time(Duration::from_millis(500)).configure_from_args();
    moves(&mut criterion);
    // `cargo test --benches` runs this too, unoptimised, where the tables would take minutes and mean nothing.
    if !cfg!(debug_assertions) {
        solver();
        robots();
    }
}

/// Replays a random game's moves, leaving out those that went nowhere.
fn moves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    for size in ["10x10", "32x32"] {
        let map = Recipe::new(size.parse().unwrap(), 2).generate(Seed(1)).unwrap();
        let (mut game, mut rng) = (State::new(&map), Seed(1).rng());
        let mut draw = || (Seat(rng.below(2)), Action::Slide(*rng.pick(map.directions()).unwrap()));
        let survives = |&(seat, action): &(Seat, Action)| {
            game.clone().play(seat, action) == Effect::Alive && game.play(seat, action) == Effect::Alive
        };
        let moves: Vec<_> = (0..2000).map(|_| draw()).filter(survives).collect();
        let replay = |game: &mut State| moves.iter().for_each(|&(seat, action)| _ = black_box(game.play(seat, action)));
        group.throughput(Throughput::Elements(moves.len() as u64)).measurement_time(Duration::from_secs(2));
        group.bench_function(size, |bencher| {
            bencher.iter_batched_ref(|| State::new(&map), replay, BatchSize::SmallInput)
        });
    }
}

fn solver() {
    println!("\nsolver, 1 s a board\n size  boards  proved  mean moves  mean bound  median ms  slowest ms");
    for (size, boards) in [("10x8", 100), ("15x12", 100), ("20x16", 40), ("32x25", 3), ("64x50", 3)] {
        let (mut proved, mut moves, mut bounds, mut times) = (0, 0, 0, Vec::new());
        for seed in 0..boards {
            let map = Recipe::tatham(size.parse().unwrap()).generate(Seed(seed)).unwrap();
            let began = Instant::now();
            let route = map.solve(&Deadline::after(Duration::from_secs(1))).unwrap();
            times.push(began.elapsed().as_secs_f64() * 1e3);
            proved += u32::from(route.optimal);
            moves += route.moves.len();
            bounds += route.lower_bound;
        }
        times.sort_by(f64::total_cmp);
        let [moves, bound] = [moves, bounds].map(|sum| sum as f64 / boards as f64);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{size:>5} {boards:>7} {proved:>7} {moves:>11.2} {bound:>11.2} {median:>10.1} {slowest:>11.1}");
    }
}

fn robots() {
    const GAMES: u64 = 400;
    println!("\nrobots, {GAMES} games on the default maps\n player   rival   won  lost  tied  ms a game");
    for names in [["smart", "greedy"], ["smart", "random"], ["greedy", "random"]] {
        let mut players = names.map(|name| (Inertia::built_in(name).unwrap().make)());
        let (mut results, began) = ([0; 3], Instant::now());
        for number in 0..GAMES {
            let (seed, turn) = (GameSeed::new(Seed(1), &names, number), number as usize % 2);
            let map: Map = Inertia::set_up(None, &[Entrant::default(); 2], seed.setup()).unwrap();
            let mut seats = players.each_mut().map(|player| Seated { name: "", player: player.as_mut() });
            seats.rotate_left(turn);
            let winner = play(map, &mut seats, seed).unwrap().outcome.sole_winner();
            results[winner.map_or(2, |seat| seat.0 ^ turn)] += 1;
        }
        let ([player, rival], [won, lost, tied]) = (names, results);
        let each = began.elapsed().as_secs_f64() * 1e3 / GAMES as f64;
        println!("{player:>7} {rival:>7} {won:>5} {lost:>5} {tied:>5} {each:>10.2}");
    }
}
