"""A fork server, which starts Python once and gives each series a fresh copy. It runs none of a bot's code."""

import _ast
import _socket
import contextlib
import gc
import os
import struct
import sys
from importlib.machinery import PathFinder, all_suffixes

from . import course  # noqa: F401  Loaded once, here.
from .loading import AsSaved, folders_between

STREAMS = struct.Struct("3i")
# Importing these prints something or opens a window, the kit has its own `pdb`, and a `test` is the author's own.
LEFT_TO_THE_BOT = {"antigravity", "idlelib", "pdb", "test", "this"}


def import_standard_modules(entry: str, program: str) -> None:
    """Imports the standard modules that the bot's file begins with, since a few can take longer than a battle.

    Neither the bot's folders nor the installed packages may be on the path yet, so nothing else can be found.
    """
    try:
        source = AsSaved("bot", program).get_source("bot")
        wanted = _imports_of(source) - LEFT_TO_THE_BOT
        own = _modules_in(folders_between(entry, program)) - LEFT_TO_THE_BOT
    except Exception:
        # Each fork finds the same mistake, and reports it.
        return
    # A bot's own module must hide the standard one of its name, as it does without a server. An import cannot be
    # taken back, so a bot that may have such a module gets none ahead.
    if "sys.path" in source or any(PathFinder.find_spec(name) for name in own if name not in sys.modules):
        return
    for name in sorted(wanted):
        with contextlib.suppress(Exception):
            __import__(name)


def _modules_in(folders: list[str]) -> set[str]:
    """The names of the modules and packages in these folders."""
    names = set()
    for folder in folders:
        for file in os.listdir(folder):
            if file.endswith(tuple(all_suffixes())) or os.path.isfile(os.path.join(folder, file, "__init__.py")):
                names.add(file.partition(".")[0])
    return names


def _imports_of(source: str) -> set[str]:
    """The top-level modules that a file imports outside any function or block."""
    names = []
    for statement in compile(source, "bot", "exec", _ast.PyCF_ONLY_AST).body:  # type: ignore[attr-defined]
        if isinstance(statement, _ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and statement.module and statement.level == 0:
            names.append(statement.module)
    return {name.partition(".")[0] for name in names if not name.startswith("_")}


def fork_for_each_series() -> None:
    """Returns in each new process, whose standard streams are then the referee's new pipes.

    The loop keeps nothing that it makes, so every fork has the same memory, and its objects the same addresses.
    """
    gc.freeze()
    has_forked = False
    while os.read(0, 1):
        # Until now the referee could read how the last one ended.
        if has_forked:
            os.wait()
        if os.fork() == 0:
            _take_streams()
            return
        has_forked = True
    os._exit(0)


def _take_streams() -> None:
    """Takes three pipes from the socket that is standard output, and lets go of all that leads to the server."""
    socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, 1)
    _, [(_, _, pipes)], _, _ = socket.recvmsg(1, _socket.CMSG_LEN(STREAMS.size))
    socket.send(os.getpid().to_bytes(4, "little"))
    socket.detach()
    for stream, pipe in enumerate(STREAMS.unpack(pipes)):
        os.dup2(pipe, stream)
        os.close(pipe)
