use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wardroom_core::{BadInput, Seed, Source, Stop};
use wardroom_galaxy::{Class, Computer, Fleet, Loaded, Matchup, Mix, Module, Odds, Ship, WHY_BATTLES};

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

/// Fleets of every size, with empty slots and unarmed ships among them.
pub(crate) fn any_fleet() -> impl Strategy<Value = Fleet> {
    let ship = (0..4_usize, "[RLTRLTSAEPPP]{0,10}").prop_map(|(class, letters)| {
        let modules = letters.chars().filter_map(Module::lettered);
        modules.fold(Ship::bare(Class::ALL[class]), |ship, module| ship.with(module).unwrap_or(ship))
    });
    let copies = prop_oneof![4 => 1..3_usize, 1 => 1..101_usize];
    prop::collection::vec((ship, copies), 1..8).prop_map(|groups| {
        let mut cost = 0;
        let ships = groups.into_iter().flat_map(|(ship, copies)| vec![ship; copies]).take_while(|ship| {
            cost += ship.class().cost();
            cost <= 100
        });
        Fleet::new("student", ships.collect()).unwrap()
    })
}
