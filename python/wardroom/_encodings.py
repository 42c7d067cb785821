"""Each game's views as arrays, and its actions as numbers."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Game

View = dict[str, Any]
Array = NDArray[np.float32]


class Encoding(ABC):
    """An action is made of one or more choices, each a number below `actions`."""

    actions: int
    shape: tuple[int, ...]
    high: float = 1.0

    @abstractmethod
    def observe(self, view: View, choices: list[int]) -> Array:
        """The view, after these choices of the coming action."""

    @abstractmethod
    def legal(self, game: Game, seat: int, view: View) -> list[int]:
        """The choices that the seat can make now."""

    @abstractmethod
    def action(self, choices: list[int]) -> Any:
        """The game's action for these choices."""

    def choices_in_an_action(self, view: View) -> int:
        return 1


class Listed(Encoding):
    """A choice is a place in `Game.all_actions`."""

    def __init__(self, game: Game) -> None:
        self._all = game.all_actions()
        self._places = {repr(action): place for place, action in enumerate(self._all)}
        self.actions = len(self._all)
        self.shape = self.observe(game.view(0), []).shape

    def legal(self, game: Game, seat: int, view: View) -> list[int]:
        return [self._places[repr(action)] for action in game.legal_actions(seat)]

    def action(self, choices: list[int]) -> Any:
        return self._all[choices[0]]


class Inertia(Listed):
    """Planes: wall, stop, mine, gem, extra life, you, rivals, 1 / your lives, and your lead over the best rival."""

    def observe(self, view: View, choices: list[int]) -> Array:
        you = view["players"][view["seat"]]
        rivals = [player for player in view["players"] if player is not you and player["row"] is not None]
        planes = np.zeros((view["rows"], view["cols"], 9), np.float32)
        planes[..., :5] = _planes(view["grid"], "WSMGL")
        for player in (you, *rivals):
            if player["row"] is not None:
                planes[player["row"], player["col"], 5 if player is you else 6] = 1
        planes[..., 7] = 1 / you["lives"] if you["lives"] else 0
        lead = you["score"] - max((rival["score"] for rival in rivals), default=you["score"])
        planes[..., 8] = (1 + math.tanh(lead / 50)) / 2
        return planes


class Subs(Listed):
    """Planes: each mark in the enemy's waters, each in your own, 1 / the next ship's length, and 1 / sonar's number."""

    MARKS = "~@.*X-?"

    def observe(self, view: View, choices: list[int]) -> Array:
        enemy, own = (_planes(view[side]["rows"], self.MARKS) for side in ("enemy", "own"))
        next_ship = np.full((*own.shape[:2], 1), 1 / view["to_place"][0]["length"] if view["to_place"] else 0)
        sonar = np.zeros_like(next_ship, float)
        for shot in view["enemy"]["shots"]:
            if shot.get("distance"):
                sonar[int(shot["cell"][1:]) - 1, ord(shot["cell"][0]) - ord("A")] = 1 / shot["distance"]
        return np.concatenate([enemy, own, next_ship, sonar], axis=2).astype(np.float32)


class Galaxy(Encoding):
    """A choice is the target of the next ready weapon. The numbers are that weapon's, the enemy's ships', and yours."""

    WEAPON = ("damage", "accuracy", "hull_modifier", "armor_modifier", "shields_modifier")
    LAYERS = ("hull", "armor", "shields")
    SHIP = ("damage_per_round", "evasion", "point_defense", "cost")
    # Damage and layers are counted in this many points.
    UNIT = 1000
    high = float(np.finfo(np.float32).max)

    def __init__(self, game: Game) -> None:
        # Random fleets differ from game to game, so there is room for as many ships as the budget buys.
        rules = game.view(0)["setup"]["rules"]
        self.actions = rules["budget"] // min(ship["cost"] for ship in rules["classes"].values())
        self.shape = self.observe(game.view(0), []).shape

    def observe(self, view: View, choices: list[int]) -> Array:
        weapons = [view["setup"]["mine"]["weapons"][ready] for ready in view["ready"]]
        weapon = np.zeros(len(self.WEAPON))
        if len(choices) < len(weapons):
            weapon[:] = [weapons[len(choices)][name] for name in self.WEAPON]
            weapon[0] /= self.UNIT
        aimed = np.zeros(self.actions)
        for target, earlier in zip(choices, weapons):
            aimed[target] += earlier["damage"] / self.UNIT
        ships = [self._ships(view, side).ravel() for side in ("enemy", "mine")]
        return np.concatenate([weapon, aimed, *ships]).astype(np.float32)

    def legal(self, game: Game, seat: int, view: View) -> list[int]:
        return [place for place, health in enumerate(view["enemy"]["health"]) if health["hull"] > 0]

    def action(self, choices: list[int]) -> Any:
        return {"targets": choices}

    def choices_in_an_action(self, view: View) -> int:
        return len(view["ready"])

    def _ships(self, view: View, side: str) -> NDArray[np.float64]:
        """A row for each ship, which is zeros for a wreck."""
        rows = np.zeros((self.actions, len(self.LAYERS) + len(self.SHIP)))
        for place, (ship, health) in enumerate(zip(view["setup"][side]["ships"], view[side]["health"])):
            if health["hull"] > 0:
                rows[place] = [*(health[layer] for layer in self.LAYERS), *(ship[name] for name in self.SHIP)]
        rows[:, : len(self.LAYERS) + 1] /= self.UNIT
        return rows


def _planes(rows: list[str], letters: str) -> NDArray[np.bool_]:
    """For each cell, which of the letters it holds."""
    cells = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1, 1)
    return np.equal(cells, np.frombuffer(letters.encode(), np.uint8))


ENCODINGS: dict[str, Callable[[Game], Encoding]] = {"galaxy": Galaxy, "inertia": Inertia, "subs": Subs}
