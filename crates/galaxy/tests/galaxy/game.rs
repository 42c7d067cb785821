use wardroom_core::{Seed, conformance};
use wardroom_galaxy::{Fleet, Galaxy, Orders, Setup};

#[test]
fn the_game_conforms() {
    let setups = [1, 2].map(|seed| Setup::new(Fleet::random(Seed(seed)), Fleet::random(Seed(seed + 10))));
    conformance::check::<Galaxy>(&setups, &[Orders::new(vec![None; 101])], 2);
}
