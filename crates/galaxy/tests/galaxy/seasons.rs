//! Rules other than the standard ones.

use proptest::prelude::*;
use wardroom_core::{Dice, Game, Nodes, Playable, Replay, Seat, Seed, Source, conformance};
use wardroom_galaxy::{
    BUNDLED, Bout, Class, Computer, Designer, Draft, Edit, Fleet, Galaxy, Matchup, Mix, Orders, Rules, SeasonSearch,
    Setup, ShipId, Weapon,
};

use crate::support::{any_rules, file, fleet_under, odds, rules, seeded};

#[test]
fn whatever_a_file_leaves_out_is_standard() {
    let read = rules("\u{feff}budget = 500\r[Classes.Cruiser]\r  base = 1_000 # more\r");
    assert_eq!((read.budget(), read.class(Class::Cruiser).base, read.class(Class::Cruiser).cost), (500, 1000, 4));
    assert_eq!(read.weapon(Weapon::Laser), Rules::standard().weapon(Weapon::Laser));
    assert!(rules("").is_standard() && rules(&Rules::standard().to_string()).is_standard());
}

#[test]
fn a_mistake_in_a_rules_file_is_refused_with_its_line_and_cause() {
    for (text, line, words) in [
        ("\n[weapons.laser]\ncooldown = 0", 3, "cooldown must be a whole number from 1 to 1000"),
        ("[weapons.lazer]\ndamage = 5", 1, "unknown key \"lazer\""),
        ("[classes.cruiser]\nbudget = 5", 2, "unknown key \"budget\""),
        ("[classes.cruiser]\ndamage = 1.2", 2, "percent"),
        ("[classes.cruiser]\nevasion = 20%", 2, "not TOML"),
        ("[classes.fighter]\nbase = 99999999999999999999999", 2, "base"),
        ("[classes.fighter]\nbase = -1", 2, "base"),
        ("[classes.fighter]\ncost = 2\nCost = 3", 3, "twice"),
        ("[weapons.torpedo]\nshields = 50", 2, "passes through shields"),
        ("classes = 3", 1, "must be a table"),
        ("classes.fighter.cost = 2\nbudget = 1", 2, "no fleet is legal"),
    ] {
        let mistake = Rules::load(&file("rules.toml", text)).unwrap_err();
        assert!(mistake.line == Some(line) && mistake.cause.contains(words), "{text:?}: {mistake}");
    }
    assert!(serde_json::from_str::<Rules>(r#"{"budget": 0, "classes": {}, "weapons": {}}"#).is_err());
}

#[test]
fn evasion_stops_at_90_percent_and_point_defense_at_three() {
    let rules = rules("[classes.destroyer]\nevasion = 53\ndefense_slots = 5");
    let ship = &fleet_under("D EPPPP", &rules).force().fleet.ships[0].clone();
    assert_eq!((ship.evasion.fraction(), ship.point_defense.fraction()), (0.9, 1.0));
}

#[test]
fn a_hits_damage_is_rounded_down_to_a_tenth_once() {
    let rules = rules("classes.fighter.damage = 66\nweapons.railgun = { damage = 6, shields = 190 }");
    let mut state = Galaxy::start(&Setup::new(fleet_under("F R", &rules), fleet_under("F", &rules)));
    let orders = [(Seat(0), Orders::new(vec![Some(ShipId(0))])), (Seat(1), Orders::default())];
    // 6 x 0.66 x 1.9 is 7.524. Rounding 3.96 first would give 7.4.
    assert_eq!(Galaxy::apply(&mut state, &orders, &mut Dice::recorded(vec![1])).unwrap()[0].damage.0, 75);
}

#[test]
fn each_weapon_fires_in_the_rounds_that_its_own_cooldown_divides() {
    let rules = rules("weapons.railgun.cooldown = 3\nweapons.laser.cooldown = 2\nweapons.torpedo.cooldown = 5");
    let mut state = Galaxy::start(&Setup::new(fleet_under("C RLT", &rules), fleet_under("F", &rules)));
    for expected in [&[0, 1, 2][..], &[], &[1], &[0], &[1], &[2], &[0, 1]] {
        let view = Galaxy::view(&state, Seat(0));
        assert_eq!(view.ready.iter().map(|weapon| weapon.0).collect::<Vec<_>>(), expected);
        assert_eq!(view.setup.rules, rules);
        let orders = [(Seat(0), Orders::new(vec![None; expected.len()])), (Seat(1), Orders::default())];
        Galaxy::apply(&mut state, &orders, &mut Dice::new(Seed(0))).unwrap();
    }
}

#[test]
fn a_fleet_has_at_most_255_ships_and_255_weapons() {
    let rules = rules("budget = 1000");
    let load = |ship: &str, count| Fleet::load_under(&file("big.txt", &ship.repeat(count)), &rules);
    assert_eq!(load("F R\n", 255).unwrap().value.force().statistics().ships, 255);
    assert!(load("F\n", 256).unwrap_err().cause.contains("256 ships"));
    assert!(load("D RR\n", 128).unwrap_err().cause.contains("256 weapons"));
    let mut draft = Draft::from(load("F R\n", 255).unwrap().value);
    assert!(draft.edit(Edit::CopyShip { ship: 0 }).is_err() && draft.ships().len() == 255);
}

#[test]
fn a_ship_of_other_rules_is_not_legal_under_the_standard_ones() {
    let wide = fleet_under("F RR", &rules("classes.fighter.weapon_slots = 2"));
    assert!(Fleet::new("", wide.ships().to_vec()).is_err());
    assert!(serde_json::from_value::<Fleet>(serde_json::to_value(wide).unwrap()).is_err());
}

#[test]
fn only_a_replay_with_other_rules_needs_version_2() {
    for (text, version) in [("", 1), ("classes.fighter.weapon_slots = 2", 2)] {
        let fleet = fleet_under("F T", &rules(text));
        let matchup = Matchup::new([fleet.clone().into(), fleet.into()], [(); 2].map(|()| Computer::random()), Seed(1));
        let json = matchup.record(0).unwrap().replay.to_json();
        assert!(json.starts_with(&format!("{{\"wardroom_replay\":{version},")), "{json}");
        assert_eq!(json.contains("\"rules\""), version == 2);
        assert_eq!(Replay::<Galaxy>::from_json(&json).unwrap().setup.rules(), &rules(text));
    }
}

#[test]
fn the_game_conforms_under_other_rules() {
    let rules = rules("budget = 30\nclasses.fighter = { weapon_slots = 3, base = 55 }\nweapons.railgun.cooldown = 2");
    let [left, right] = [1, 2].map(|seed| Fleet::random_under(Seed(seed), &rules));
    conformance::check::<Galaxy>(&[Setup::new(left, right)], &[], 1);
}

#[test]
fn a_bundled_fleet_is_refitted_to_the_rules() {
    let rules = rules("budget = 60\nclasses.destroyer = { cost = 3, weapon_slots = 3, defense_slots = 2 }");
    let loaded = Fleet::load_under(&Source::Named("phantoms".into()), &rules).unwrap();
    assert_eq!((loaded.value.summary().as_str(), loaded.notices.len()), ("20 D RRLAE", 1));
}

#[test]
fn admiral_and_the_designer_follow_the_rules_in_force() {
    // Railguns and lasers change places, and Fighters cannot be destroyed in time.
    let swapped = "[weapons.railgun]\nshields = 20\narmor = 150\n[weapons.laser]\nshields = 150\narmor = 20\n";
    let fleet = Fleet::random_under(Seed(1), &rules(swapped));
    let odds = odds([fleet.clone().into(), fleet.into()], [Computer::admiral(), Computer::random()], 4);
    assert!(odds.mean_costs()[0] > 85.0, "{odds:?}");

    let rules = rules("budget = 12\nclasses.fighter.base = 3000");
    let designer = Designer::new(fleet_under("D RLP/D RLP/C TTTPP/C TTTPP", &rules).into(), Seed(1));
    let counter = designer.run(&Nodes(3000), |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {}).unwrap();
    assert!(counter.fleet.summary().split(", ").all(|group| group.contains(" F ")), "{}", counter.fleet);
}

#[test]
fn a_season_moves_numbers_by_up_to_a_third_and_repeats_by_its_seed() {
    let origin = rules("budget = 16");
    let [one, again, other] = [1, 1, 2].map(|seed| {
        let search = SeasonSearch::new(origin.clone(), Seed(seed));
        search.run(&Nodes(4000), |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {}).unwrap()
    });
    assert!(one.rules == again.rules && one.rules != other.rules && one.rules != origin);
    assert_eq!(rules(&one.to_string()), one.rules);
    assert!((one.class_shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    for class in Class::ALL {
        assert!(3 * one.rules.class(class).base.abs_diff(origin.class(class).base) <= origin.class(class).base);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn any_rules_survive_their_file_and_their_json(any in any_rules()) {
        prop_assert_eq!(&rules(&any.to_string()), &any);
        prop_assert_eq!(serde_json::from_value::<Rules>(serde_json::to_value(&any).unwrap()).unwrap(), any);
    }

    #[test]
    fn every_fleet_that_comes_with_the_game_is_legal_under_any_rules(any in any_rules()) {
        let source = file("rules.toml", &any.to_string());
        let starter = file("student.txt", &Galaxy::starter(Some(&source)).unwrap()[1].1);
        prop_assert_eq!(Galaxy::review_fleet(Some(&source), &starter), None);
        let awkward = Galaxy::awkward_fleets(Some(&source)).into_iter().map(|(_, fleet)| fleet);
        let named = BUNDLED.iter().map(|bundled| Source::Named(bundled.name.into()));
        for fleet in awkward.chain(named).chain([starter]) {
            prop_assert!(Mix::load_under(&fleet, &any).is_ok(), "{fleet:?}");
        }
    }
}
