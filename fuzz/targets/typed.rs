//! What people type. Whatever is taken must be written back as the same thing, and must play.

use wardroom_core::{Audience, Nodes, Referee, Seed, Source};
use wardroom_galaxy::{Fleet, Mix};
use wardroom_inertia::{Frame, Map, Move, State};
use wardroom_subs::{Action, Cell, Layout, Position, Prompt, Reply, Rules, Subs};

const SEARCH: Nodes = Nodes(500);

pub(crate) fn fleet(text: &str) {
    let file = |path: &str, text: String| Source::File { path: path.into(), text };
    for mix in ["a.txt", "a.mix"].into_iter().flat_map(|path| Mix::load(&file(path, text.into()))) {
        let written = Mix::load(&file("a.mix", mix.value.to_string())).unwrap().value;
        assert_eq!(written.shares().len(), mix.value.shares().len());
        let fleet = mix.value.draw(Seed(0));
        assert_eq!(Fleet::load(&file("a.txt", fleet.to_string())).unwrap().value.ships(), fleet.ships());
        fleet.force().report();
    }
}

/// A map or a Tatham ID, and after a `|` any moves.
pub(crate) fn map(text: &str) {
    let (map, moves) = text.split_once('|').unwrap_or((text, ""));
    let Ok(map) = Map::parse(map) else { return };
    assert_eq!(Map::parse(&map.to_string()).unwrap(), map);
    if let Ok(route) = map.solve(&SEARCH) {
        let (mut game, letters) = (State::new(&map), route.moves.iter().map(|way| way.letters()).collect::<Vec<_>>());
        play(&mut game, &letters.join(" "));
        assert!(game.gems_left() == 0 && route.lower_bound <= route.moves.len(), "{route:?}");
    }
    let mut game = State::new(&map);
    play(&mut game, moves);
    Frame::of(&game, &[]);
    game.view(wardroom_core::Seat(0)).hint(&SEARCH);
}

fn play(game: &mut State, moves: &str) {
    for Move { seat, action } in Move::parse_list(moves, game.map()).unwrap_or_default() {
        game.play(seat, action);
    }
}

/// The rules, then lines: each is tried as a cell and as a layout, and is typed at the prompt by whoever is next.
pub(crate) fn cells(text: &str) {
    let mut lines = text.lines();
    let Some(rules) = lines.next().and_then(|line| line.parse::<Rules>().ok()) else { return };
    let (mut game, mut prompt) =
        (Referee::<Subs>::new(rules.into(), vec![String::new(); 2], Seed(0)), Prompt::default());
    for line in lines {
        if let Ok(cell) = line.parse::<Cell>() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
        if let Ok(layout) = Layout::parse(rules, line) {
            assert_eq!(Layout::parse(rules, &layout.to_string()), Ok(layout));
        }
        let Some(seat) = game.to_act().map(|to_act| to_act.seats()[0]) else { return };
        prompt.question(&game.view(seat));
        if let Reply::Act(action) = prompt.read(&game.view(seat), line) {
            // Only the game knows whether the rest of a fleet has room.
            let may_be_refused = action == Action::PlaceAtRandom;
            assert!(game.apply(vec![(seat, action)]).is_ok() || may_be_refused, "the prompt let a bad action by");
            game.frame(Audience::Seat(seat)).picture();
        }
    }
}

/// The rule set, then a position from a game on paper.
pub(crate) fn position(text: &str) {
    let (set, text) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(position) = set.parse().and_then(|set| Position::parse(set, None, text)) else { return };
    if let Ok(hint) = position.hint() {
        assert!(hint.chances.iter().flatten().all(|chance| (0.0..=1.0).contains(chance)), "{hint:?}");
        hint.picture(&position.rows());
    }
}
