"""Plays a computer that was written for the Galaxy Conflict course: `set_targets(myFleet, enemyFleet)`."""

from __future__ import annotations

import sys
from collections.abc import Callable

from . import mirror
from .faults import Faults
from .loading import COURSE, package
from .mirror import GUARDED, Fleet
from .wire import Json, update


def offer_modules() -> None:
    """Makes the course's modules importable under every edition's names, ahead of any copy in the entry."""
    weapons = {kind.__name__: kind for kind in (mirror.Weapon, *mirror.WEAPONS.values())}
    ships = {kind.__name__: kind for kind in (mirror.Ship, *mirror.SHIPS.values())}
    ships = {**weapons, **ships, "Frigate": ships["Fighter"]}
    for name, contents in (("weapon", weapons), ("ship", ships), ("fleet", {**ships, "Fleet": Fleet})):
        vars(package(f"{COURSE}.{name}")).update(contents)
        vars(package(f"{COURSE}.{name}s")).update(contents)


class Computer:
    """Keeps a mirror of the battle up to date, and reads the computer's targets off it."""

    takes_changes = True

    def __init__(self, set_targets: Callable[[Fleet, Fleet], object], faults: Faults) -> None:
        self._set_targets = set_targets
        self._faults = faults
        self._view: Json = {}
        self._clock: Json = {}

    def begin(self, seat: int) -> None:
        self._view = {}

    def act(self, sight: Json) -> str:
        if "changes" in sight:
            update(self._view, sight["changes"])
        else:
            self._take(sight["view"])
        self._clock["round"] = self._view["round"]
        self._set_targets(self._mine, self._enemy)
        weapons, place_of = self._mine._kit_weapons, self._places.get
        # Written by hand, since the encoder takes longer to start than this takes to finish.
        targets = ",".join([place_of(id(weapons[ready].target), "null") for ready in self._view["ready"]])
        return f'{{"targets":[{targets}]}}'

    def end(self, sight: Json) -> None:
        pass

    def _take(self, view: Json) -> None:
        """Builds the mirror, and puts its own numbers into the view, where the changes will land on them."""
        if not self._view:
            self._mine, self._enemy = (Fleet(view["setup"][side], self._clock) for side in ("mine", "enemy"))
            self._places = {id(ship): str(place) for place, ship in enumerate(self._enemy._kit_ships)}
            GUARDED.clear()
        for fleet, side, statistics in (
            (self._mine, "mine", "my_statistics"),
            (self._enemy, "enemy", "enemy_statistics"),
        ):
            numbers = [vars(ship._kit_numbers) for ship in fleet._kit_ships]
            for own, health in zip(numbers, view[side]["health"]):
                own.update(health)
            view[side]["health"], fleet._kit_statistics = numbers, view[statistics]
            GUARDED.update({id(part): (part, self._tampered) for part in (*fleet._kit_ships, *fleet._kit_weapons)})
        self._view = view

    def _tampered(self, number: str) -> None:
        self._faults.at(sys._getframe(), "tampering", f"it changed {number} in round {self._clock['round']}")
