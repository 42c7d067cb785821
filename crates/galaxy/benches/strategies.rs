//! What switching off each of `admiral`'s strategies costs. The figures are the same on every machine.

use wardroom_core::{Seed, Stop};
use wardroom_galaxy::{Computer, Fleet, Matchup, Odds, Strategy};

const BATTLES: u64 = 1500;

/// Each battle is between two copies of another random fleet.
fn mirror_battles(left: &Computer, right: &Computer) -> Odds {
    let mut odds = Odds::default();
    for seed in (0..BATTLES).map(Seed) {
        let fleet = Fleet::random(seed);
        let matchup = Matchup::new([fleet.clone().into(), fleet.into()], [left.clone(), right.clone()], seed);
        odds.add(matchup.fight(0..1, &Stop::default()).expect("no host is needed"));
    }
    odds
}

fn main() {
    println!(
        "| Switched off | Wins against `random` | Points kept | Share against the whole `admiral` |\n|---|---|---|---|"
    );
    for dropped in std::iter::once(&[][..]).chain(Strategy::ALL.chunks(1)) {
        let computer = Computer::admiral_without(dropped);
        let [easy, hard] = [Computer::random(), Computer::admiral()].map(|rival| mirror_battles(&computer, &rival));
        let name = dropped.first().map_or("nothing".to_owned(), |strategy| format!("`{strategy:?}`"));
        let wins = 100.0 * easy.wins[0] as f64 / BATTLES as f64;
        println!("| {name} | {wins:.1}% | {:.1} | {:.0}% |", easy.mean_costs()[0], 100.0 * hard.left_share());
    }
}
