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
    return random.choice([slide["direction"] for slide in safe if slide["gems"] == most])
