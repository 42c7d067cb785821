use wardroom_core::conformance::check;
use wardroom_inertia::{Action, BUNDLED, Direction, Inertia, Map};

#[test]
fn bundled_maps_conform() {
    let (solo, shared): (Vec<_>, Vec<_>) =
        BUNDLED.iter().map(|bundled| bundled.map()).partition(|map| map.players() == 1);
    check::<Inertia>(&solo, &[], 3);
    check::<Inertia>(&shared, &[Action::Undo, Action::Slide(Direction::UpLeft)], 3);
}

#[test]
fn tathams_boards_conform() {
    check::<Inertia>(&[Map::parse("4x3:bmbbbSbwbbwg").unwrap()], &[], 10);
}
