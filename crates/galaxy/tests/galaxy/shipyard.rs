use wardroom_core::{BadInput, MAX_FILM_BYTES, Seed, Source, Stop};
use wardroom_galaxy::shipyard::{
    Action, FleetId, Limits, MAX_FLEETS, Opponent, RowEdit, Saved, Shipyard, Start, own_film, own_matchup,
};
use wardroom_galaxy::{Class, Computer, Fleet, Mix, Module, Rules, ShipList};

use crate::support::{file, fleet, rules};

fn fresh() -> Shipyard {
    Shipyard::open(Saved::default(), None, Limits::of(Rules::default()))
}

/// The shipyard after it has been stored and read again.
fn reloaded(shipyard: &Shipyard, wanted: Option<FleetId>, rules: Rules) -> Shipyard {
    let json = serde_json::to_string(shipyard.saved()).unwrap();
    Shipyard::open(serde_json::from_str(&json).unwrap(), wanted, Limits::of(rules))
}

fn act(shipyard: &mut Shipyard, action: Action) {
    shipyard.act(action, Seed(1)).unwrap();
}

fn start(shipyard: &mut Shipyard, from: Start) {
    act(shipyard, Action::Start { from });
}

fn edit(shipyard: &mut Shipyard, row: usize, edit: RowEdit) -> Result<(), BadInput> {
    shipyard.act(Action::EditRow { row, edit }, Seed(1)).map(drop)
}

fn fit(shipyard: &mut Shipyard, row: usize, letters: &str) -> Result<(), BadInput> {
    letters.chars().try_for_each(|letter| edit(shipyard, row, RowEdit::Fit(Module::lettered(letter).unwrap())))
}

fn holding(ships: &str) -> Shipyard {
    let mut shipyard = fresh();
    start(&mut shipyard, Start::Source(file("mine.txt", ships)));
    shipyard
}

/// Each fleet's name and rows, with a star at the open one.
fn listed(shipyard: &Shipyard) -> Vec<String> {
    let sheet = shipyard.sheet();
    let star = |id| if id == sheet.id { "*" } else { "" };
    sheet.fleets.iter().map(|it| format!("{}{}: {}", star(it.id), it.name, it.summary)).collect()
}

#[test]
fn a_new_ship_keeps_its_own_row_while_it_is_like_the_row_above() {
    let mut shipyard = holding(&"D RR\n".repeat(10));
    act(&mut shipyard, Action::AddRow { class: Class::Destroyer });
    fit(&mut shipyard, 1, "RR").unwrap();
    let mut shipyard = reloaded(&shipyard, None, Rules::default());
    fit(&mut shipyard, 1, "P").unwrap();
    assert_eq!(listed(&shipyard), ["*mine: 10 D RR, 1 D RRP"]);
}

#[test]
fn in_full_slots_the_first_module_of_its_kind_makes_way() {
    let mut shipyard = holding("C ERLTS\nF R");
    fit(&mut shipyard, 0, "TE").unwrap();
    assert!(fit(&mut shipyard, 0, "E").unwrap_err().cause.contains("only one"));
    assert!(fit(&mut shipyard, 1, "S").unwrap_err().cause.contains("0 defense slots"));
    assert_eq!(shipyard.sheet().text, "C LTSTE\nF R\n");
    assert_eq!(shipyard.sheet().rows.iter().map(|row| row.fits.len()).collect::<Vec<_>>(), [6, 3]);
}

#[test]
fn every_action_is_one_step_of_undo_and_redo_and_a_refused_one_is_none() {
    let mut shipyard = holding("D RR\nB T");
    let row = |row, edit| Action::EditRow { row, edit };
    let actions = [
        row(0, RowEdit::Fill),
        row(0, RowEdit::Unfit(0)),
        row(1, RowEdit::Remove),
        Action::Rename { name: "other".into() },
        Action::Delete { fleet: shipyard.sheet().id },
        Action::Start { from: Start::Random },
        Action::Start { from: Start::Copy },
    ];
    let mut earlier = Vec::new();
    for action in actions {
        earlier.push((shipyard.sheet().name, shipyard.sheet().text));
        act(&mut shipyard, action);
        let before = shipyard.saved().clone();
        assert!(edit(&mut shipyard, 999, RowEdit::More).is_err());
        assert_eq!(*shipyard.saved(), before);
    }
    let (last, steps) = (listed(&shipyard), earlier.len());
    while let Some(expected) = earlier.pop() {
        shipyard = reloaded(&shipyard, None, Rules::default());
        act(&mut shipyard, Action::Undo);
        assert_eq!((shipyard.sheet().name, shipyard.sheet().text), expected);
    }
    (0..steps).for_each(|_| act(&mut shipyard, Action::Redo));
    assert_eq!(listed(&shipyard), last);
}

