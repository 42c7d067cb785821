use wardroom_core::{Nodes, Seat, Seed};
use wardroom_inertia::{Action, Recipe, Review, State, Winnable};

use crate::support::{AMPLE, map, refereed, run, trap};

#[test]
fn a_dead_end_is_seen_and_the_hint_is_to_undo() {
    let view = |moves| run(&trap(), moves).0.view(Seat(0));
    assert_eq!((view("D").winnable(&AMPLE), view("D R").winnable(&AMPLE)), (Winnable::Yes, Winnable::No));
    assert_eq!(view("D R").hint(&AMPLE).action, Some(Action::Undo));
    assert_eq!(view("").hint(&AMPLE).text, "Slide left. The best route from here has 4 moves.");
}

#[test]
fn there_is_no_hint_on_a_hopeless_or_a_shared_map() {
    assert_eq!(run(&map(1, &["PSGM"]), "R").0.view(Seat(0)).hint(&AMPLE).action, None);
    assert_eq!(run(&map(1, &["PGP"]), "").0.view(Seat(0)).hint(&AMPLE).action, None);
}

#[test]
fn following_hints_wins_even_when_there_is_no_time_for_a_proof() {
    let mut game = State::new(&Recipe::tatham("15x12".parse().unwrap()).generate(Seed(1)).unwrap());
    for _ in 0..120 {
        if let Some(action) = game.view(Seat(0)).hint(&Nodes(500)).action {
            game.play(Seat(0), action);
        }
    }
    assert_eq!(game.gems_left(), 0);
}

#[test]
fn the_review_sets_the_moves_that_counted_beside_the_best() {
    let review = Review::of(refereed(&trap(), "U D undo L R D R").replay(), &AMPLE);
    assert_eq!(review.played.iter().map(Action::to_string).collect::<Vec<_>>(), ["D", "undo", "L", "R", "D", "R"]);
    assert_eq!(review.text, "You made 5 moves. The best route has 4.");
}
