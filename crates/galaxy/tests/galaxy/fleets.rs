use proptest::prelude::*;
use wardroom_core::Seed;
use wardroom_galaxy::{BUNDLED, Class, Draft, Edit, Fleet, Mix, Module, Parts};

use crate::support::{any_fleet, bundled, file, fleet, load, seeded};

#[test]
fn the_reports_are_the_courses() {
    let expected = "\
T | Modules |    H |    A |    S |   PD |   E | DPS |
==|=========|======|======|======|======|=====|=====|
B | RRLLSSA | 1000 | 1500 | 2000 |   0% | 10% |  18 |
D |     LRP |  300 |  300 |  300 |  33% | 40% |  12 |

Fleet student
=========================================================
Ships: 2/2, Command Points: 10/10
Hull: 1300/1300, Armor: 1800/1800, Shields: 2300/2300";
    assert_eq!(fleet("B RRLLSSA/D LRP").force().report(), expected);
}

#[test]
fn dps_rounds_ties_to_even_and_is_not_the_damage_of_a_round() {
    let force = fleet("B RRLL/B RRRL/C SA").force();
    let figures: Vec<_> = force.fleet.ships.iter().map(|ship| (ship.dps, ship.damage_per_round.points())).collect();
    assert_eq!(figures, [(18, 66), (17, 63), (0, 0)]);
    assert_eq!(fleet("B LT").force().fleet.ships[0].dps, 14);
}

#[test]
fn every_way_of_typing_gives_the_same_fleet() {
    for text in [
        "\u{feff}B RRLLSSA\r\nF T\r\n",
        "# mine\n\nb rrllssa  # big\n\n f t ",
        "B\tRRLLSSA\rF,T,,\r,,,\r",
        "Battleship R R L L, S S A\nfighter\u{a0}T",
        "BATTLESHIP RRLLSSA\nFrigate T",
    ] {
        let loaded = load(text).unwrap();
        assert_eq!((loaded.value, loaded.notices.len()), (fleet("B RRLLSSA/F T"), 0), "{text:?}");
    }
}

#[test]
fn a_plain_title_is_skipped_with_a_notice() {
    for title in
        ["Starfleet", "starfleet", "Fleet", "FLEET", "My fleet", "Fleet 2", "Death Star", "class,modules", "艦隊"]
    {
        let loaded = load(&format!("# first\n{title}\nF T")).unwrap();
        assert_eq!(loaded.value, fleet("F T"), "{title}");
        assert!(loaded.notices[0].starts_with("student.txt, line 2: "), "{:?}", loaded.notices);
    }
}

#[test]
fn a_first_line_that_may_be_a_ship_is_never_skipped() {
    for line in [
        "BRRLL",
        "brrll",
        "FRR",
        "BRRLQ",
        "BRR LL",
        "CruiserRLT",
        "X R",
        "X Q",
        "RRLL",
        "Carrier RRL",
        "3 F R",
        "B;RRL",
    ] {
        assert_eq!(load(&format!("{line}\nF T")).map(|loaded| loaded.notices).unwrap_err().line, Some(1), "{line}");
    }
    assert!(load("F T\nStarfleet").is_err());
}

#[test]
fn each_mistake_names_its_file_line_cause_and_mend() {
    for (text, line, words) in [
        ("F R\nX R", Some(2), "invalid class \"X\""),
        ("F R\n\nD RQ", Some(3), "invalid module 'Q'"),
        ("F RR", Some(1), "1 weapon slot"),
        ("F RS", Some(1), "0 defense slots"),
        ("B RRRREEA", Some(1), "invalid module E"),
        ("F R\nBRRLL", Some(2), "put a space after the class: B RRLL"),
        (&"F R\n".repeat(101), None, "101 command points, and the limit is 100"),
        ("# nothing", None, "no ships"),
    ] {
        let mistake = load(text).unwrap_err();
        assert_eq!((mistake.file.as_deref(), mistake.line, mistake.mend.is_some()), (Some("student.txt"), line, true));
        assert!(mistake.to_string().contains(words), "{mistake}");
    }
}

#[test]
fn a_random_fleet_costs_exactly_100_and_has_no_empty_slot() {
    let mut classes = [0; 4];
    for fleet in (0..200).map(|seed| Fleet::random(Seed(seed))) {
        assert_eq!(fleet.cost(), 100);
        assert!(fleet.force().fleet.ships.iter().all(|ship| ship.free_weapon_slots + ship.free_defense_slots == 0));
        fleet.ships()[..10].iter().for_each(|ship| classes[ship.class() as usize] += 1);
    }
    assert!(classes.iter().zip([800, 600, 400, 200]).all(|(&count, due)| i32::abs(count - due) < 80), "{classes:?}");
}

