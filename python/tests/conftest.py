"""These tests try the installed package: the debug build under `scripts/test`, and in a release its wheel."""

import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARDROOM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("WARDROOM_PYTHON", raising=False)


@pytest.fixture
def python():
    """Runs this Python, which must succeed, and gives what it printed."""

    def run(*arguments, folder=".", typed=""):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8", errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def command(python):
    """Runs a `wardroom` command, and gives its JSON."""
    return lambda *arguments: json.loads(python("-m", "wardroom", *arguments, "--json"))
