use wardroom_core::conformance;
use wardroom_subs::{Action, Handicap, RuleSet, Rules, Setup, Subs};

#[test]
fn every_rule_set_conforms_on_usual_and_crowded_grids() {
    let terms = ["domination:1x5", "sonar:3x2", "classic:6x3", "salvo:1x17", "sea-battle:7x7", "classic:26x4"];
    let rules =
        terms.iter().map(|terms| terms.parse().unwrap()).chain(RuleSet::ALL.iter().map(|&set| Rules::from(set)));
    let mut setups: Vec<_> = rules.map(Setup::from).collect();
    setups.push(Setup::new(RuleSet::Domination.into(), [None, Some(Handicap::Original)]).unwrap());
    let illegal = [r#"{"fire":"A1"}"#, r#"{"place":{"cell":"Z26"}}"#, r#"{"deploy":[]}"#, r#""take_back""#];
    let illegal: Vec<Action> = illegal.iter().map(|json| serde_json::from_str(json).unwrap()).collect();
    conformance::check::<Subs>(&setups, &illegal, 2);
}
