//! Hints, warnings and reviews, and what they cost.

use wardroom_core::{Advice, Playable, Stop};
use wardroom_inertia::Review;

use super::*;

fn found<G: Playable>(session: &Session<G>, search: Result<Search<Sealed>, SessionError>) -> Advice {
    session.reveal(search.unwrap()(&Stop::default())).unwrap()
}

fn is_assisted<G: Playable>(session: &Session<G>) -> bool {
    session.look(|state| state.seating.places[0].assisted)
}

#[test]
fn a_hint_costs_nothing_until_it_is_read() {
    let session = Home::new().open(CORRIDOR, ada());
    let sealed = session.hint(FIRST).unwrap()(&Stop::default());
    assert!(!is_assisted(&session));
    assert!(session.reveal(sealed).unwrap().text.starts_with("Slide right") && is_assisted(&session));
}

#[test]
fn help_with_a_puzzle_outlasts_a_restart() {
    let by_hint: fn(&Session<Inertia>) = |session| drop(found(session, session.hint(FIRST)));
    let by_robot: fn(&Session<Inertia>) = |session| session.hand_over(FIRST, "greedy").unwrap();
    for get_help in [by_hint, by_robot] {
        let home = Home::new();
        let helped = home.open(CORRIDOR, ada());
        get_help(&helped);
        let open = |map, seating| home.lobby().open::<Inertia>(map, seating, built_in_robots(), |_, _| {});
        let Ok(Rematch::Opened(restarted)) = helped.play_again(LOCAL, Seed(2), None, open) else { panic!("refused") };
        assert!(is_assisted(&restarted));
        let others = [home.open("1\n2\n\nPG", ada()), home.open(CORRIDOR, vec![Place::person(person("Bo"))])];
        assert!(!others.iter().any(is_assisted));
    }
}

#[test]
fn help_in_a_race_counts_only_against_that_race() {
    let home = Home::new();
    let race = || home.open("1\n5\n\nPSGSP", [ada(), vec![Place::person(person("Bo"))]].concat());
    let helped = race();
    helped.hand_over(FIRST, "greedy").unwrap();
    assert!(is_assisted(&helped) && !is_assisted(&race()));
}

#[test]
fn a_hint_that_favours_no_cell_costs_nothing() {
    let costs = |rules| {
        let places = [ada(), vec![Place::robot("sweep")]].concat();
        let session =
            Home::new().lobby().open::<Subs>(subs(rules), seating(places), built_in_robots(), |_, _| {}).unwrap();
        session.act(FIRST, Action::PlaceAtRandom).unwrap();
        session.wait_until(|live| !live.awaits_a_robot());
        found(&session, session.hint(FIRST));
        is_assisted(&session)
    };
    assert_eq!([RuleSet::Domination, RuleSet::Classic].map(costs), [false, true]);
}

#[test]
fn a_better_route_is_shown_only_on_request_and_then_counts_against_that_map() {
    let home = Home::new();
    let review = |moves, solution| {
        let session = home.open(CORRIDOR, ada());
        play(&session, moves);
        let advice = found(&session, session.review(FIRST, solution));
        assert!(advice.text.contains('4'), "the par is always told: {}", advice.text);
        advice.detail::<Review>().unwrap().best.is_some()
    };
    assert_eq!([review("resign", false), review("R L R R R R", false), review("R R R R", true)], [false, false, true]);
    assert!(!is_assisted(&home.open(CORRIDOR, ada())), "she has seen only a route as short as her own");
    let begun_earlier = home.open(CORRIDOR, ada());
    assert!(review("resign", true));
    play(&begun_earlier, "R R R R");
    assert!(home.scores()[0].assisted);
    let others = [home.open("1\n2\n\nPG", ada()), home.open(CORRIDOR, vec![Place::person(person("Bo"))])];
    assert!(is_assisted(&home.open(CORRIDOR, ada())) && !others.iter().any(is_assisted));
}

#[test]
fn a_dead_end_is_warned_of_whenever_a_person_has_the_seat() {
    let slow = Seating::new(ada(), Seed(1), Duration::from_secs(3600));
    let map = Map::parse("3\n3\n\nWPG\nW.W\n...").unwrap();
    let session = Home::new().lobby().open::<Inertia>(map, slow, built_in_robots(), |_, _| {}).unwrap();
    let warns = || session.warning(FIRST).and_then(|search| search(&Stop::default())).is_some();
    assert!(!warns());
    play(&session, "D R");
    session.hand_over(FIRST, "random").unwrap();
    assert!(!warns());
    session.take_back(FIRST);
    assert!(warns());
}