#[test]
fn a_new_fleet_replaces_only_one_that_holds_no_work() {
    let mut shipyard = holding("C TL");
    for name in ["swarm", "wolfpack"] {
        start(&mut shipyard, Start::Source(Source::Named(name.into())));
    }
    start(&mut shipyard, Start::Designed(ShipList::from(&fleet("F T"))));
    start(&mut shipyard, Start::Copy);
    assert_eq!(listed(&shipyard), ["mine: 1 C TL", "student: 1 F T", "*student-2: 1 F T"]);
    assert!(shipyard.sheet().is_designed);
    start(&mut shipyard, Start::Source(file("mine.txt", "C TL")));
    assert_eq!(listed(&shipyard)[0], "*mine: 1 C TL");
}

#[test]
fn two_windows_each_edit_and_undo_their_own_fleet() {
    let mut first = holding("F R");
    let mine = first.sheet().id;
    edit(&mut first, 0, RowEdit::More).unwrap();
    let mut second = reloaded(&first, None, Rules::default());
    start(&mut second, Start::Source(file("theirs.txt", "D T")));
    let mut first = reloaded(&second, Some(mine), Rules::default());
    act(&mut first, Action::Undo);
    assert_eq!(listed(&first), ["*mine: 1 F R", "theirs: 1 D T"]);
}

#[test]
fn a_fleet_that_other_rules_forbid_is_kept_for_when_they_allow_it() {
    let mine = holding("B RRRR\nB RRRR");
    let (id, mut season) = (mine.sheet().id, reloaded(&mine, None, rules("budget = 12")));
    assert_eq!((season.sheet().name.as_str(), season.sheet().budget), ("my-fleet", 12));
    assert!(season.sheet().fleets[0].problem.as_ref().unwrap().contains("costs 16"));
    assert!(season.act(Action::Open { fleet: id }, Seed(1)).is_err());
    assert_eq!(reloaded(&season, Some(id), Rules::default()).sheet().cost, 16);
}

#[test]
fn filling_stops_at_the_most_weapons_that_a_fleet_can_hold() {
    let mut shipyard = reloaded(&holding("D RR"), None, rules("budget = 1000"));
    edit(&mut shipyard, 0, RowEdit::Fill).unwrap();
    assert_eq!(listed(&shipyard), ["*mine: 127 D RR"]);
}

#[test]
fn a_file_is_named_after_its_fleet_with_one_ending() {
    let mut shipyard = fresh();
    for (typed, file_name) in [(" student.TXT ", "student.txt"), ("a/b", "a-b.txt"), (" ", "my-fleet.txt")] {
        act(&mut shipyard, Action::Rename { name: typed.into() });
        assert_eq!(shipyard.sheet().file_name, file_name);
    }
}

#[test]
fn the_list_and_the_undo_steps_have_limits() {
    let mut shipyard = fresh();
    start(&mut shipyard, Start::Random);
    (1..MAX_FLEETS).for_each(|_| start(&mut shipyard, Start::Copy));
    assert!(shipyard.act(Action::Start { from: Start::Copy }, Seed(1)).unwrap_err().cause.contains("30 fleets"));
    (0..300).for_each(|number| act(&mut shipyard, Action::Rename { name: number.to_string() }));
    assert!(serde_json::to_string(shipyard.saved()).unwrap().len() < 48 << 10);
}

#[test]
fn the_first_battle_is_no_mirror() {
    let enemy = Fleet::load(&Opponent::default().enemy).unwrap().value;
    assert_ne!(fresh().fleet().unwrap().summary(), enemy.summary());
}

#[test]
fn a_persons_own_battle_says_you_and_the_enemy() {
    let told = |mine: &str, theirs: &str| {
        let sides = [mine, theirs].map(|ships| Mix::from(fleet(ships)));
        let matchup = own_matchup(sides, [Computer::admiral(), Computer::admiral()], Seed(1));
        let film = own_film(matchup.record(0).unwrap().replay, MAX_FILM_BYTES).unwrap();
        let findings = matchup.why(&matchup.fight(0..3, &Stop::default()).unwrap()).findings;
        let captions = [&film.frames[0], film.frames.last().unwrap()].map(|frame| frame.caption.clone());
        [&captions[..], &findings].concat().join(" ")
    };
    let (lost, won) = (told("B TTTTSSS", "B RRRRPPP"), told("B RRRRPPP", "B TTTTSSS"));
    for words in ["you have 1 ship; the enemy has 1", "The enemy wins", "point defense stopped 100% of your torpedoes"]
    {
        assert!(lost.contains(words), "{lost}");
    }
    for words in ["You win after", "Your point defense stopped 100% of the enemy's torpedoes"] {
        assert!(won.contains(words), "{won}");
    }
}
