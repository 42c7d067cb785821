use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wardroom_core::{BadInput, Seed, Source, Stop};
use wardroom_galaxy::{Class, Computer, Fleet, Loaded, Matchup, Mix, Module, Odds, Rules, Ship, WHY_BATTLES};

pub(crate) fn file(path: &str, text: &str) -> Source {
    Source::File { path: path.into(), text: text.into() }
}

pub(crate) fn load(text: &str) -> Result<Loaded<Fleet>, BadInput> {
    Fleet::load(&file("student.txt", text))
}

/// A fleet with a slash between its ships.
pub(crate) fn fleet(ships: &str) -> Fleet {
    load(&ships.replace('/', "\n")).unwrap().value
}

pub(crate) fn bundled(name: &str) -> Mix {
    Mix::load(&Source::Named(name.into())).unwrap().value
}

/// Battles from past those that are explained, so that they take the fastest path.
pub(crate) fn odds(sides: [Mix; 2], computers: [Computer; 2], battles: u64) -> Odds {
    Matchup::new(sides, computers, Seed(1)).fight(WHY_BATTLES..WHY_BATTLES + battles, &Stop::default()).unwrap()
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn rules(text: &str) -> Rules {
    Rules::load(&file("rules.toml", text)).unwrap()
}

/// A fleet under these rules, with a slash between its ships.
pub(crate) fn fleet_under(ships: &str, rules: &Rules) -> Fleet {
    Fleet::load_under(&file("student.txt", &ships.replace('/', "\n")), rules).unwrap().value
}

/// Rules whose numbers are mostly playable, and now and then at their limits.
pub(crate) fn any_rules() -> impl Strategy<Value = Rules> {
    let number =
        |usual: RangeInclusive<u32>, least: u32, most: u32| prop_oneof![14 => usual, 1 => Just(least), 1 => Just(most)];
    let class = [
        number(1..=9, 1, 30),
        number(1..=4, 0, 8),
        number(0..=4, 0, 8),
        number(20..=400, 1, 100_000),
        number(0..=60, 0, 100),
        number(60..=200, 10, 1000),
        number(60..=100, 1, 100),
    ];
    let percent = || number(20..=150, 0, 1000);
    let weapon = [number(30..=300, 1, 10_000), number(1..=9, 1, 1000), percent(), percent(), percent()];
    let numbers = (number(30..=300, 30, 1000), [(); 4].map(|()| class.clone()), [(); 3].map(|()| weapon.clone()));
    numbers.prop_map(|(budget, classes, mut weapons)| {
        weapons[2][2] = 0;
        let mut text = format!("budget = {budget}\n");
        let keys = ["cost", "weapon_slots", "defense_slots", "base", "evasion", "damage", "accuracy"];
        for (name, numbers) in ["fighter", "destroyer", "cruiser", "battleship"].iter().zip(classes) {
            text.extend(keys.iter().zip(numbers).map(|(key, number)| format!("classes.{name}.{key} = {number}\n")));
        }
        let keys = ["damage", "cooldown", "shields", "armor", "hull"];
        for (name, numbers) in ["railgun", "laser", "torpedo"].iter().zip(weapons) {
            text.extend(keys.iter().zip(numbers).map(|(key, number)| format!("weapons.{name}.{key} = {number}\n")));
        }
        rules(&text)
    })
}

pub(crate) fn any_fleet() -> impl Strategy<Value = Fleet> {
    any_fleet_under(Rules::default())
}

/// Fleets of every size, with empty slots and unarmed ships among them.
pub(crate) fn any_fleet_under(rules: Rules) -> impl Strategy<Value = Fleet> {
    let copies = prop_oneof![4 => 1..3_usize, 1 => 1..256_usize];
    prop::collection::vec((0..4_usize, "[RLTRLTSAEPPP]{0,14}", copies), 1..8).prop_map(move |groups| {
        let mut ships = Vec::new();
        for (class, letters, copies) in groups {
            let fit = |ship: Ship, module| ship.with_under(module, &rules).unwrap_or(ship);
            let ship = letters.chars().filter_map(Module::lettered).fold(Ship::bare(Class::ALL[class]), fit);
            ships.extend(vec![ship; copies]);
        }
        let lengths: Vec<_> = (1..=ships.len()).collect();
        let most = lengths.partition_point(|&length| Fleet::new_under("", ships[..length].to_vec(), &rules).is_ok());
        Fleet::new_under("student", ships[..most].to_vec(), &rules).unwrap()
    })
}
