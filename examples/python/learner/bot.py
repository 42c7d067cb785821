"""A bot for Submarine Domination that fires where its weights say a ship is most likely. `train.py` writes them."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights.npy")
# What a cell of the enemy's waters can show. The last stands for a place off the grid.
MARKS = "~.*X-#"
REACH = 2
FEATURES = (2 * REACH + 1) ** 2 * len(MARKS)


def act(view: dict[str, Any]) -> Any:
    if view["to_place"]:
        return "place_at_random"
    return {"fire": view["targets"][np.argmax(features(view) @ weights())]}


def features(view: dict[str, Any]) -> NDArray[np.float32]:
    """A row for each target, which says what mark lies on each cell around it."""
    grid = np.pad(np.array([list(row) for row in view["enemy"]["rows"]]), REACH, constant_values=MARKS[-1])
    windows = np.lib.stride_tricks.sliding_window_view(grid, (2 * REACH + 1, 2 * REACH + 1))
    rows = [int(cell[1:]) - 1 for cell in view["targets"]]
    columns = [ord(cell[0]) - ord("A") for cell in view["targets"]]
    marks = windows[rows, columns, :, :, None] == np.array(list(MARKS))
    return np.asarray(marks, np.float32).reshape(-1, FEATURES)


@cache
def weights() -> Any:
    return np.load(WEIGHTS)
