"""Holds at 20, where one more roll would lose as much as it gains: a sixth of the pot against 20/6 points."""

from typing import Any


def act(view: dict[str, Any]) -> str:
    needed = view["goal"] - view["banks"][view["turn"]]
    return "hold" if view["pot"] >= min(20, needed) else "roll"
