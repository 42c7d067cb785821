"""Tests of your computer. Run them with `python -m pytest`, and add your own."""

from pathlib import Path

from computers.student import set_targets

import wardroom

FOLDER = Path(__file__).parent
FLEET = FOLDER / "fleets" / "student.txt"
RULES = FOLDER / "rules.toml" if (FOLDER / "rules.toml").exists() else None


def test_no_weapon_aims_at_a_wreck():
    mine, enemy = wardroom.galaxy.fleets(FLEET, "swarm", rules=RULES)
    for ship in enemy.ships[:-1]:
        ship.hull = 0

    set_targets(mine, enemy)

    for ship in mine.ships:
        for weapon in ship.weapons:
            assert weapon.target is enemy.ships[-1]


def test_it_beats_random_with_the_same_fleet():
    results = [wardroom.galaxy.battle(FLEET, FLEET, left_computer=set_targets, rules=RULES, seed=n) for n in range(3)]
    assert [result["winner"] for result in results].count("left") >= 2
