"""A fork server, which starts Python once and gives each series a fresh copy. It runs none of a bot's code."""

import _socket
import gc
import os
import struct

from . import course  # noqa: F401  Loaded once, here.

STREAMS = struct.Struct("3i")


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
