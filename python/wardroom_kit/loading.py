"""Importing a bot's file as its author's own set-up would have."""

from __future__ import annotations

import codecs
import importlib.util
import io
import os
import random  # noqa: F401  Loaded first, so that the course's own random.py cannot hide it.
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, SourceFileLoader
from types import CodeType, ModuleType

# The course's package, inside which some editions keep the student's file.
COURSE = "specs"
# The text of each file that was loaded, for tracebacks, which would decode it in their own way.
SOURCES: dict[str, str] = {}


class AsSaved(SourceFileLoader):
    """Reads a file in the encoding that an editor gave it, even one that Python would refuse."""

    def get_source(self, fullname: str) -> str:
        data = self.get_data(self.path)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return _decoded(data, "utf-16")
        try:
            # Looking for a declared encoding takes a slow import.
            return _decoded(data, "utf-8") if data.isascii() else importlib.util.decode_source(data)
        except (SyntaxError, UnicodeDecodeError):
            return _decoded(data, "cp1252")

    def get_code(self, fullname: str) -> CodeType:
        source = SOURCES[self.path] = self.get_source(fullname)
        return compile(source, self.path, "exec", dont_inherit=True)


def load(entry: str, program: str) -> ModuleType:
    """Runs the file as a module that is not `__main__`, with its entry's other modules in reach."""
    folders = folders_between(entry, program)
    sys.path[:0] = folders
    sys.path_hooks.insert(0, lambda folder: _finder(entry, folder))
    package(COURSE).__path__ = [os.path.join(folder, COURSE) for folder in folders]

    home = package(f"{COURSE}.computers" if _is_in_course(program) else "wardroom_entry")
    home.__path__ = folders[:1]
    stem = os.path.splitext(os.path.basename(program))[0].replace(".", "_")
    loader = AsSaved(f"{home.__name__}.{stem}", program)
    spec = importlib.util.spec_from_loader(loader.name, loader, is_package=False)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def package(name: str) -> ModuleType:
    """The module of this name, made empty if there is none yet."""
    module = sys.modules.setdefault(name, ModuleType(name))
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(package(parent), child, module)
    return module


def _decoded(data: bytes, encoding: str) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding, "replace").read()


def _is_in_course(program: str) -> bool:
    return os.path.dirname(program).endswith(os.path.join(os.sep + COURSE, "computers"))


def folders_between(entry: str, program: str) -> list[str]:
    """The program's folder and those above it, up to the entry. None, if the entry is the file alone."""
    folders = []
    while len(program) > len(entry):
        program = os.path.dirname(program)
        folders.append(program)
    return folders


def _finder(entry: str, folder: str) -> FileFinder:
    if not os.path.join(folder, "").startswith(os.path.join(entry, "")):
        raise ImportError
    return FileFinder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (AsSaved, [".py"]))
