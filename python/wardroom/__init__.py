"""Galaxy Conflict, Inertia and Submarine Domination, for tests, searches and learners.

`Game` steps any of the three. `wardroom.galaxy` has the course's fleets and battles, and `wardroom.pettingzoo` has
environments for reinforcement learning. Every rule is in the native module, which the `wardroom` command runs too.
"""

from typing import TYPE_CHECKING

from ._native import VERSION, Game, IllegalAction

__all__ = ["Game", "IllegalAction", "galaxy"]
__version__ = VERSION

if TYPE_CHECKING:
    from . import galaxy
else:

    def __getattr__(name: str) -> object:
        """Loads a submodule when it is first used, so that the command and searching bots start quickly."""
        if name not in ("galaxy", "pettingzoo"):
            raise AttributeError(f"module 'wardroom' has no attribute {name!r}")
        __import__(f"wardroom.{name}")
        return globals()[name]
