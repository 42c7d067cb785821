"""A fork server, which starts Python once and gives each series a fresh copy. It runs none of a bot's code."""

import _ast
import _socket
import contextlib
import gc
import os
import struct
import sys

from . import course  # noqa: F401  Loaded once, here.
from .loading import AsSaved, folders_between

STREAMS = struct.Struct("3i")
# Importing these prints something or opens a window, and the kit has its own `pdb`.
LEFT_TO_THE_BOT = {"antigravity", "idlelib", "pdb", "this"}


def import_standard_modules(entry: str, program: str) -> None:
    """Imports the standard modules that the bot's file begins with, since a few can take longer than a battle.

    Neither the bot's folders nor the installed packages may be on the path yet, so nothing else can be found.
    """
    try:
        wanted = _imports_of(program) - LEFT_TO_THE_BOT
        own = {file.partition(".")[0] for folder in folders_between(entry, program) for file in os.listdir(folder)}
    except Exception:
        # Each fork finds the same mistake, and reports it.
        return
    before = set(sys.modules)
    for name in sorted(wanted):
        with contextlib.suppress(Exception):
            __import__(name)
    imported = set(sys.modules) - before
    # A file of the bot's own must still hide the standard module of its name, as it does without a server.
    if own & imported:
        for name in imported:
            del sys.modules[name]


def _imports_of(program: str) -> set[str]:
    """The top-level modules that a file imports outside any function or block."""
    source = AsSaved("bot", program).get_source("bot")
    names = []
    for statement in compile(source, program, "exec", _ast.PyCF_ONLY_AST).body:  # type: ignore[attr-defined]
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
