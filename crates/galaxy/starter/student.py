"""A targeting computer for Galaxy Conflict. Try it with `wardroom bot check galaxy FOLDER`."""

import random

from specs.fleet import Fleet
from specs.weapons import Railgun


def set_targets(myFleet: Fleet, enemyFleet: Fleet) -> None:
    """Called once a round, to give your weapons their targets. `myFleet.round` counts the rounds from 0."""
    # Destroyed ships stay in the list, so leave them out.
    enemies = [ship for ship in enemyFleet.ships if ship.hull > 0]
    least_evasion = min(ship.evasion for ship in enemies)
    easy_to_hit = [ship for ship in enemies if ship.evasion == least_evasion]

    # get_weapons() gives the weapons of your living ships.
    for weapon in myFleet.get_weapons():
        if myFleet.round % weapon.cooldown != 0:
            continue  # It is reloading.
        if isinstance(weapon, Railgun):
            weapon.target = random.choice(easy_to_hit)
        else:
            # Lasers and torpedoes deserve better than this. `bot check` tells you what to try next.
            weapon.target = random.choice(enemies)


# Wardroom skips this block. It runs when you start this file yourself, so a debugger can stop anywhere above.
if __name__ == "__main__":
    from pathlib import Path

    import wardroom

    folder = Path(__file__).resolve().parent.parent
    rules = folder / "rules.toml" if (folder / "rules.toml").exists() else None
    fleet = folder / "fleets" / "student.txt"
    result = wardroom.galaxy.battle(fleet, fleet, left_computer=set_targets, right_computer="random", rules=rules)
    print(f"You are on the left. The winner after {result['rounds']} rounds: {result['winner']}")
