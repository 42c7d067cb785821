"""The course's fleets, ships and weapons: one computer's own picture of a battle.

Every number comes from the referee. A computer may hang its own attributes on these objects, so the kit's all start
with `_kit_`.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from .wire import Json

# By `id`, the parts of the battle in progress, each with what to call when it is tampered with. Copies are not here,
# so a computer may work out damage on a copy.
GUARDED: dict[int, tuple[Part, Callable[[str], None]]] = {}


class Number(property):
    """A property that reads at the speed of C, and lets nothing but its own value be assigned."""


def _number(name: str) -> Any:
    def assign(part: Part, value: object = None) -> None:
        if id(part) not in GUARDED:
            setattr(part._kit_numbers, name, value)
        elif value != getattr(part, name):
            _, report = GUARDED[id(part)]
            report(f"{type(part).__name__}.{name}")

    return Number(attrgetter(f"_kit_numbers.{name}"), assign, assign)


class Kind(type):
    """The type of the classes below, which guards their numbers too, and hashes them alike in every run."""

    def __setattr__(cls, name: str, value: object) -> None:
        if not isinstance(getattr(cls, name, None), Number):
            super().__setattr__(name, value)
            return
        for part, _ in GUARDED.values():
            if isinstance(part, cls):
                setattr(part, name, value)

    def __hash__(cls) -> int:
        return hash(cls.__name__)


class Part(metaclass=Kind):
    """A ship or a weapon. It hashes by its place in the fleet, so that a set of them has one order in every run."""

    _kit_index: int
    _kit_numbers: SimpleNamespace

    def __new__(cls, index: int) -> Any:
        part = object.__new__(cls)
        part._kit_index = index
        return part

    def __hash__(self) -> int:
        return self._kit_index

    def __getnewargs__(self) -> tuple[int]:
        return (self._kit_index,)

    def __getstate__(self) -> Json:
        return {**vars(self), "_kit_numbers": SimpleNamespace(**vars(self._kit_numbers))}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._kit_index}>"


class Weapon(Part):
    """A weapon, whose `target` is a plain attribute."""

    ship: Ship
    target: Ship | None = None

    damage: float = _number("damage")
    accuracy: float = _number("accuracy")
    cooldown: int = _number("cooldown")
    max_cooldown: int = _number("max_cooldown")
    hull_modifier: float = _number("hull_modifier")
    armor_modifier: float = _number("armor_modifier")
    shield_modifier: float = _number("shield_modifier")
    shields_modifier: float = _number("shields_modifier")


class Ship(Part):
    """A ship, afloat or not."""

    fleet: Fleet
    weapons: list[Weapon]
    _kit_spec: Json
    _kit_weapons: list[Weapon]

    hull: float = _number("hull")
    armor: float = _number("armor")
    shields: float = _number("shields")
    max_hull: float = _number("max_hull")
    max_armor: float = _number("max_armor")
    max_shields: float = _number("max_shields")
    pd: float = _number("pd")
    evasion: float = _number("evasion")
    cost: int = _number("cost")
    base: float = _number("base")
    shield_regen: float = _number("shield_regen")

    def __str__(self) -> str:
        layers = " | ".join(f"{int(points):>4}" for points in (self.hull, self.armor, self.shields))
        modules, dps = self._kit_spec["modules"], self._kit_spec["dps"]
        return (
            f"{type(self).__name__[0]} | {modules:>7} | {layers} | {self.pd:>4.0%} | {self.evasion:>3.0%} | {dps:>3} |"
        )


class Railgun(Weapon):
    """The weapon that a fleet file writes as R."""

    __module__ = "specs.weapons"


class Laser(Weapon):
    """The weapon that a fleet file writes as L."""

    __module__ = "specs.weapons"


class Torpedo(Weapon):
    """The weapon that a fleet file writes as T."""

    __module__ = "specs.weapons"


class Fighter(Ship):
    """The ship that a fleet file writes as F."""

    __module__ = "specs.ships"


class Destroyer(Ship):
    """The ship that a fleet file writes as D."""

    __module__ = "specs.ships"


class Cruiser(Ship):
    """The ship that a fleet file writes as C."""

    __module__ = "specs.ships"


class Battleship(Ship):
    """The ship that a fleet file writes as B."""

    __module__ = "specs.ships"


class InvalidFleetError(Exception):
    """The course's name for an illegal fleet. Nothing raises it here, since fleets are checked before a battle."""


