"""Telling a bot's author what went wrong, in terms of their own files."""

from __future__ import annotations

import errno
import os
import sys
from types import FrameType
from typing import NoReturn

from .loading import SOURCES
from .wire import Wire

MAX_WARNINGS = 8
NO_DEBUGGER = (
    "this was skipped, since a bot has no keyboard. To stop here, run your bot from its test: python -m pytest."
)


class UnfitError(Exception):
    """The file is not a bot. The message says how to make it one."""


class Faults:
    """Reports warnings, and the one fault that ends this process."""

    def __init__(self, wire: Wire, entry: str) -> None:
        self._wire = wire
        self._entry = entry
        self._warned: set[str] = set()
        self._path = sys.path.copy()
        # Given back when memory runs out, to leave room for the report.
        self._reserve = bytes(4 << 20)

    def raised(self, error: BaseException) -> NoReturn:
        self._prepare()
        import traceback

        from .advice import advice, suggestion

        if isinstance(error, UnfitError):
            self._wire.give_up("crash", str(error), "")
        past_limit = isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.EFBIG)
        detail = self._shortened("".join(traceback.format_exception(type(error), error, error.__traceback__)))
        summary = next(line for line in traceback.format_exception_only(type(error), error) if line[0] != " ").strip()
        if "Did you mean" not in summary and (hint := suggestion(error)):
            summary, detail = summary + hint, f"{detail.rstrip()}{hint}\n"
        message = f"it called exit ({summary})" if isinstance(error, SystemExit) else self._shortened(summary)
        self._wire.give_up("limit" if past_limit else "crash", message, detail + advice(error, self._entry))

    def at(self, frame: FrameType | None, kind: str, message: str) -> NoReturn:
        """Reports a fault that is no exception, with the lines that led to `frame`."""
        self._prepare()
        import traceback

        lines = "".join(traceback.format_stack(frame))
        self._wire.give_up(kind, message, self._shortened(f"Traceback (most recent call last):\n{lines}"))

    def tampered(self, message: str) -> NoReturn:
        self.at(sys._getframe(), "tampering", message)

    def warn(self, line: tuple[str, int] | None, message: str) -> None:
        """Reports a mistake that is no fault, once, with the file and the line where it was made."""
        if line:
            path, number = line
            code = "".join(SOURCES.get(path, "").split("\n")[number - 1 : number]).strip()
            message = f"{self._shortened(path)}, line {number}, `{code[:100]}`: {message}"
        if message not in self._warned and len(self._warned) < MAX_WARNINGS:
            self._warned.add(message)
            self._wire.warn(message)

    def skip_breakpoint(self, *_: object, **__: object) -> None:
        """Takes the place of the debugger, which would wait for a keyboard that is not there."""
        caller = sys._getframe(1)
        self.warn((caller.f_code.co_filename, caller.f_lineno), NO_DEBUGGER)

    def _prepare(self) -> None:
        """Loads what tracebacks need. It is put off to save time, and neither memory nor a bot's file may stop it."""
        self._reserve = b""
        sys.path[:] = self._path
        import linecache

        for path, source in SOURCES.items():
            linecache.cache[path] = (len(source), None, [line + "\n" for line in source.split("\n")], path)

    def _shortened(self, trace: str) -> str:
        """Without the kit's own frames, and with paths that start at the entry."""
        kept, is_ours = [], False
        for line in trace.splitlines(keepends=True):
            if not line.startswith("    "):
                is_ours = line.startswith(('  File "<kit>"', '  File "<frozen importlib'))
            if not is_ours:
                kept.append(line)
        folder = self._entry if os.path.isdir(self._entry) else os.path.dirname(self._entry)
        return "".join(kept).replace(os.path.join(folder, ""), "")
