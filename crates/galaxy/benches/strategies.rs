//! How strong each rank is, and what switching off each of `admiral`'s strategies costs. The figures are the same on
//! every machine.

use wardroom_core::{Playable, Seed, Stop};
use wardroom_galaxy::{Computer, Fleet, Galaxy, Matchup, Odds, Strategy, WHY_BATTLES};

const BATTLES: u64 = 1000;

/// Each battle is between two copies of another random fleet.
fn mirror_battles(left: &Computer, right: &Computer) -> Odds {
    let mut odds = Odds::default();
    for seed in (0..BATTLES).map(Seed) {
        let fleet = Fleet::random(seed);
        let matchup = Matchup::new([fleet.clone().into(), fleet.into()], [left.clone(), right.clone()], seed);
        odds.add(matchup.fight(WHY_BATTLES..WHY_BATTLES + 1, &Stop::default()).expect("no host is needed"));
    }
    odds
}

fn percent_won(odds: &Odds) -> f64 {
    100.0 * odds.wins[0] as f64 / odds.battles as f64
}

fn ladder() {
    println!("| Rank | Wins against the rank below | Points kept against `random` |\n|---|---|---|");
    let ranks: Vec<_> = Galaxy::ladder().iter().filter_map(|rank| Computer::built_in(rank.player).ok()).collect();
    for (below, rank) in ranks.iter().zip(&ranks[1..]) {
        let (wins, kept) = (percent_won(&mirror_battles(rank, below)), mirror_battles(rank, &ranks[0]).mean_costs()[0]);
        println!("| `{}` | {wins:.0}% | {kept:.0} |", rank.name());
    }
}

fn strategies() {
    println!(
        "| Switched off | Wins against `random` | Points kept | Share against the whole `admiral` |\n|---|---|---|---|"
    );
    for dropped in std::iter::once(&[][..]).chain(Strategy::ALL.chunks(1)) {
        let computer = Computer::admiral_without(dropped);
        let [easy, hard] = [Computer::random(), Computer::admiral()].map(|rival| mirror_battles(&computer, &rival));
        let name = dropped.first().map_or("nothing".to_owned(), |strategy| format!("`{strategy:?}`"));
        let (wins, kept, share) = (percent_won(&easy), easy.mean_costs()[0], 100.0 * hard.left_share());
        println!("| {name} | {wins:.1}% | {kept:.1} | {share:.0}% |");
    }
}

fn main() {
    ladder();
    println!();
    strategies();
}
