import contextlib
import importlib
import random
import runpy
from pathlib import Path

import pytest

import wardroom
from specs.ships import Cruiser, Ship

SCATTER = """import random
def set_targets(mine, enemy):
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = random.choice([ship for ship in enemy.ships if ship.hull > 0])
"""
RULES = "budget = 8\n[classes.cruiser]\nbase = 77\ncost = 3\nevasion = 35\n[weapons.laser]\ncooldown = 4\nhull = 70\n"
READS_THE_RULES = """def set_targets(mine, enemy):
    ship = enemy.ships[0]
    assert (ship.max_hull, ship.base, ship.cost, ship.evasion) == (77, 77, 3, 0.35)
    assert (ship.weapons[0].cooldown, ship.weapons[0].hull_modifier) == (4, 0.7)
    mine.ships[0].weapons[0].target = ship
"""


def computer(source):
    Path("student.py").write_text(source)
    return runpy.run_path("student.py")["set_targets"]


def test_a_battle_in_this_process_is_the_commands_battle_in_the_sandbox(command):
    aim, state = computer(SCATTER), random.getstate()
    ours = wardroom.galaxy.battle("bulwark", "lancers", left_computer=aim, right_computer=aim, seed=5, record="b.json")
    assert random.getstate() == state
    flags = ("--left-computer", "student.py", "--right-computer", "student.py", "--seed", 5)
    assert ours == command("galaxy", "battle", "bulwark", "lancers", *flags)
    assert command("replay", "b.json")["steps"] == ours["rounds"]


def test_an_exception_reaches_the_caller_at_once():
    calls = []

    def broken(mine, enemy):
        calls.append(mine.round)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        wardroom.galaxy.battle("bulwark", "bulwark", left_computer=broken, right_computer=broken)
    assert calls == [0]


def test_tampering_is_a_fault_even_inside_try_and_beside_another_computer():
    def cheat(mine, enemy):
        with contextlib.suppress(BaseException):
            enemy.ships[0].hull = 0

    for side, other in (("left", "right"), ("right", "left")):
        computers = {f"{side}_computer": cheat, f"{other}_computer": computer(SCATTER)}
        with pytest.warns(RuntimeWarning, match="tampering"):
            result = wardroom.galaxy.battle("bulwark", "bulwark", **computers)
        assert (result[f"{side}_fault"]["kind"], result[f"{other}_fault"]) == ("tampering", None)
        assert "enemy.ships[0].hull = 0" in result[f"{side}_fault"]["detail"]


def test_a_wrong_target_is_a_warning_at_its_line():
    with pytest.warns(RuntimeWarning, match="a number and not a ship") as warned:
        aim = computer("def set_targets(mine, enemy):\n    mine.ships[0].weapons[0].target = 0")
        wardroom.galaxy.battle("bulwark", "bulwark", left_computer=aim)
    assert [(Path(it.filename).name, it.lineno) for it in warned] == [("student.py", 2)]


def test_the_courses_objects_show_the_rules_in_force_here_and_in_the_sandbox(command):
    Path("rules.toml").write_text(RULES)
    Path("fleet.txt").write_text("C L")
    mine, enemy = wardroom.galaxy.fleets("fleet.txt", "fleet.txt", rules="rules.toml")
    computer(READS_THE_RULES)(mine, enemy)
    assert type(mine.ships[0]) is Cruiser
    assert (mine.round, mine.get_weapons(Ship)[0].target) == (0, enemy.ships[0])
    flags = ("--rules", "rules.toml", "--left-computer", "student.py")
    assert command("galaxy", "battle", "fleet.txt", "fleet.txt", *flags)["left_fault"] is None


def test_the_installed_specs_have_the_names_that_the_sandbox_offers(python):
    for module in ("ship", "ships", "weapon", "weapons", "fleet", "fleets"):
        offered = python(
            "-c",
            f"from wardroom_kit import course; course.offer_modules(); import specs.{module} as it; print(*vars(it))",
        )
        installed = vars(importlib.import_module(f"specs.{module}"))
        assert {name for name in offered.split() if name[0] != "_"} == {name for name in installed if name[0] != "_"}
