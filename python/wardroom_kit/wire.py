"""The lines to and from the referee, kept out of reach of `print` and `input`."""

from __future__ import annotations

import builtins
import contextlib
import io
import json
import os
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

Json = dict[str, Any]


class Wire:
    """Takes over standard input and output. What the bot prints goes to standard error instead."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
        builtins.input = _press_enter

    def __iter__(self) -> Iterator[Json]:
        decode = json.JSONDecoder().raw_decode
        for line in self._requests:
            yield decode(line.decode())[0]

    def send(self, kind: str, contents: str) -> None:
        """Sends a reply whose contents are JSON already."""
        self._replies.write(f'{{"{kind}":{contents}}}\n'.encode())
        self._replies.flush()

    def warn(self, message: str) -> None:
        self.send("warning", encode(_text(message[:1000])))

    def give_up(self, kind: str, message: str, detail: str) -> NoReturn:
        """Reports a fault and ends at once, so that no `except` in the bot can hide it."""
        try:
            with contextlib.suppress(Exception):
                sys.stdout.flush()
            fault = {"kind": kind, "message": _text(message[:1000]), "detail": _text(detail[-7000:])}
            self.send("fault", encode(fault))
        finally:
            os._exit(1)


class Updater:
    """Keeps a view up to date. The referee sends the path to a place once, and after that only the place's number."""

    def __init__(self, view: Json) -> None:
        self._view = view
        # For each number, a dict or a list, and the key or index in it.
        self._places: list[tuple[Any, Any]] = []

    def apply(self, changes: Json) -> None:
        places = self._places
        for path in changes["paths"]:
            last = path.pop()
            holder = self._view
            for step in path:
                holder = holder[step]
            places.append((holder, last))
        for number, value in zip(changes["numbers"], changes["values"]):
            holder, key = places[number]
            holder[key] = value


def _press_enter(prompt: object = "") -> str:
    """Nobody is at the keyboard, so a pause that was left in from debugging goes by."""
    print(prompt)
    return ""


def _as_plain(value: Any) -> Any:
    """NumPy's numbers and arrays, as JSON knows them."""
    if not hasattr(value, "tolist"):
        raise TypeError(
            f"an action is made of dicts, lists, text and numbers, and cannot hold a {type(value).__name__}"
        )
    return value.tolist()


def _text(message: str) -> str:
    """Python's strings may hold half a character, which JSON's readers refuse."""
    return message.encode(errors="replace").decode()


encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_as_plain).encode
