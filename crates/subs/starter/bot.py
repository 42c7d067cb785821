"""A bot for Submarine Domination. Try it with `wardroom bot check subs FOLDER`."""

import random
from typing import Any, Union


def act(view: dict[str, Any]) -> Union[str, dict[str, str]]:
    """Called to place your ships, and then for each of your shots.

    view["targets"] lists the cells worth a shot, like "C4". view["enemy"]["rows"] has a string for each row of the
    enemy's waters, in which * is a hit and X a sunk ship. `print(view)` shows the rest.
    """
    if view["to_place"]:
        return "place_at_random"
    rows = view["enemy"]["rows"]
    promising = [cell for cell in view["targets"] if "*" in marks_around(cell, rows)]
    return {"fire": random.choice(promising or view["targets"])}


def marks_around(cell: str, rows: list[str]) -> list[str]:
    """The marks above, below, left and right of a cell."""
    row, column = int(cell[1:]) - 1, ord(cell[0]) - ord("A")
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [rows[r][c] for r, c in around if 0 <= r < len(rows) and 0 <= c < len(rows[r])]


# Wardroom skips this block. It runs when you start this file yourself, so a debugger can stop anywhere above.
if __name__ == "__main__":
    import wardroom

    game = wardroom.Game("subs", opponents={1: "random"})
    while game.outcome is None:
        game.step({0: act(game.view(0))})
    print(game)
    print("You won." if game.outcome["winners"] == [0] else "You did not win.")
