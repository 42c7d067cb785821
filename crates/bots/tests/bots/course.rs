//! The Galaxy Conflict course's `set_targets` interface.

use wardroom_core::{
    Entrant, Failure, FaultKind, Game, GameSeed, Playable, Played, Player, Referee, Seat, Seated, Seed, Source, play,
};
use wardroom_galaxy::{Galaxy, Orders, Setup, ShipId, View};

use crate::support::Fixture;

const FLEET: &str = "B RRLLSSA\nD LRP\nF T\nC TRE";

fn setup() -> Setup {
    let fleet = Source::File { path: "student.txt".into(), text: FLEET.into() };
    Galaxy::set_up(Some(&fleet), &[Entrant::default(); 2], Seed(0)).unwrap()
}

fn source(body: &str) -> String {
    let body: Vec<_> = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("import copy, random\nfrom specs.ships import *\ndef set_targets(mine, enemy):\n{}", body.concat())
}

fn computer(body: &str) -> Fixture {
    Fixture::with("entry/student.py", source(body))
}

const AIM: &str =
    "for ship in mine.ships:\n    for weapon in ship.weapons: weapon.target = random.choice(enemy.ships)\n";

fn battle(player: &mut dyn Player<Galaxy>, number: u64) -> Played<Galaxy> {
    let mut rival = (Galaxy::built_in("random").unwrap().make)();
    let seats = &mut [Seated { name: "student", player }, Seated { name: "random", player: &mut *rival }];
    play(setup(), seats, GameSeed::new(Seed(1), &["student"], number)).unwrap()
}

#[track_caller]
fn assert_no_fault(fixture: &Fixture) {
    let mut player = fixture.player();
    for number in 0..2 {
        assert_eq!(battle(&mut *player, number).faults, [None, None]);
    }
}

fn first_view() -> View {
    Galaxy::view(&Galaxy::start(&setup()), Seat(0))
}

fn first_orders(fixture: &Fixture) -> Result<Orders, Failure> {
    let mut player = fixture.player::<Galaxy>();
    player.begin(Seat(0), Seed(0))?;
    player.act(&first_view())
}

#[test]
fn a_computer_reads_every_number_of_the_course() {
    assert_no_fault(&computer(
        "if mine.round: return
big, small, fighter, cruiser = mine.ships
assert mine.name == 'student' and big.fleet is mine and enemy.ships[0].fleet is enemy
assert (big.hull, big.armor, big.shields) == (big.max_hull, big.max_armor, big.max_shields) == (1000, 1500, 2000)
assert (big.cost, big.base, big.evasion, small.pd, cruiser.evasion) == (8, 1000, 0.1, 1 / 3, 0.4)
laser = big.weapons[2]
assert (laser.ship, laser.target, laser.damage, laser.accuracy) == (big, None, 90, 0.8)
assert (laser.cooldown, laser.max_cooldown, laser.hull_modifier, laser.armor_modifier) == (5, 5, 1, 1.2)
assert laser.shield_modifier == laser.shields_modifier == 0.4
assert [type(ship).__name__ for ship in mine.ships] == ['Battleship', 'Destroyer', 'Fighter', 'Cruiser']
assert isinstance(fighter, Frigate) and isinstance(fighter, Ship) and isinstance(laser, Weapon)
assert [type(weapon) for weapon in mine.get_weapons(Cruiser)] == [Torpedo, Railgun]
assert mine.get_stats()['cost_total'] == mine.get_stats()['total_cost'] == 15
from specs.ship import Ship as A; from specs.weapon import Laser; from specs.fleets import Fleet
import specs.weapons, specs.fleet
assert A is Ship and type(laser) is Laser is specs.weapons.Laser and type(mine) is Fleet is specs.fleet.Fleet",
    ));
}

