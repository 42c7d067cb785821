use serde_json::{Value, json};
use wardroom_core::{Failure, Game, Outcome, Playable, Player, Rng, Seat, Seed};
use wardroom_subs::{Action, Cell, Layout, Rules, Subs, View, practise};

use crate::support::*;

/// Fires in a fixed order, and hides at random or always in one way.
struct Creature {
    order: Vec<Cell>,
    haunt: Option<Layout>,
}

impl Creature {
    fn searching<K: Ord>(key: impl Fn(isize, isize) -> K) -> Creature {
        let mut order: Vec<_> = rules("domination").cells().collect();
        order.sort_by_key(|cell| key(cell.column() as isize, cell.row() as isize));
        Creature { order, haunt: None }
    }
}

impl Player<Subs> for Creature {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        Ok(match &self.haunt {
            _ if view.to_place.is_empty() => Action::Fire(self.order[view.enemy.shots.len()]),
            Some(layout) => Action::Deploy(layout.placements().to_vec()),
            None => Action::PlaceAtRandom,
        })
    }
}

/// Knows the method: it keeps its own copy of what `hard` knows, fires first where that copy likes to hide, and hides
/// where that copy fires last.
struct Farmer {
    habits: Option<Value>,
    creature: Creature,
    rng: Rng,
}

impl Farmer {
    fn plan(&mut self) {
        let rules = rules("domination");
        let (mut hidden, mut lateness, mut copy) = ([0; 40], [0; 40], built_in("hard"));
        let index = |cell: Cell| cell.row() * 8 + cell.column();
        for _ in 0..20 {
            copy.brief(self.habits.as_ref().unwrap_or(&Value::Null));
            copy.begin(SECOND, Seed(self.rng.bits())).unwrap();
            let Ok(Action::Deploy(fleet)) = copy.act(&Duel::placing(rules).view(SECOND)) else {
                panic!("it did not deploy")
            };
            fleet.iter().for_each(|ship| hidden[index(ship.cell)] += 1);
            let shots =
                practise(copy.as_mut(), &Layout::random(rules, &mut self.rng), Seed(self.rng.bits())).unwrap().shots;
            shots.iter().enumerate().for_each(|(number, &cell)| lateness[index(cell)] += number as isize - 40);
        }
        let mut cells: Vec<_> = rules.cells().collect();
        cells.sort_by_key(|&cell| -lateness[index(cell)]);
        let mut line = ['.'; 40];
        cells.iter().zip('A'..='E').for_each(|(&cell, ship)| line[index(cell)] = ship);
        cells.sort_by_key(|&cell| -hidden[index(cell)]);
        self.creature = Creature { order: cells, haunt: Layout::parse(rules, &String::from_iter(line)).ok() };
    }
}

/// A game of `hard`, freshly started and briefed, against a person, whose habits it then adds to.
fn sitting(rules: Rules, person: &mut dyn Player<Subs>, habits: &mut Option<Value>, number: u64) -> Outcome {
    let mut hard = built_in("hard");
    habits.iter().for_each(|known| hard.brief(known));
    let played = game(rules, [person, hard.as_mut()], number);
    *habits = Subs::habits(habits.as_ref(), &played.state, FIRST);
    played.outcome
}

#[test]
fn hard_beats_a_sweep_by_rows_or_columns_in_a_first_game_though_it_fires_second() {
    for mut sweep in
        [Creature::searching(|column, row| (row, column)), Creature::searching(|column, row| (column, row))]
    {
        let won =
            (0..500).filter(|&number| sitting(rules("domination"), &mut sweep, &mut None, number).winners == [SECOND]);
        let won = won.count();
        assert!(won >= 350, "{won} of 500");
    }
}

#[test]
fn hard_learns_any_pattern_of_search_within_a_series() {
    let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let patterns = corners.into_iter().flat_map(|(right, down)| {
        [
            Creature::searching(|column, row| (row * down, column * right)),
            Creature::searching(|column, row| (column * right, row * down)),
            Creature::searching(|column, row| ((column + row) % 2, row * down, column * right)),
            Creature::searching(|column, row| (column * 17 * right + row * 29 * down).rem_euclid(41)),
        ]
    });
    for mut creature in patterns {
        let won = share(rules("domination"), built_in("hard").as_mut(), &mut creature, 100);
        assert!(won >= 0.8, "{won} against {:?}", creature.order);
    }
}

#[test]
fn hard_wins_half_against_random() {
    let won = share(rules("domination"), built_in("hard").as_mut(), built_in("random").as_mut(), 1500);
    assert!((won - 0.5).abs() < 0.04, "{won}");
}

#[test]
fn stored_habits_teach_hard_where_a_person_hides() {
    let haunt = Layout::parse(rules("domination"), "........ ..A..B.. ...C.... .D....E. ........").ok();
    let (mut person, mut habits) = (Creature { haunt, ..Creature::searching(|column, row| (row, column)) }, None);
    let turns: Vec<_> =
        (0..10).map(|number| sitting(rules("domination"), &mut person, &mut habits, number).turns[0]).collect();
    assert!(turns[3..].iter().sum::<u32>() < 7 * 8, "{turns:?}");
}

#[test]
fn hard_learns_where_long_ships_hide_too() {
    let layout = Layout::random(rules("classic"), &mut Seed(5).rng());
    let mut hard = built_in("hard");
    let shots: Vec<_> = (0..8).map(|seed| practise(hard.as_mut(), &layout, Seed(seed)).unwrap().shots.len()).collect();
    assert!(shots[7] < 24, "{shots:?}");
}

#[test]
fn player_who_knows_the_method_cannot_farm_hard() {
    let mut farmer = Farmer { habits: None, creature: Creature::searching(|_, _| ()), rng: Seed(1).rng() };
    let mut won = 0;
    for number in 0..300 {
        farmer.plan();
        won += usize::from(
            sitting(rules("domination"), &mut farmer.creature, &mut farmer.habits, number).winners == [FIRST],
        );
    }
    // Firing first is worth 161 of 300 by itself.
    assert!(won < 185, "{won} of 300");
}

#[test]
fn habits_stay_small_however_many_grids_are_played() {
    let mut habits = None;
    for width in 5..20 {
        sitting(rules(&format!("domination:{width}x1")), built_in("random").as_mut(), &mut habits, 0);
    }
    assert_eq!(habits.unwrap()["profiles"].as_array().unwrap().len(), 8);
}

#[test]
fn damaged_habits_count_as_none() {
    let play = |habits: &mut Option<Value>| sitting(rules("domination"), built_in("sweep").as_mut(), habits, 0);
    let mut sound = None;
    let first = play(&mut sound);
    let damage = [
        ("", json!("text")),
        ("/version", json!(2)),
        ("/profiles/0/haunts", json!([0.5])),
        ("/profiles/0/lateness/3", json!(1e300)),
        ("/profiles/0/hiding_known", json!(1)),
        ("/profiles/0/credit", json!([0, 0, 0])),
        ("/profiles/0/rules/width", json!(0)),
    ];
    for (place, wrong) in damage {
        let mut habits = sound.clone();
        *habits.as_mut().unwrap().pointer_mut(place).unwrap() = wrong;
        assert_eq!((play(&mut habits), &habits), (first.clone(), &sound), "{place}");
    }
}

#[test]
fn game_given_up_while_placing_teaches_nothing() {
    let mut duel = Duel::placing(rules("classic"));
    duel.act(FIRST, Action::Resign).unwrap();
    assert!(Subs::outcome(duel.0.state()).is_some());
    assert_eq!(Subs::habits(None, duel.0.state(), FIRST).unwrap()["profiles"], json!([]));
}
