"""A bot for Inertia. Try it with `wardroom bot check inertia FOLDER`."""

import random
from typing import Any


def act(view: dict[str, Any]) -> str:
    """Called at each of your moves. Returns a direction ("U", "D", "L" or "R") or "pass".

    view["slides"] says what each direction would do now. To look further ahead, use view["grid"], a string for each
    row, and view["players"][view["seat"]], which is you. `print(view)` shows the rest.
    """
    safe = [slide for slide in view["slides"] if slide["outcome"] == "alive"]
    if not safe:
        return "pass"
    most = max(slide["gems"] for slide in safe)
    best: list[str] = [slide["direction"] for slide in safe if slide["gems"] == most]
    return random.choice(best)


# Wardroom skips this block. It runs when you start this file yourself, so a debugger can stop anywhere above.
if __name__ == "__main__":
    import wardroom

    game = wardroom.Game("inertia", opponents={1: "random"})
    while game.outcome is None:
        game.step({0: act(game.view(0))})
    print(game)
    print("You won." if game.outcome["winners"] == [0] else "You did not win.")
