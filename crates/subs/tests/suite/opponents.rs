use wardroom_core::{Audience, Game, Seed};
use wardroom_subs::{Action, Answer, Cell, Layout, RuleSet, Rules, Subs, practise};

use crate::support::*;

fn shots(player: &str, layout: &Layout, seed: u64) -> Vec<Cell> {
    practise(built_in(player).as_mut(), layout, Seed(seed)).unwrap().shots
}

#[test]
fn hard_fires_the_same_shots_at_two_layouts_until_an_answer_differs() {
    for &set in RuleSet::ALL {
        let (rules, mut rng, mut shared) = (Rules::from(set), Seed(3).rng(), 0);
        for seed in 0..6 {
            let [one, other] = [(); 2].map(|()| {
                let layout = Layout::random(rules, &mut rng);
                let (shots, mut duel) = (shots("hard", &layout, seed), Duel::between(rules, [&layout, &layout]));
                for &shot in &shots {
                    while duel.firing() == SECOND {
                        duel.fire("A1");
                    }
                    duel.act(FIRST, Action::Fire(shot)).unwrap();
                }
                duel.view(FIRST).enemy.shots
            });
            let alike = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
            assert_eq!(one[alike].cell, other[alike].cell, "{set}: the shots parted before the answers did");
            shared += alike;
        }
        // Two sonar boards may well answer the very first shot differently.
        assert!(shared > 0 || set == RuleSet::Sonar, "{set}: too few shots were compared");
    }
}

#[test]
fn each_level_beats_the_one_below_with_longer_ships() {
    for terms in ["classic", "salvo", "sea-battle"] {
        for (upper, lower, games) in [("hard", "normal", 30), ("normal", "easy", 20)] {
            let won = share(rules(terms), built_in(upper).as_mut(), built_in(lower).as_mut(), games);
            assert!(won > 0.55, "{terms}: {upper} beat {lower} only {won}");
        }
    }
}

#[test]
fn only_easy_ever_wastes_a_shot() {
    for terms in
        ["domination", "sonar", "classic:7x7", "salvo:7x7", "sea-battle:9x9", "classic:17x1", "sea-battle:26x2"]
    {
        for name in ["easy", "normal", "hard", "sweep", "random"] {
            let played = game(rules(terms), [built_in(name).as_mut(), built_in("sweep").as_mut()], 0);
            let shots = Subs::view(&played.state, FIRST).enemy.shots;
            assert!(name == "easy" || shots.iter().all(|shot| shot.answer != Answer::Wasted), "{name} on {terms}");
            assert!(Subs::frame(&played.state, &[], Audience::Spectator).winner.is_some());
        }
    }
}

#[test]
fn easy_forgets_its_misses_but_not_its_hits() {
    let shots = shots("easy", &Layout::parse(rules("domination"), DOMINATION).unwrap(), 1);
    let times = |cell: &Cell| shots.iter().filter(|&shot| shot == cell).count();
    assert!(shots.iter().any(|shot| times(shot) > 1));
    assert!(["A1", "B1", "C1", "D1", "E1"].iter().all(|name| times(&cell(name)) <= 1));
}

#[test]
fn normal_extends_a_line_of_hits_and_leaves_a_wreck_alone() {
    let choices = |fired: &str| {
        let mut duel = Duel::deployed(rules("classic:6x6"), CLASSIC);
        duel.fire(fired);
        let mut normal = built_in("normal");
        let mut chosen: Vec<_> = (0..200).map(|_| format!("{:?}", normal.act(&duel.view(FIRST)).unwrap())).collect();
        chosen.sort();
        chosen.dedup();
        chosen
    };
    assert_eq!(choices("A1 F6"), ["Fire(A2)", "Fire(B1)"]);
    assert_eq!(choices("B1 F6 C1 F6"), ["Fire(A1)", "Fire(D1)"]);
    assert!(choices("A5 F6 B5 F6").len() > 30);
}

#[test]
fn sweep_fires_in_reading_order() {
    let layout = Layout::parse(rules("domination:3x2"), "AB. CDE").unwrap();
    assert_eq!(shots("sweep", &layout, 0), ["A1", "B1", "C1", "A2", "B2", "C2"].map(cell));
}

#[test]
fn player_learns_nothing_from_sharing_a_seed_with_the_layout() {
    let total: usize = (0..200)
        .map(|seed| shots("random", &Layout::random(rules("domination"), &mut Seed(seed).rng()), seed).len())
        .sum();
    assert!((total as f64 / 200.0 - 5.0 * 41.0 / 6.0).abs() < 1.2);
}

#[test]
fn hard_plays_the_largest_grid() {
    let layout = Layout::random(rules("classic:26x26"), &mut Seed(1).rng());
    assert!(shots("hard", &layout, 1).len() < 26 * 26 / 2 + 17);
}
