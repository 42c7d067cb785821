"""What to add to a traceback, so that it says how to mend the mistake."""

from __future__ import annotations

import errno
import os
import re
import sys
import traceback

from .loading import COURSE

COURSE_FILES = [f"{name}{plural}.py" for name in ("ship", "weapon", "fleet") for plural in ("s", "")]
MISSING_NAME = re.compile(r"(?:has no attribute|cannot import name|^name) '(\w+)'")


def suggestion(error: BaseException) -> str:
    """Python's own "Did you mean", which before 3.12 it adds only to an error that ends the program."""
    import difflib

    name = _missing_name(error)
    if isinstance(error, NameError):
        frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
        names = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    elif isinstance(error, AttributeError):
        names = dir(getattr(error, "obj", _course_class_in(str(error))))
    else:
        return ""
    close = difflib.get_close_matches(name, [it for it in names if it != name and not it.startswith("_")], 1, 0.75)
    return f". Did you mean: {close[0]!r}?" if close else ""


def advice(error: BaseException, entry: str) -> str:
    """A line about the likely cause, or nothing."""
    in_galaxy = f"{COURSE}.fleet" in sys.modules
    if os.path.isfile(entry) and _wanted_a_neighbour(error, entry):
        return "A bot that is one file can read no other. If it needs those beside it, name their folder instead.\n"
    if isinstance(error, ImportError) and (error.name or "").startswith(COURSE) and not in_galaxy:
        return "The course's modules are offered only in Galaxy Conflict. Is this a bot for that game?\n"
    name = _missing_name(error)
    if in_galaxy and name and (unused := _course_file_with(name)):
        return (
            f"`{name}` is in your {COURSE}/{unused}, but that file is not used: Wardroom brings its own ships, weapons"
            " and fleets. Write what you need as a function in your computer's file.\n"
        )
    if isinstance(error, MemoryError):
        return "It asked for more memory than its limit.\n"
    if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.ENOSYS):
        return "The sandbox lets a bot read its own files and write new ones in its working folder, and no more.\n"
    return ""


def _course_class_in(message: str) -> object:
    """Python 3.9 says only in words whose attribute is missing."""
    return getattr(sys.modules.get(f"{COURSE}.fleet"), message.partition(" object")[0].strip("'"), None)


def _missing_name(error: BaseException) -> str:
    found = isinstance(error, (AttributeError, ImportError, NameError)) and MISSING_NAME.search(str(error))
    return found[1] if found else ""


def _course_file_with(name: str) -> str:
    """Which of the author's own copies of the course's modules defines or assigns `name`."""
    definition = re.compile(rf"\b(def|class) +{name}\b|\b{name} *(:.*)?=(?!=)")
    for folder in getattr(sys.modules[COURSE], "__path__", []):
        for file in COURSE_FILES:
            try:
                with open(os.path.join(folder, file), errors="replace") as source:
                    if definition.search(source.read(1 << 20)):
                        return file
            except OSError:
                continue
    return ""


def _wanted_a_neighbour(error: BaseException, entry: str) -> bool:
    if not isinstance(error, ModuleNotFoundError):
        return isinstance(error, FileNotFoundError)
    module = os.path.join(os.path.dirname(entry), (error.name or "").rpartition(".")[2])
    return os.path.isdir(module) or os.path.isfile(module + ".py")