class InvalidShipError(Exception):
    """The course's name for an illegal ship. Nothing raises it here."""


WEAPONS: dict[str, type[Weapon]] = {kind.__name__.lower(): kind for kind in (Railgun, Laser, Torpedo)}
SHIPS: dict[str, type[Ship]] = {kind.__name__.lower(): kind for kind in (Fighter, Destroyer, Cruiser, Battleship)}
ERRORS = (InvalidFleetError, InvalidShipError)


class Round:
    """`fleet.round`, until the computer gives that a value of its own."""

    def __get__(self, fleet: Fleet | None, owner: type) -> Any:
        return self if fleet is None else fleet._kit_clock["round"]


class Fleet:
    """A fleet. Its lists are the computer's to sort, filter or replace, so the kit keeps its own."""

    round = Round()

    def __init__(self, roster: Json, clock: Json) -> None:
        self.name: str = roster["name"]
        self._kit_clock = clock
        self._kit_statistics: Json = {}
        self._kit_ships = [self._kit_ship(index, spec) for index, spec in enumerate(roster["ships"])]
        self._kit_weapons = [self._kit_weapon(index, spec) for index, spec in enumerate(roster["weapons"])]
        self.ships = self._kit_ships.copy()

    def get_weapons(self, ship_class: type = Ship) -> list[Weapon]:
        """The weapons of the living ships of this class."""
        ships = (ship for ship in self._kit_ships if ship.hull > 0 and isinstance(ship, ship_class))
        return [weapon for ship in ships for weapon in ship._kit_weapons]

    def get_stats(self) -> Json:
        """The fleet's totals, in the spellings of both editions: `cost_total` and `total_cost`."""
        totals = self._kit_statistics.items()
        others = {"total_" + name.removesuffix("_total"): value for name, value in totals if name.endswith("_total")}
        return {**self._kit_statistics, **others}

    def list_ships(self) -> None:
        """Prints the table of the fleet's ships."""
        heading = "T | Modules |    H |    A |    S |   PD |   E | DPS |"
        print(heading, "".join(mark if mark == "|" else "=" for mark in heading), *self.ships, sep="\n")

    def __str__(self) -> str:
        return (
            "Fleet {name}\n{line}\nShips: {ships}/{ships_total}, Command Points: {cost}/{cost_total}\n"
            "Hull: {hull}/{hull_total}, Armor: {armor}/{armor_total}, Shields: {shields}/{shields_total}"
        ).format(name=self.name, line="=" * 57, **self._kit_statistics)

    def _kit_ship(self, index: int, spec: Json) -> Ship:
        ship: Ship = SHIPS[spec["class"]](index)
        ship.fleet, ship.weapons, ship._kit_weapons, ship._kit_spec = self, [], [], spec
        whole = spec["max"]
        ship._kit_numbers = SimpleNamespace(
            max_hull=whole["hull"],
            max_armor=whole["armor"],
            max_shields=whole["shields"],
            pd=spec["point_defense"],
            evasion=spec["evasion"],
            cost=spec["cost"],
            base=spec["base"],
            # Some editions of the course let shields grow back. The referee has no such number.
            shield_regen=0,
        )
        return ship

    def _kit_weapon(self, index: int, spec: Json) -> Weapon:
        weapon: Weapon = WEAPONS[spec["kind"]](index)
        weapon.ship, weapon.target = self._kit_ships[spec["ship"]], None
        weapon._kit_numbers = SimpleNamespace(
            **spec, max_cooldown=spec["cooldown"], shield_modifier=spec["shields_modifier"]
        )
        weapon.ship.weapons.append(weapon)
        weapon.ship._kit_weapons.append(weapon)
        return weapon
