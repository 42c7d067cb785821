use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use wardroom_core::{Budget, Nodes, Source};
use wardroom_inertia::{Bundled, Cell, MAX_PLAYERS, Map, Move, NoRoute, Verdict};

use crate::support::{AMPLE, map, seeded, text};

#[test]
fn every_way_of_typing_a_map_gives_the_same_one() {
    let clean = "2\n4\n\nP.GS\nWM.G\n";
    let typed = [
        clean.to_lowercase(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \n\t"),
        clean.replace("\n\n", "\n"),
        clean.replace("\n\n", "\n-1\n"),
        format!("\u{feff}\n\n{clean}\n\n"),
    ];
    for text in typed {
        assert_eq!(Map::parse(&text), Map::parse(clean), "{text:?}");
    }
}

#[test]
fn a_bad_map_names_its_line_and_cause() {
    let cases = [
        ("x\n3\n\nP.G", 1, "number of rows"),
        ("1\n999999999\n\nP.G", 2, "limit is 256"),
        ("1\n3\n0\nP.G", 3, "0 lives"),
        ("1\n3\nthree\nP.G", 3, "number of lives"),
        ("1\n3\n\nP.GS", 4, "too long"),
        ("2\n3\n\nP.G\n\n...", 5, "too short"),
        ("\n1\n3\n\nP?G", 5, "'?' in column 2"),
        ("1\n3\n\nP.G\n...", 5, "a row too many"),
        ("2\n3\n\nP.G", 4, "ends after 1 row"),
        ("2\n3\n\nP.W\n.WG", 5, "gem at row 2, column 3"),
    ];
    for (text, line, cause) in cases {
        let mistake = Map::parse(text).unwrap_err();
        assert!(mistake.line == Some(line) && mistake.cause.contains(cause) && mistake.mend.is_some(), "{mistake}");
    }
}

#[test]
fn a_bad_tatham_id_names_its_cause() {
    let cases = [
        ("2x1:Sgb", "needs 2"),
        ("2x1:sg", "0 starts"),
        ("2x1:Sx", "column 2"),
        ("9x9#42", "random seed"),
        ("999x999:S", "limit"),
        ("https://example.org/inertia.html#9x9%2342", "random seed"),
        ("https://example.org/inertia.html", "no board"),
    ];
    for (id, cause) in cases {
        let mistake = Map::load(&Source::Named(id.into())).unwrap_err();
        assert!(mistake.cause.contains(cause), "{mistake}");
    }
}

#[test]
fn a_tatham_link_or_an_encoded_id_is_the_same_board() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/inertia.html";
    for typed in [format!("{page}#3x1:Sbg"), format!(" {page}#3x1%3ASbg\n"), "3x1%3aSbg".to_owned()] {
        assert_eq!(Map::load(&Source::Named(typed)), Map::parse("3x1:Sbg"));
    }
}

#[test]
fn an_illegal_map_blames_the_first_player_who_misses_a_gem() {
    // Player 1 can slide down to join player 2, who cannot come back for the gem.
    let mistake = Map::parse(&text(1, &["GPWW", "W.WW", "P..G"])).unwrap_err();
    assert!(mistake.cause.starts_with("player 2 can never slide over the gem at row 1, column 1"), "{mistake}");
}

#[test]
fn a_trial_among_a_thousand_players_counts_its_searches_against_the_budget() {
    /// Counts how often it is asked, which a trial does after each move.
    struct Asked(AtomicU64);
    impl Budget for Asked {
        fn used(&self, work: u64) -> f64 {
            self.0.fetch_add(1, Ordering::Relaxed);
            Nodes(100_000).used(work)
        }
    }
    // A mine guards the only gem, so every move searches the whole map for a way to it.
    let mut rows = vec!["S".repeat(256); 256];
    rows[..4].fill("P".repeat(250) + "SSSSSS");
    rows[254] = "S".repeat(254) + "WW";
    rows[255] = "S".repeat(254) + "GM";
    let (crowded, asked) = (map(1, &rows.iter().map(String::as_str).collect::<Vec<_>>()), Asked(0.into()));
    assert_eq!(crowded.check(&asked), Err(NoRoute::SeveralPlayers));
    assert!(asked.0.into_inner() < 300);
}

