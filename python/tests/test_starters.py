"""What a student does in the first ten minutes. A release runs this on each system."""

import re
from pathlib import Path

import pytest

STARTERS = {"galaxy": "computers/student.py", "inertia": "bot.py", "subs": "bot.py"}


@pytest.mark.parametrize(("game", "script"), STARTERS.items())
def test_a_starter_is_accepted_runs_passes_its_tests_and_type_checks(game, script, command, python):
    folder = "Zoë's bot"
    command("bot", "new", game, folder)
    assert Path(folder, "README.md").is_file()
    assert re.search("You won|You did not win|The winner", python(script, folder=folder))
    python("-m", "pytest", "-q", folder=folder)
    python("-m", "mypy", "--strict", "--cache-dir", Path(__file__).with_name(".mypy_cache"), script, folder=folder)
    assert command("bot", "check", game, folder, "--games", 1)["accepted"]


def test_a_starter_passes_its_tests_under_other_rules(command, python):
    Path("season.toml").write_text("budget = 30\n[weapons.railgun]\ncooldown = 2\n")
    command("bot", "new", "galaxy", "mine", "--rules", "season.toml")
    python("-m", "pytest", "-q", folder="mine")


def test_the_debugger_stops_in_a_battle(command, python):
    command("bot", "new", "galaxy", "mine")
    session = "break set_targets, myFleet.round == 3\ncontinue\np ('round', myFleet.round)\nquit\n"
    assert "('round', 3)" in python("-m", "pdb", "computers/student.py", folder="mine", typed=session)
