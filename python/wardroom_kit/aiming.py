"""Says why a weapon that its author meant to aim has no target."""

from __future__ import annotations

import sys
from collections.abc import Callable, Container, Iterator
from typing import Optional

from .mirror import Fleet, Part, Ship, Weapon

# A file and a line in it.
Line = Optional[tuple[str, int]]
Warn = Callable[[Line, str], None]

# Noting an assignment is slow, so only a few are noted, in a few rounds.
MAX_ROUNDS = 4
MAX_ASSIGNMENTS = 5000


class Inspector:
    """Watches a computer's first round, and the round after a wrong target, to see which lines do the aiming."""

    def __init__(self, warn: Warn) -> None:
        self.is_due = True
        self._warn = warn
        self._rounds_left = MAX_ROUNDS
        self._said: set[object] = set()

    def watch(self, aim: Callable[[], object], mine: Fleet, enemies: Container[int]) -> None:
        """Calls `aim`, and then warns of its mistakes. `enemies` holds the `id` of each ship that may be a target."""
        self.is_due = False
        self._rounds_left -= 1
        lines = _assignments_in(aim)
        for weapon in mine._kit_weapons:
            for part, name, message in _mistakes(weapon, enemies):
                line = lines.get((id(part), name))
                if name not in self._said and (name, line) not in self._said:
                    self._said.add((name, line) if line else name)
                    self._rounds_left = 0
                    if len(self._said) <= MAX_ROUNDS:
                        self._warn(line, message)

    def note_unaimed(self, mine: Fleet, enemies: Container[int]) -> None:
        """After a round in which a weapon had no target, decides whether to watch the next."""
        if self._rounds_left:
            self.is_due = any(it.target is not None and id(it.target) not in enemies for it in mine._kit_weapons)


def _assignments_in(aim: Callable[[], object]) -> dict[tuple[int, str], Line]:
    """The line that last assigned each attribute of each ship and weapon."""
    lines: dict[tuple[int, str], Line] = {}
    count = 0

    def note(part: Part, name: str, value: object) -> None:
        nonlocal count
        caller = sys._getframe(1)
        lines[id(part), name] = (caller.f_code.co_filename, caller.f_lineno)
        count += 1
        if count == MAX_ASSIGNMENTS:
            stop()
        object.__setattr__(part, name, value)

    def stop() -> None:
        if "__setattr__" in vars(Part):
            del Part.__setattr__

    Part.__setattr__ = note  # type: ignore[assignment]
    try:
        aim()
    finally:
        stop()
    return lines


def _mistakes(weapon: Weapon, enemies: Container[int]) -> Iterator[tuple[Part, str, str]]:
    """The object and the attribute of each mistake, and what to say about it."""
    target = weapon.target
    if target is not None:
        if id(target) not in enemies:
            import reprlib

            wrong = f"a weapon's target is {reprlib.repr(target)}, {_what_is(target, weapon)}"
            yield weapon, "target", f"{wrong}. The weapon hits nothing until its target is one of enemyFleet.ships."
        return
    for name, value in vars(weapon).items():
        if name != "ship" and isinstance(value, Ship) and _is_like_target(name):
            yield weapon, name, f"a weapon's `{name}` is {value!r}, but it has no `target`. Did you mean `target`?"
    aimed = vars(weapon.ship).get("target")
    if isinstance(aimed, Ship) and all(other.target is None for other in weapon.ship._kit_weapons):
        yield weapon.ship, "target", f"a ship's `target` is {aimed!r}, but only weapons aim. Set each `weapon.target`."


def _what_is(target: object, weapon: Weapon) -> str:
    if isinstance(target, Ship):
        return (
            "one of your own ships" if target.fleet is weapon.ship.fleet else "a copy, or a ship of an earlier battle"
        )
    if isinstance(target, (list, tuple, set)):
        return f"a {type(target).__name__} and not one ship"
    return "a number and not a ship" if isinstance(target, (int, float)) else "which is not a ship"


def _is_like_target(name: str) -> bool:
    import difflib

    return difflib.SequenceMatcher(None, name.lower(), "target").ratio() >= 0.75
