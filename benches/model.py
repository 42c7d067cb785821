"""The yardstick: battles with random targets in one Python process, an object for each ship as the course has it.

Run as `model.py ROSTER BATTLES`, it prints the seconds that they took.
"""

from __future__ import annotations

import json
import random
import sys
import time
from typing import Any

Json = dict[str, Any]


class Gun:
    def __init__(self, spec: Json) -> None:
        self.guided, self.cooldown, self.accuracy = spec["kind"] == "torpedo", spec["cooldown"], spec["accuracy"]
        self.blows = [spec["damage"] * spec[f"{layer}_modifier"] for layer in ("shields", "armor", "hull")]

    def shoot(self, ship: Ship) -> None:
        if random.random() < self.accuracy * (1 - (ship.point_defense if self.guided else ship.evasion)):
            if ship.shields > 0 and not self.guided:
                ship.shields -= self.blows[0]
            elif ship.armor > 0:
                ship.armor -= self.blows[1]
            else:
                ship.hull -= self.blows[2]


class Ship:
    def __init__(self, spec: Json) -> None:
        self.cost, self.evasion, self.point_defense = spec["cost"], spec["evasion"], spec["point_defense"]
        self.hull, self.armor, self.shields = (spec["max"][layer] for layer in ("hull", "armor", "shields"))
        self.guns: list[Gun] = []


def built(roster: Json) -> list[Ship]:
    ships = [Ship(spec) for spec in roster["ships"]]
    for spec in roster["weapons"]:
        ships[spec["ship"]].guns.append(Gun(spec))
    return ships


def fight(left: list[Ship], right: list[Ship]) -> None:
    number = 0
    while left and right:
        volleys: dict[int, list[tuple[Ship, Gun, Ship]]] = {1: [], 2: [], 4: [], 8: []}
        for ships, enemies in (left, right), (right, left):
            for ship in ships:
                for gun in ship.guns:
                    volleys[ship.cost].append((ship, gun, random.choice(enemies)))
        for volley in volleys.values():
            for _, gun, target in [shot for shot in volley if shot[0].hull > 0 and number % shot[1].cooldown == 0]:
                gun.shoot(target)
        left, right = ([ship for ship in ships if ship.hull > 0] for ships in (left, right))
        number += 1


roster, began = json.loads(sys.argv[1]), time.perf_counter()
for _ in range(int(sys.argv[2])):
    fight(built(roster), built(roster))
print(time.perf_counter() - began)
