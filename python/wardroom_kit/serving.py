"""The bot's side of the protocol."""

from __future__ import annotations

import atexit
import contextlib
import gc
import os
import signal
import sys
from types import ModuleType
from typing import Protocol

from . import loading
from .chance import Chance
from .faults import Faults, UnfitError
from .wire import Json, Wire, encode

PROTOCOL = 1


class Player(Protocol):
    """One of the two ways to write a bot. `observation` holds a `view`, or `kit_changes` if the player takes them."""

    takes_changes: bool

    def begin(self, seat: int) -> None: ...

    def act(self, observation: Json) -> str:
        """The action, as JSON."""

    def end(self, observation: Json) -> None: ...


class Plain:
    """A file with `act(view)`. It gets each view whole, and so may keep it or change it."""

    takes_changes = False

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def begin(self, seat: int) -> None:
        if hasattr(self._module, "begin"):
            self._module.begin(seat)

    def act(self, observation: Json) -> str:
        return encode(self._module.act(observation["view"]))

    def end(self, observation: Json) -> None:
        if hasattr(self._module, "end"):
            self._module.end(observation["view"], observation["outcome"])


def serve(entry: str, program: str) -> None:
    """Plays until the referee hangs up."""
    wire = Wire()
    faults = Faults(wire, entry)
    if hasattr(signal, "SIGXCPU"):
        signal.signal(signal.SIGXCPU, lambda _, frame: faults.at(frame, "timeout", "it was too slow"))
    _skip_debugger(faults)
    chance = Chance()
    try:
        requests = iter(wire)
        player = _player(next(requests)["hello"]["game"], entry, program, faults)
        chance.loaded()
        # What is loaded by now lasts as long as the process, and a round makes few cycles.
        gc.freeze()
        gc.set_threshold(10_000)
        wire.send("ready", encode({"protocol": PROTOCOL, "kit_changes": player.takes_changes}))
        for request in requests:
            if "act" in request:
                wire.send("action", player.act(request["act"]))
            elif "begin" in request:
                chance.begin(request["begin"]["seed"])
                player.begin(request["begin"]["seat"])
            elif "end" in request:
                player.end(request["end"])
    except BaseException as error:
        faults.raised(error)
    # Taking Python apart would last as long as a third of a battle.
    atexit._run_exitfuncs()
    with contextlib.suppress(Exception):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(0)


def _skip_debugger(faults: Faults) -> None:
    """`pdb` is slow to import, so it is left to load only if something but its `set_trace` is wanted."""

    def from_real_pdb(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get("pdb") is pdb:
            del sys.modules["pdb"]
        real = __import__("pdb")
        vars(real).update(set_trace=faults.skip_breakpoint)
        return getattr(real, name)

    pdb = sys.modules["pdb"] = ModuleType("pdb")
    vars(pdb).update(set_trace=faults.skip_breakpoint, __getattr__=from_real_pdb)
    sys.breakpointhook = faults.skip_breakpoint


def _player(game: str, entry: str, program: str, faults: Faults) -> Player:
    wanted = "act(view)"
    if game == "galaxy":
        from . import course

        course.offer_modules()
        wanted = "set_targets(myFleet, enemyFleet)"
    module = loading.load(entry, program)
    if game == "galaxy" and hasattr(module, "set_targets"):
        return course.Computer(module.set_targets, faults.tampered, faults.warn)
    if not hasattr(module, "act"):
        raise UnfitError(f"the file has no function {wanted}: define one, outside any class")
    return Plain(module)
