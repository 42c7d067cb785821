"""Telling a bot's author what went wrong, in terms of their own files."""

from __future__ import annotations

import errno
import os
import sys
from types import FrameType
from typing import NoReturn

from .loading import COURSE, SOURCES
from .wire import Wire

COURSE_FLEET = f"{COURSE}.fleet"


class UnfitError(Exception):
    """The file is not a bot. The message says how to make it one."""


class Faults:
    """Reports the one fault that ends this process."""

    def __init__(self, wire: Wire, entry: str) -> None:
        self._wire = wire
        self._entry = entry
        self._path = sys.path.copy()
        # Given back when memory runs out, to leave room for the report.
        self._reserve = bytes(4 << 20)

    def raised(self, error: BaseException) -> NoReturn:
        self._prepare()
        import traceback

        if isinstance(error, UnfitError):
            self._wire.give_up("crash", str(error), "")
        past_limit = isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.EFBIG)
        detail = self._shortened("".join(traceback.format_exception(type(error), error, error.__traceback__)))
        summary = next(line for line in traceback.format_exception_only(type(error), error) if line[0] != " ").strip()
        message = f"it called exit ({summary})" if isinstance(error, SystemExit) else self._shortened(summary)
        self._wire.give_up("limit" if past_limit else "crash", message, detail + self._advice(error))

    def at(self, frame: FrameType | None, kind: str, message: str) -> NoReturn:
        """Reports a fault that is no exception, with the lines that led to `frame`."""
        self._prepare()
        import traceback

        lines = "".join(traceback.format_stack(frame))
        self._wire.give_up(kind, message, self._shortened(f"Traceback (most recent call last):\n{lines}"))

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

    def _advice(self, error: BaseException) -> str:
        if os.path.isfile(self._entry) and self._wanted_a_neighbour(error):
            return "A bot that is one file can read no other. If it needs those beside it, name their folder instead.\n"
        if isinstance(error, ImportError) and (error.name or "").startswith(COURSE) and COURSE_FLEET not in sys.modules:
            return "The course's modules are offered only in Galaxy Conflict. Is this a bot for that game?\n"
        if isinstance(error, MemoryError):
            return "It asked for more memory than its limit.\n"
        if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.ENOSYS):
            return "The sandbox lets a bot read its own files and write new ones in its working folder, and no more.\n"
        return ""

    def _wanted_a_neighbour(self, error: BaseException) -> bool:
        if not isinstance(error, ModuleNotFoundError):
            return isinstance(error, FileNotFoundError)
        module = os.path.join(os.path.dirname(self._entry), (error.name or "").rpartition(".")[2])
        return os.path.isdir(module) or os.path.isfile(module + ".py")
