//! Battles a second on one thread, by each path, and the fast paths' ratios to the referee's.

use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use wardroom_core::{Seed, Stop};
use wardroom_galaxy::{Computer, Fleet, Matchup, WHY_BATTLES};

/// The mean time of a battle between two copies of one random fleet.
fn measure(criterion: &mut Criterion, name: &str, computer: &Computer) -> f64 {
    let fleet = Fleet::random(Seed(1));
    let matchup = Matchup::new([fleet.clone().into(), fleet.into()], [computer.clone(), computer.clone()], Seed(1));
    let (mut fought, mut spent) = (0, Duration::ZERO);
    let mut group = criterion.benchmark_group("battles");
    group.throughput(Throughput::Elements(1)).bench_function(name, |bencher| {
        bencher.iter_custom(|battles| {
            let (first, began) = (WHY_BATTLES + fought, Instant::now());
            fought += matchup.fight(first..first + battles, &Stop::default()).expect("no host is needed").battles;
            let time = began.elapsed();
            spent += time;
            time
        });
    });
    spent.as_secs_f64() / fought as f64
}

fn main() {
    let (warm_up, measuring) = (Duration::from_millis(500), Duration::from_secs(2));
    let mut criterion =
        Criterion::default().warm_up_time(warm_up).measurement_time(measuring).sample_size(20).configure_from_args();
    for computer in [Computer::random(), Computer::admiral()] {
        let (name, inner) = (computer.name(), computer.clone());
        let fast = measure(&mut criterion, &format!("{name}, fast"), &computer);
        let plain =
            measure(&mut criterion, &format!("{name}, refereed"), &Computer::outside(name, move || inner.player()));
        println!(
            "{name}: {:.0} battles a second, {:.1} times the referee's {:.0}\n",
            1.0 / fast,
            plain / fast,
            1.0 / plain
        );
    }
}
