use serde_json::json;
use wardroom_core::{Entrant, Film, Playable, Referee, Seat, Seed, conformance};
use wardroom_galaxy::{Computer, Fleet, Galaxy, Matchup, Orders, Setup, ShipId};

use crate::support::{file, fleet};

#[test]
fn the_game_conforms() {
    let setups = [1, 2].map(|seed| Setup::new(Fleet::random(Seed(seed)), Fleet::random(Seed(seed + 10))));
    conformance::check::<Galaxy>(&setups, &[Orders::new(vec![None; 101])], 2);
}

#[test]
fn an_entrants_own_fleet_goes_before_the_terms_and_those_before_a_random_one() {
    let (own, terms, nothing) = (file("own.txt", "F R"), file("terms.txt", "F L"), Entrant::default());
    let setup = Galaxy::set_up(Some(&terms), &[nothing, Entrant::new(None, Some(&own))], Seed(1)).unwrap();
    assert_eq!((setup.left.name(), setup.right.name()), ("terms", "own"));
    assert_eq!(
        Galaxy::set_up(None, &[nothing; 2], Seed(1)),
        Ok(Setup::new(Fleet::random(Seed(1)), Fleet::random(Seed(1))))
    );
    assert!(Galaxy::set_up(None, &[nothing; 3], Seed(1)).is_err());
}

#[test]
fn a_bot_that_aims_at_wrecks_is_told_so_and_the_result_names_the_players() {
    let setup = Setup::new(fleet("B TTTT"), fleet("F/F"));
    let mut referee = Referee::<Galaxy>::new(setup, vec!["Ada".into(), "Bo".into()], Seed(1));
    for round in 0..=30 {
        let targets = vec![Some(ShipId(u8::from(round == 30))); referee.view(Seat(0)).ready.len()];
        referee.apply(vec![(Seat(0), Orders::new(targets)), (Seat(1), Orders::default())]).unwrap();
        let mistake = Galaxy::likely_mistake(referee.state(), Seat(0));
        // Two torpedoes of the first salvo land on a wreck too, which nobody could have seen.
        assert_eq!(mistake.is_some_and(|words| words.contains("aimed 4 of")), round >= 15);
    }
    assert!(Galaxy::describe(referee.state()).contains("Ada wins after 31 rounds"));
}

#[test]
fn frames_show_ships_and_shots_and_the_last_says_why() {
    let sides =
        [("a", "F T"), ("b", "D TT")].map(|(name, ship)| Fleet::new(name, vec![ship.parse().unwrap()]).unwrap().into());
    let played = Matchup::new(sides, [Computer::random(), Computer::random()], Seed(1)).record(0).unwrap();
    let frames = serde_json::to_value(Film::of(played.replay, u64::MAX).unwrap().frames).unwrap();
    let (first, last) = (&frames[0], &frames[1]);
    assert_eq!(first["caption"], "Before the battle: a has 1 ship; b has 1 ship.");
    assert_eq!((&first["fleets"][0]["ships"], first.get("why")), (&json!([["u", 100, 100, 100]]), None));
    assert_eq!(last["caption"], "b wins after 1 round, with 1 ship and 2 command points left.");
    assert_eq!(last["fleets"][0]["ships"], json!([["x", 0, 0, 100]]));
    assert_eq!(last["fleets"][1]["ships"], json!([["a", 300, 180, 300]]));
    assert_eq!(last["fleets"][1]["shots"], json!([[0, 0, "h"], [1, 0, "k"]]));
    assert_eq!(last["fleets"][0]["statistics"]["shields"], 100);
    assert_eq!(last["fleets"][0]["surviving"], json!({"hull": 0, "armor": 0, "shields": 0}));
    let torpedoes = &last["why"]["fleets"][1]["weapons"][0];
    assert_eq!(
        ["damage", "overkill", "wrong_layer"].map(|figure| torpedoes[figure].as_f64().unwrap()),
        [200.0, 64.0, 24.0]
    );
    assert_eq!(last["why"]["findings"][0], "a brought 1 command point against the 2 of b.");
}