#[test]
fn the_mirror_follows_the_battle_and_prints_the_referees_reports() {
    let mut fixture =
        computer(&format!("{AIM}print(*enemy.ships, enemy, mine.round, enemy.ships[0].shields, sep='\\n')"));
    fixture.limits.output_kib = 1024;
    let (mut player, mut wanted) = (fixture.player::<Galaxy>(), String::new());
    let mut referee = Referee::<Galaxy>::new(setup(), vec![String::new(); 2], Seed(2));
    player.begin(Seat(0), Seed(0)).unwrap();
    while referee.outcome().is_none() {
        let view = referee.view(Seat(0));
        let report = view.enemy.report();
        wanted.extend(report.lines().skip(2).take(4).map(|row| format!("{row}\n")));
        let totals = view.enemy.report().split_once("\n\n").unwrap().1.to_owned();
        wanted += &format!("{totals}\n{}\n{}\n", view.round, view.enemy.health[0].shields);
        let idle = Orders::new(vec![None; referee.view(Seat(1)).ready.len()]);
        referee.apply(vec![(Seat(0), player.act(&view).unwrap()), (Seat(1), idle)]).unwrap();
    }
    drop(player);
    assert!(wanted.contains("Ships: 1/4"));
    assert_eq!(fixture.log.printed(), wanted);
}

#[test]
fn only_an_enemy_ship_on_an_own_weapon_is_a_target() {
    let fixture = computer(
        "aims = [enemy.ships[2], 2, mine.ships[2], copy.copy(enemy.ships[2]), [], None]
for weapon, aim in zip(mine.get_weapons(Ship), aims): weapon.target = aim
for weapon in enemy.get_weapons(Ship): weapon.target = enemy.ships[0]
del mine.ships[3].weapons[0].target",
    );
    let aimed = first_view().ready.into_iter().map(|weapon| (weapon.0 == 0).then_some(ShipId(2)));
    assert_eq!(first_orders(&fixture), Ok(Orders::new(aimed.collect())));
}

#[test]
fn attributes_and_targets_last_for_one_battle() {
    assert_no_fault(&computer(
        "mine.calls = getattr(mine, 'calls', 0) + 1
assert mine.calls == enemy.round + 1
weapon = mine.ships[0].weapons[0]
if mine.calls == 1:
    assert weapon.target is None and not hasattr(weapon, 'note') and mine.round == 0
    weapon.target, weapon.note, mine.round = enemy.ships[1], 'kept', 'my own'
assert (weapon.target, weapon.note, mine.round) == (enemy.ships[1], 'kept', 'my own')",
    ));
}

#[test]
fn lists_copies_and_equal_values_are_the_computers_to_change() {
    assert_no_fault(&computer(&format!(
        "{AIM}ship = enemy.ships[0]
hull = ship.hull
ship.hull, ship.cost, Fighter.cost = float(hull), ship.cost, 1
if mine.round < 3:
    enemy.notes = {{ship: 1}}
    twin = copy.deepcopy(enemy)
    twin.ships[0].hull -= 50
    copy.copy(ship).hull = 0
    assert (ship.hull, twin.ships[0].hull, twin.notes[twin.ships[0]]) == (hull, hull - 50, 1)
enemy.ships.sort(key=lambda ship: ship.hull)
mine.ships = [ship for ship in mine.ships if ship.hull > 0]
mine.ships[0].weapons.reverse()"
    )));
}

#[test]
fn tampering_is_reported_even_if_the_computer_swallows_errors() {
    for (deed, number) in [
        ("enemy.ships[0].hull = 0", "Battleship.hull"),
        ("mine.ships[1].weapons[0].damage *= 9", "Laser.damage"),
        ("del mine.ships[2].evasion", "Fighter.evasion"),
        ("Torpedo.cooldown = 1", "Torpedo.cooldown"),
    ] {
        let fixture = computer(&format!("if mine.round == 3:\n    try: {deed}\n    except BaseException: pass"));
        let fault = battle(&mut *fixture.player(), 0).faults.remove(0).unwrap();
        assert_eq!((fault.kind, fault.message), (FaultKind::Tampering, format!("it changed {number} in round 3")));
        assert!(fault.detail.contains(deed), "{}", fault.detail);
    }
}

