"""A targeting computer for Galaxy Conflict. Try it with `wardroom bot check galaxy FOLDER`."""

import random

from specs.fleet import Fleet
from specs.ships import Ship
from specs.weapons import Torpedo, Weapon


def set_targets(myFleet: Fleet, enemyFleet: Fleet) -> None:
    """Called once a round, to give each of your weapons a target. `myFleet.round` counts the rounds from 0."""
    # Destroyed ships stay in the list.
    enemies = [ship for ship in enemyFleet.ships if ship.hull > 0]
    for ship in myFleet.ships:
        for weapon in ship.weapons:
            weapon.target = choose(weapon, enemies)


def choose(weapon: Weapon, enemies: list[Ship]) -> Ship:
    """Some ideas: shots at a ship that is already doomed are wasted, and each weapon suits one layer best."""
    if isinstance(weapon, Torpedo):
        least = min(ship.pd for ship in enemies)
        return random.choice([ship for ship in enemies if ship.pd == least])
    return min(enemies, key=lambda ship: ship.hull + ship.armor + ship.shields)


# Wardroom skips this block. It runs when you start this file yourself, so a debugger can stop anywhere above.
if __name__ == "__main__":
    from pathlib import Path

    import wardroom

    folder = Path(__file__).resolve().parent.parent
    rules = folder / "rules.toml" if (folder / "rules.toml").exists() else None
    fleet = folder / "fleets" / "student.txt"
    result = wardroom.galaxy.battle(fleet, fleet, left_computer=set_targets, right_computer="random", rules=rules)
    print(f"You are on the left. The winner after {result['rounds']} rounds: {result['winner']}")
