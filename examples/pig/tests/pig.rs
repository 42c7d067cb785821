//! What a new game gets from the public interfaces alone.

use wardroom_arena::{Contender, Match, Series, Tally};
use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{Playable, Seed, Stop, conformance};
use wardroom_pig::{Action, Goal, Pig};

#[test]
fn pig_conforms() {
    conformance::check::<Pig>(&[1, 100].map(|goal| Goal(goal.try_into().unwrap())), &[Action::Hold], 20);
}

#[test]
fn a_python_bot_that_holds_at_twenty_beats_a_coin() {
    let bot = Bot::find(concat!(env!("CARGO_MANIFEST_DIR"), "/bot.py")).unwrap();
    let sandbox = if Sandbox::check().is_ok() { Sandbox::On } else { Sandbox::Off };
    let contenders = vec![
        Contender::new("twenty", move || bot.player::<Pig>(Limits::default(), sandbox, &Log::default())),
        Contender::built_in(Pig::built_in("random").unwrap()),
    ];
    let (arranged, mut tally) = (Match::new(contenders, None, Seed(1)).unwrap(), Tally::new(2, 0));
    for series in Series::cut(60) {
        arranged.play_series(&series, &Stop::default(), |game| tally.add(&game)).unwrap();
    }
    assert_eq!(tally.standings[0].first_fault, None);
    assert!(tally.duel().unwrap().elo().low > 0.0, "{:?}", tally.duel());
}
