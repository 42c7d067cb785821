//! How long the opponents and the hint take.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use wardroom_core::{Failure, Outcome, Playable, Player, Seat, Seed};
use wardroom_subs::{Action, Layout, Position, RuleSet, Rules, Subs, View, practise};

fn built_in(name: &str) -> Box<dyn Player<Subs>> {
    (Subs::built_in(name).expect("it is built in").make)()
}

fn clear_a_layout(player: &mut dyn Player<Subs>, rules: Rules, number: u64) -> usize {
    let layout = Layout::random(rules, &mut Seed(number).rng());
    practise(player, &layout, Seed(number)).expect("built-in players make no faults").shots.len()
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("game");
    group.sampling_mode(SamplingMode::Flat);
    for (name, set) in RuleSet::ALL.iter().map(|&set| ("hard", set)).chain([("normal", RuleSet::Classic)]) {
        let (mut player, mut numbers) = (built_in(name), 0..);
        group.bench_function(format!("{name} on {set}"), |bencher| {
            bencher.iter(|| numbers.next().map(|number| clear_a_layout(player.as_mut(), set.into(), number)));
        });
    }
}

/// Five hits that no ship can share have the most explanations.
fn hardest_hint(criterion: &mut Criterion) {
    let size = "26x26".parse().ok();
    let position = Position::parse(RuleSet::Salvo, size, "hit F6 U6 M13 F21 U21").expect("it is well written");
    criterion.bench_function("hint for five scattered hits on 26x26", |bencher| bencher.iter(|| position.hint()));
}

struct Timed {
    player: Box<dyn Player<Subs>>,
    slowest: Duration,
}

impl Player<Subs> for Timed {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.player.begin(seat, seed)
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        let began = Instant::now();
        let action = self.player.act(view);
        self.slowest = self.slowest.max(began.elapsed());
        action
    }

    fn end(&mut self, view: &View, outcome: &Outcome) {
        self.player.end(view, outcome);
    }
}

/// A person waits for the slowest answer, which a mean would hide.
fn slowest_answers() {
    let grids = [("classic", 100), ("salvo", 100), ("sea-battle", 100), ("sea-battle:7x7", 20)];
    for (terms, games) in grids.into_iter().chain([("classic:26x26", 5), ("salvo:26x26", 5), ("sea-battle:26x26", 5)]) {
        let mut hard = Timed { player: built_in("hard"), slowest: Duration::ZERO };
        for number in 0..games {
            clear_a_layout(&mut hard, terms.parse().expect("the fleet fits"), number);
        }
        println!("slowest answer of hard in {games} games on {terms}: {:.1?}", hard.slowest);
    }
}

fn main() {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = brief.measurement_time(Duration::from_secs(2)).configure_from_args();
    games(&mut criterion);
    hardest_hint(&mut criterion);
    slowest_answers();
}
