use wardroom_core::{Audience, GameSeed, Playable, Played, Player, Referee, Seat, Seated, Seed, play};
use wardroom_subs::{Action, Cell, Frame, Layout, Mark, Rules, Setup, Subs, View};

pub(crate) const FIRST: Seat = Seat(0);
pub(crate) const SECOND: Seat = Seat(1);

pub(crate) const DOMINATION: &str = "
    A B C D E . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .";

/// For `classic:6x6` and `salvo:6x6`.
pub(crate) const CLASSIC: &str = "
    A A A A A .
    B B B B . .
    C C C . . .
    D D D . . .
    E E . . . .
    . . . . . .";

/// For `sea-battle:8x8`.
pub(crate) const SEA_BATTLE: &str = "
    A A A A . B B B
    . . . . . . . .
    C C C . D D . G
    . . . . . . . .
    E E . F F . H .
    . . . . . . . .
    I . J . . . . .
    . . . . . . . .";

pub(crate) fn rules(terms: &str) -> Rules {
    terms.parse().unwrap()
}

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub(crate) fn built_in(name: &str) -> Box<dyn Player<Subs>> {
    (Subs::built_in(name).unwrap().make)()
}

/// Rows of marks as one line, with spaces between the rows.
pub(crate) fn drawn(rows: &[Vec<Mark>]) -> String {
    let rows: Vec<String> = rows.iter().map(|row| row.iter().map(|mark| mark.symbol()).collect()).collect();
    rows.join(" ")
}

/// A game that a test plays move by move.
pub(crate) struct Duel(pub(crate) Referee<Subs>);

impl Duel {
    pub(crate) fn placing(setup: impl Into<Setup>) -> Duel {
        Duel(Referee::new(setup.into(), vec!["first".into(), "second".into()], Seed(1)))
    }

    /// Both sides lie as drawn.
    pub(crate) fn deployed(setup: impl Into<Setup>, drawing: &str) -> Duel {
        let setup = setup.into();
        let layout = Layout::parse(setup.rules(), drawing).unwrap();
        Duel::between(setup, [&layout, &layout])
    }

    pub(crate) fn between(setup: impl Into<Setup>, layouts: [&Layout; 2]) -> Duel {
        let mut duel = Duel::placing(setup);
        for (seat, layout) in Seat::all(2).zip(layouts) {
            duel.act(seat, Action::Deploy(layout.placements().to_vec())).unwrap();
        }
        duel
    }

    pub(crate) fn act(&mut self, seat: Seat, action: Action) -> Result<(), String> {
        self.0.apply(vec![(seat, action)]).map_err(|illegal| illegal.reason)
    }

    pub(crate) fn firing(&self) -> Seat {
        self.0.to_act().unwrap().seats()[0]
    }

    /// Fires at each of these cells, for whichever side is to fire.
    pub(crate) fn fire(&mut self, cells: &str) {
        cells.split_whitespace().for_each(|name| self.act(self.firing(), Action::Fire(cell(name))).unwrap());
    }

    pub(crate) fn view(&self, seat: Seat) -> View {
        self.0.view(seat)
    }

    pub(crate) fn frame(&self, seat: Seat) -> Frame {
        self.0.frame(Audience::Seat(seat))
    }
}

/// One game, in which the first of these players fires first.
pub(crate) fn game(rules: Rules, players: [&mut dyn Player<Subs>; 2], number: u64) -> Played<Subs> {
    let mut seats = players.map(|player| Seated { name: "player", player });
    let played = play(rules.into(), &mut seats, GameSeed::new(Seed(7), &["test"], number)).unwrap();
    assert_eq!(played.faults, [None, None]);
    played
}

/// The share of a series that `player` wins, with the seats alternating.
pub(crate) fn share(rules: Rules, player: &mut dyn Player<Subs>, rival: &mut dyn Player<Subs>, games: u64) -> f64 {
    let wins = |number: &u64| match number % 2 {
        0 => game(rules, [player, rival], *number).outcome.sole_winner() == Some(FIRST),
        _ => game(rules, [rival, player], *number).outcome.sole_winner() == Some(SECOND),
    };
    (0..games).filter(wins).count() as f64 / games as f64
}
