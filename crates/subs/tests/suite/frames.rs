use serde_json::json;
use wardroom_core::{Audience, Game, Seed};
use wardroom_subs::{Action, Layout, RuleSet, Rules, Subs, Tone, guide};

use crate::support::*;

#[test]
fn unfired_at_layouts_look_the_same_to_the_enemy_and_to_spectators() {
    for &set in RuleSet::ALL {
        let (rules, mut rng) = (Rules::from(set), Seed(1).rng());
        let [own, one, other] = [(); 3].map(|()| Layout::random(rules, &mut rng));
        let [one, other] = [one, other].map(|enemy| Duel::between(rules, [&own, &enemy]));
        assert_eq!((one.view(FIRST), one.frame(FIRST)), (other.view(FIRST), other.frame(FIRST)));
        assert_eq!(one.0.frame(Audience::Spectator), other.0.frame(Audience::Spectator));
        assert_ne!(one.0.frame(Audience::Hindsight), other.0.frame(Audience::Hindsight));
    }
}

#[test]
fn everybody_sees_both_fleets_after_the_end() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.act(FIRST, Action::Resign).unwrap();
    assert_eq!(drawn(&duel.view(FIRST).enemy.rows[..1]), "@@@@@~~~");
    assert!(duel.0.frame(Audience::Spectator).zones.iter().all(|zone| zone.ships.len() == 5));
    assert_eq!((duel.frame(FIRST).status.tone, duel.frame(SECOND).status.tone), (Tone::Bad, Tone::Good));
}

#[test]
fn frame_tells_each_side_what_both_last_shots_did() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.fire("G2 B1");
    assert_eq!(
        duel.frame(FIRST).caption,
        "Our torpedo at G2 misses and runs on into the dark. Enemy torpedo at B1: a direct hit! Our Submarine sunk! \
         Turn 2: we have 4 submarines left, the enemy 5. Awaiting your target, Commander."
    );
    let tones = |seat| duel.frame(seat).reports.iter().map(|report| report.tone).collect::<Vec<_>>();
    assert_eq!([tones(FIRST), tones(SECOND)], [[Tone::Calm, Tone::Bad], [Tone::Good, Tone::Calm]]);
    let picture = duel.frame(FIRST).picture();
    let wanted = [
        "   Your zone             Enemy zone",
        "   A B C D E F G H       A B C D E F G H",
        " 1 @ X @ @ @ ~ ~ ~     1 ~ ~ ~ ~ ~ ~ ~ ~",
        " 2 ~ ~ ~ ~ ~ ~ ~ ~     2 ~ ~ ~ ~ ~ ~ . ~",
    ];
    assert_eq!(Vec::from_iter(picture.lines().take(4)), wanted);
}

#[test]
fn onlookers_hear_the_names_unless_those_are_alike() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.act(FIRST, Action::Resign).unwrap();
    assert_eq!(duel.0.frame(Audience::Spectator).status.text, "first surrenders. second wins.");
    duel.0.rename(SECOND, "first".into());
    assert_eq!(duel.0.frame(Audience::Spectator).status.text, "Player 1 surrenders. Player 2 wins.");
}

#[test]
fn pictures_fit_eighty_columns_on_any_grid() {
    for width in 1..=26 {
        let picture = Duel::placing(rules(&format!("domination:{width}x5"))).frame(FIRST).picture();
        assert!(picture.lines().all(|line| line.len() <= 80), "{picture}");
    }
}

#[test]
fn view_is_the_json_that_bots_are_promised() {
    let mut duel = Duel::deployed(rules("domination:3x2"), "ABC DE.");
    duel.fire("A1 C2");
    let submarine = json!({"name": "Submarine", "length": 1});
    let view = serde_json::to_value(duel.view(FIRST)).unwrap();
    assert_eq!(view["rules"], json!({"name": "domination", "width": 3, "height": 2}));
    assert_eq!((&view["phase"], &view["to_place"]), (&json!("battle"), &json!([])));
    assert_eq!(view["targets"], json!(["B1", "C1", "A2", "B2", "C2"]));
    assert_eq!(view["own"]["rows"], json!(["@@@", "@@."]));
    let shots = json!([{"turn": 1, "cell": "A1", "answer": "sunk", "sank": submarine}]);
    assert_eq!(
        view["enemy"],
        json!({"rows": ["X~~", "~~~"], "afloat": vec![submarine; 4], "ships": [], "shots": shots})
    );
}

#[test]
fn guide_uses_only_symbols_that_the_legend_explains() {
    for &set in RuleSet::ALL {
        let (example, legend) = (guide(set).example, Subs::scene(&Rules::from(set).into()).legend);
        let symbols = [example.own, example.enemy].concat().concat();
        let has_numbers = legend.iter().any(|key| key.shown.is_ascii_digit());
        let is_explained = |it: char| legend.iter().any(|key| key.shown == it) || has_numbers && it.is_ascii_digit();
        assert!(symbols.chars().all(is_explained), "{set}");
        assert!(example.notes.iter().all(|note| note.len() <= 44));
    }
}
