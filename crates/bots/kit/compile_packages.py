"""Writes the missing .pyc files of an installed package and of those that it imports: NAME PACKAGE_FOLDER..."""

import os
import py_compile
import re
import sys
from collections.abc import Iterator
from importlib.util import cache_from_source

READ_ONLY = 3
# A package may hold a few files that no Python compiles, and these slow nothing down.
FEW_FILES = 10
IMPORT = re.compile(rb"^(?:from|import) +(\w+)", re.MULTILINE)


def uncompiled(package: str) -> Iterator[str]:
    for folder, folders, files in os.walk(package):
        folders[:] = [name for name in folders if name not in ("tests", "__pycache__")]
        sources = (os.path.join(folder, name) for name in files if name.endswith(".py"))
        yield from (source for source in sources if not os.path.exists(cache_from_source(source)))


def needed(name: str, folders: list[str]) -> list[str]:
    """The package's own files come first."""
    names, sources = [name], []
    for name in names:
        for source in (source for folder in folders for source in uncompiled(os.path.join(folder, name))):
            sources.append(source)
            with open(source, "rb") as file:
                names += {found.decode() for found in IMPORT.findall(file.read())}.difference(names)
    return sources


def main(name: str, *folders: str) -> int:
    unwritten = 0
    # Last to first, so that if this is cut short, the package itself still shows that there is more to do.
    for source in reversed(needed(name, list(folders))):
        try:
            py_compile.compile(source, quiet=2)
        except OSError:
            unwritten += 1
        if unwritten > FEW_FILES:
            return READ_ONLY
    return 0


sys.exit(main(*sys.argv[1:]))
