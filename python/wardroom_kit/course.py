"""Plays a computer that was written for the Galaxy Conflict course: `set_targets(myFleet, enemyFleet)`."""

from __future__ import annotations

from collections.abc import Callable

from . import mirror
from .aiming import Inspector, Warn
from .loading import COURSE, package
from .mirror import GUARDED, Fleet
from .wire import Json, Updater


def offer_modules() -> None:
    """Makes the course's modules importable under every edition's names, ahead of any copy in the entry."""
    weapons = _by_name(mirror.Weapon, *mirror.WEAPONS.values())
    ships = {**weapons, **_by_name(mirror.Ship, *mirror.SHIPS.values(), *mirror.ERRORS), "Frigate": mirror.Fighter}
    for name, contents in (("weapon", weapons), ("ship", ships), ("fleet", {**ships, "Fleet": Fleet})):
        vars(package(f"{COURSE}.{name}")).update(contents)
        vars(package(f"{COURSE}.{name}s")).update(contents)


def _by_name(*classes: type) -> dict[str, type]:
    return {kind.__name__: kind for kind in classes}


class Computer:
    """Keeps a mirror of the battle up to date, and reads the computer's targets off it."""

    takes_changes = True

    def __init__(
        self, set_targets: Callable[[Fleet, Fleet], object], tampered: Callable[[str], None], warn: Warn
    ) -> None:
        self._set_targets = set_targets
        self._report_tampering = tampered
        self._inspector = Inspector(warn)
        self._guarded: list[int] = []
        self._view: Json = {}
        self._clock: Json = {}

    def begin(self, seat: int) -> None:
        self._view = {}

    def act(self, observation: Json) -> str:
        if "kit_changes" in observation:
            self._updater.apply(observation["kit_changes"])
        else:
            self._take(observation["view"])
        self._clock["round"] = self._view["round"]
        if self._inspector.is_due:
            self._inspector.watch(lambda: self._set_targets(self._mine, self._enemy), self._mine, self._places)
        else:
            self._set_targets(self._mine, self._enemy)
        weapons, place_of = self._mine._kit_weapons, self._places.get
        # Written by hand, since the encoder takes longer to start than this takes to finish.
        targets = ",".join([place_of(id(weapons[ready].target), "null") for ready in self._view["ready"]])
        if "null" in targets:
            self._inspector.note_unaimed(self._mine, self._places)
        return f'{{"targets":[{targets}]}}'

    def end(self, observation: Json) -> None:
        pass

    def release(self) -> None:
        """Stops guarding the numbers of the last battle."""
        while self._guarded:
            del GUARDED[self._guarded.pop()]

    def _take(self, view: Json) -> None:
        """Builds the mirror and guards it, or brings it up to date from a whole view."""
        if not self._view:
            self.release()
            self._mine, self._enemy = (Fleet(view["setup"][side], self._clock) for side in ("mine", "enemy"))
            self._places = {id(ship): str(place) for place, ship in enumerate(self._enemy._kit_ships)}
            parts = [part for fleet in (self._mine, self._enemy) for part in (*fleet._kit_ships, *fleet._kit_weapons)]
            self._guarded, tampered = [id(part) for part in parts], self._tampered
            GUARDED.update({id(part): (part, tampered) for part in parts})
        share_numbers(self._mine, self._enemy, view)
        self._view, self._updater = view, Updater(view)

    def _tampered(self, number: str) -> None:
        self._report_tampering(f"it changed {number} in round {self._clock['round']}")


def share_numbers(mine: Fleet, enemy: Fleet, view: Json) -> None:
    """Gives the fleets the view's numbers, and puts their own into the view, where its changes will land on them."""
    for fleet, side, statistics in ((mine, "mine", "my_statistics"), (enemy, "enemy", "enemy_statistics")):
        numbers = [vars(ship._kit_numbers) for ship in fleet._kit_ships]
        for own, health in zip(numbers, view[side]["health"]):
            own.update(health)
        view[side]["health"], fleet._kit_statistics = numbers, view[statistics]