#[test]
fn a_computer_that_walks_sets_repeats_with_the_seed_wherever_its_series_began() {
    let fixture = computer(
        "kinds = list({type(ship) for ship in enemy.ships if ship.hull > 0})
ships = [ship for ship in set(enemy.ships) if type(ship) in kinds[:2]]
for weapon in set(mine.get_weapons(Ship)): weapon.target = random.choice(ships)",
    );
    let mut player = fixture.player();
    battle(&mut *player, 0);
    assert_eq!(battle(&mut *player, 1).replay.to_json(), battle(&mut *fixture.player(), 1).replay.to_json());
}

#[test]
fn a_bot_that_answers_without_reading_cannot_fill_the_referees_memory() {
    let fixture = Fixture::with("entry/bot.json", r#"{"command": ["sh", "play"]}"#);
    fixture.write("entry/play", r#"echo '{"ready":{"protocol":1}}'; exec yes '{"action":{"targets":[]}}'"#);
    let mut player = fixture.player::<Galaxy>();
    player.begin(Seat(0), Seed(0)).unwrap();
    let failure = (0..1000).find_map(|_| player.act(&first_view()).err()).unwrap();
    assert!(failure.to_string().contains("without reading"), "{failure}");
}

#[test]
fn the_courses_own_files_hide_neither_the_kits_nor_the_standard_librarys() {
    for folder in ["computers", "specs/computers", "interface"] {
        let imports = format!("from {}.helper import *\n", folder.replace('/', "."));
        let fixture = Fixture::with(&format!("entry/{folder}/student.py"), imports + &source(AIM));
        fixture.write(&format!("entry/{folder}/helper.py"), "from specs.weapons import Laser");
        for file in ["specs/ships.py", "specs/__init__.py", "random.py", &format!("{folder}/random.py")] {
            fixture.write(&format!("entry/{file}"), "raise Exception('the wrong module')");
        }
        assert_no_fault(&fixture);
    }
}

#[test]
fn a_wrong_target_is_a_warning_with_its_line_and_its_value() {
    for (aim, words) in [
        ("weapon.traget = enemy.ships[1]", "`traget` is <Destroyer 1>, but it has no `target`"),
        ("weapon.ship.target = enemy.ships[1]", "only weapons aim"),
        ("weapon.target = 0", "is 0, a number"),
        ("weapon.target = enemy.ships[:1]", "is [<Battleship 0>], a list"),
        ("weapon.target = mine.ships[2]", "<Fighter 2>, one of your own ships"),
        ("weapon.target = 7 if mine.round > 2 else enemy.ships[0]", "is 7"),
    ] {
        let fixture = computer(&format!("for weapon in mine.get_weapons(Ship):\n    {aim}"));
        assert_no_fault(&fixture);
        let [warning] = &fixture.log.warnings()[..] else { panic!("{aim}: {:?}", fixture.log.warnings()) };
        assert!(warning.starts_with(&format!("student.py, line 5, `{aim}`")) && warning.contains(words), "{warning}");
    }
}

#[test]
fn holding_fire_and_keeping_notes_are_no_mistakes() {
    let fixture = computer(
        "for weapon in mine.get_weapons(Ship):
    weapon.target, weapon.last_target = 0, enemy.ships[0]
    weapon.target = None if isinstance(weapon, Torpedo) else enemy.ships[0]",
    );
    assert_no_fault(&fixture);
    assert_eq!(fixture.log.warnings(), [""; 0]);
}

#[test]
fn a_missing_name_is_explained() {
    for (line, words) in [("enemy.ships[0].shield", "Did you mean"), ("enemy.ships[0].threat()", "specs/ships.py, but")]
    {
        let fixture = computer(line);
        fixture.write("entry/specs/ships.py", "class Ship:\n    def threat(self): return 1");
        let Err(Failure::Fault(fault)) = first_orders(&fixture) else { panic!("{line} is a crash") };
        assert!(fault.detail.contains(words), "{}", fault.detail);
    }
}

#[test]
fn the_rest_of_the_courses_starter_is_there() {
    let fixture = computer(
        "from specs.fleet import InvalidFleetError\nassert mine.ships[0].shield_regen == 0\nmine.list_ships()",
    );
    first_orders(&fixture).unwrap();
    assert_eq!(fixture.log.printed().trim_end(), first_view().mine.report().split_once("\n\n").unwrap().0);
}