#[test]
fn a_map_needs_a_player_and_a_gem_and_not_too_many_players() {
    assert!(Map::parse("1\n2\n\n.G").unwrap_err().cause.contains("no player"));
    assert!(Map::parse("1\n2\n\nP.").unwrap_err().cause.contains("no gem"));
    let row = "P".repeat(MAX_PLAYERS / 5) + "G";
    assert_eq!(Map::parse(&text(1, &[row.as_str(); 5])).unwrap().players(), MAX_PLAYERS);
    assert!(Map::parse(&text(1, &[row.as_str(); 6])).unwrap_err().cause.contains("limit"));
}

#[test]
fn a_bad_move_names_its_place_in_the_list() {
    let (solo, pair) = (map(1, &["P.G"]), map(1, &["PGP"]));
    let cases = [
        (&solo, "R x", "\"x\""),
        (&solo, "R UL", "diagonal"),
        (&pair, "1R L", "whose"),
        (&pair, "1R,3L", "no player 3"),
        (&pair, "1R 1undo", "undo"),
    ];
    for (map, list, cause) in cases {
        let mistake = Move::parse_list(list, map).unwrap_err();
        assert!(mistake.cause.starts_with("move 2 ") && mistake.cause.contains(cause), "{mistake}");
    }
}

#[test]
fn every_bundled_map_can_be_won_and_survives_text_and_json() {
    for bundled in Bundled::all() {
        let map = bundled.map();
        assert_eq!(map.check(&AMPLE), Ok(()), "{}", bundled.name);
        assert_eq!(Bundled::of(&map.clone().named("mine")).map(|same| same.name), Some(bundled.name));
        assert_eq!(Map::parse(&map.to_string()).unwrap().named(bundled.name), map);
        assert_eq!(serde_json::from_value::<Map>(serde_json::to_value(&map).unwrap()).unwrap(), map);
    }
}

#[test]
fn a_stored_map_is_checked_like_a_typed_one() {
    assert!(serde_json::from_str::<Map>(r#"{"name": "x", "text": "1\n3\n\nPWG"}"#).is_err());
    let map: Map = serde_json::from_str(r#"{"name": "\u001b[2J", "text": "1\n2\n\nPG"}"#).unwrap();
    assert!(!map.name().contains('\x1b'));
}

#[test]
fn the_editors_verdict_points_at_the_cell_to_blame() {
    let judge = |row| Verdict::of_text(&text(1, &[row]), &AMPLE);
    let (illegal, hopeless) = (judge("PWG"), judge("PGM"));
    assert_eq!((illegal.mistake.is_some(), illegal.cell), (true, Some(Cell { row: 0, col: 2 })));
    assert_eq!((hopeless.winnable.known(), hopeless.cell), (Some(false), Some(Cell { row: 0, col: 1 })));
    assert_eq!(judge("PG.").winnable.known(), Some(true));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_is_refused_or_round_trips(
        typed in r"[12]\n[23]\n(-?[0-9]?\n)?([.WSPGML]{2,3}\n){1,2}|[23]x[12]:[bgmswS]{2,6}|[0-9x:#PG \r\né-]{0,16}|\PC{0,20}",
        moves in r"([0-9]{0,2}(U|dl|undo|é)?[ ,]){0,4}",
    ) {
        prop_assert_eq!(Verdict::of_text(&typed, &Nodes(100)).mistake, Map::parse(&typed).err());
        if let Ok(map) = Map::parse(&typed) {
            prop_assert_eq!(Map::parse(&map.to_string()), Ok(map.clone()));
            for parsed in Move::parse_list(&moves, &map).unwrap_or_default() {
                prop_assert_eq!(Move::parse_list(&parsed.written(&map), &map), Ok(vec![parsed]));
            }
        }
    }
}
