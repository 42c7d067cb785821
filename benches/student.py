"""The course's random computer, as a student would write it."""

import random

from specs.fleet import Fleet


def set_targets(myFleet: Fleet, enemyFleet: Fleet) -> None:
    alive = [ship for ship in enemyFleet.ships if ship.hull > 0]
    for ship in myFleet.ships:
        for weapon in ship.weapons:
            weapon.target = random.choice(alive)
