"""Galaxy Conflict's fleets and battles in your own process, where tests and debuggers can reach them."""

from __future__ import annotations

import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any, Union

from wardroom_kit.aiming import Line
from wardroom_kit.course import Computer, share_numbers
from wardroom_kit.mirror import Fleet

from . import _native

__all__ = ["battle", "fleets"]

Path = Union[str, "os.PathLike[str]"]
SetTargets = Callable[[Fleet, Fleet], object]


def fleets(mine: Path, enemy: Path, *, rules: Path | None = None, seed: int | None = None) -> tuple[Fleet, Fleet]:
    """The two arguments of `set_targets` before round 0. Each fleet is a file or a bundled name.

    They are in no battle, so a test may change their numbers: `enemy.ships[0].hull = 0` makes a wreck.
    """
    view = _native.Game("galaxy", fleets=(mine, enemy), rules=rules, seed=seed).view(0)
    own, other = (Fleet(view["setup"][side], view) for side in ("mine", "enemy"))
    share_numbers(own, other, view)
    return own, other


def battle(
    left: Path,
    right: Path,
    *,
    left_computer: SetTargets | Path = "random",
    right_computer: SetTargets | Path = "random",
    rules: Path | None = None,
    seed: int | None = None,
    record: Path | None = None,
) -> dict[str, Any]:
    """Fights one battle, and returns what `wardroom galaxy battle --json` prints.

    A computer is a `set_targets` function, a built-in name or a bot's path. A function runs in this process with no
    time limit, and its exceptions reach you. `record` names a file for the replay.
    """
    computers = [_InProcess(it) if callable(it) else it for it in (left_computer, right_computer)]
    try:
        return _native.battle((left, right), computers, rules, seed, record)
    finally:
        for computer in computers:
            if isinstance(computer, _InProcess):
                computer.release()


class _Tampered(BaseException):
    """Ends the call of a computer that has tampered. `except Exception` does not catch it."""


class _InProcess:
    """A `set_targets` function behind the mirror that the sandbox uses."""

    def __init__(self, set_targets: SetTargets) -> None:
        # A name is part of a battle's seed, and the command names a bot after its file.
        file = getattr(getattr(set_targets, "__code__", None), "co_filename", "")
        self.name = os.path.splitext(os.path.basename(file))[0] if file.endswith(".py") else "student"
        self._computer = Computer(set_targets, self._tampered, _warn)
        self._tampering: tuple[str, str] | None = None
        self._random = random.getstate()

    def begin(self, seed: int) -> None:
        self._random = random.Random(seed).getstate()

    def act(self, view: dict[str, Any]) -> str | tuple[str, str]:
        """The orders as JSON, or the message and the detail of a fault."""
        # Each computer has `random` to itself, as it would in its own process.
        callers = random.getstate()
        random.setstate(self._random)
        try:
            orders = self._computer.act({"view": view})
        except _Tampered:
            orders = ""
        finally:
            self._random = random.getstate()
            random.setstate(callers)
        if self._tampering:
            message, detail = self._tampering
            warnings.warn(f"tampering: {message}, so random aims from here on\n{detail}", RuntimeWarning, stacklevel=3)
        return self._tampering or orders

    def release(self) -> None:
        self._computer.release()

    def _tampered(self, message: str) -> None:
        ours = (__file__, os.path.dirname(sys.modules[Computer.__module__].__file__ or __file__))
        own_frames = [frame for frame in traceback.extract_stack() if not frame.filename.startswith(ours)]
        self._tampering = self._tampering or (message, "".join(traceback.format_list(own_frames[-1:])))
        raise _Tampered


def _warn(line: Line, message: str) -> None:
    warnings.warn_explicit(message, RuntimeWarning, *(line or ("set_targets", 0)))