#[test]
fn every_bundled_fleet_spends_all_its_points() {
    for entry in BUNDLED {
        let mix = bundled(entry.name);
        assert_eq!((mix.shares().len() > 1, entry.fleet().is_none()), (entry.is_mix, entry.is_mix));
        assert!(mix.shares().iter().all(|share| share.fleet.cost() == 100), "{}", entry.name);
    }
}

#[test]
fn a_fleet_that_is_hardly_ever_drawn_is_still_read_back() {
    let mix = Mix::load(&file("two.mix", "[rare] 0.001\nF R\n[usual] 1000000\nF L")).unwrap().value;
    assert_eq!(Mix::load(&file("two.mix", &mix.to_string())).unwrap().value.shares()[0].fleet.name(), "rare");
}

#[test]
fn a_mix_reads_back_and_draws_by_weight() {
    let mix = Mix::load(&file("two.mix", "[a] 3\nF R\n# then\n[b] 1\nF L\nF T")).unwrap().value;
    assert_eq!(Mix::load(&file("two.mix", &mix.to_string())).unwrap().value, mix);
    let drawn = (0..1000).filter(|&seed| mix.draw(Seed(seed)).name() == "a").count();
    assert!((700..800).contains(&drawn), "{drawn}");
    for (text, line) in [
        ("F R", Some(1)),
        ("[a] 0\nF R", Some(1)),
        ("[a] NaN\nF R", Some(1)),
        ("[a] 1\nF R\n[b] 1", Some(3)),
        ("", None),
    ] {
        assert_eq!(Mix::load(&file("bad.mix", text)).unwrap_err().line, line, "{text}");
    }
}

#[test]
fn a_draft_takes_legal_edits_and_is_unchanged_by_others() {
    let laser = Module::lettered('L').unwrap();
    let mut draft = Draft::new("mine");
    assert!(draft.fleet().is_err());
    for edit in [
        Edit::AddShip { class: Class::Destroyer },
        Edit::FitModule { ship: 0, module: Parts::all().defenses[3].module },
        Edit::FitModule { ship: 0, module: laser },
        Edit::FitModule { ship: 0, module: laser },
        Edit::CopyShip { ship: 0 },
        Edit::RemoveModule { ship: 1, place: 0 },
    ] {
        draft.edit(edit).unwrap();
    }
    for edit in [
        Edit::FitModule { ship: 0, module: laser },
        Edit::RemoveModule { ship: 1, place: 2 },
        Edit::RemoveShip { ship: 2 },
        Edit::CopyShip { ship: usize::MAX },
    ] {
        assert!(draft.edit(edit).is_err());
    }
    assert_eq!((draft.sheet().text.as_str(), draft.sheet().cost), ("D PLL\nD LL\n", 4));
    assert!(Draft::from(Fleet::random(Seed(1))).edit(Edit::AddShip { class: Class::Fighter }).is_err());
}

#[test]
fn json_cannot_make_an_illegal_fleet() {
    for ships in [vec!["F RR"], vec![""], vec!["B"; 13]] {
        let json = serde_json::json!({"name": "x", "ships": ships});
        assert!(
            serde_json::from_value::<Fleet>(json.clone()).is_err() && serde_json::from_value::<Draft>(json).is_err()
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_fleet_reads_back_from_its_file_and_its_json(fleet in any_fleet()) {
        prop_assert_eq!(&load(&fleet.to_string()).unwrap().value, &fleet);
        prop_assert_eq!(serde_json::from_str::<Fleet>(&serde_json::to_string(&fleet).unwrap()).unwrap(), fleet);
    }

    #[test]
    fn any_text_is_a_legal_fleet_or_a_harmless_message(text in "([FDCBRLTSAEPfx #,\\[\\]1\r\n\x1bé李]|\\[a\\] 1\n){0,30}") {
        for path in ["any.txt", "any.mix"] {
            match Mix::load(&file(path, &text)) {
                Ok(mix) => prop_assert!(mix.value.shares().iter().all(|share| (1..=100).contains(&share.fleet.cost()))),
                Err(mistake) => prop_assert!(mistake.to_string().starts_with(path) && !mistake.to_string().contains('\x1b')),
            }
        }
    }
}

#[test]
fn random_and_each_fleet_of_a_bundled_mix_have_names() {
    assert_eq!(bundled("META-2").shares()[0].fleet, bundled("meta").shares()[1].fleet);
    assert_eq!(bundled("random-7").shares()[0].fleet, bundled("random").shares()[6].fleet);
    for (name, mend) in [("meta-0", "meta-1 to meta-"), ("swarm-1", "or swarm"), ("nobody-2", "meta, random")] {
        let mistake = Mix::load(&wardroom_core::Source::Named(name.into())).unwrap_err();
        assert!(mistake.mend.unwrap().contains(mend), "{name}");
    }
}
