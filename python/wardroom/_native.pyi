from collections.abc import Sequence
from os import PathLike
from typing import Any, final

from typing_extensions import TypeAlias

__all__ = ["VERSION", "Game", "IllegalAction", "battle", "run"]

_Path: TypeAlias = str | PathLike[str]

VERSION: str

class IllegalAction(ValueError):
    """The game refused a step, and is as it was before."""

@final
class Game:
    """One game of Galaxy Conflict, Inertia or Submarine Domination, which you play a step at a time.

    It holds the hidden state too, such as the enemy's ships. So it is for experiments: a bot gets only a view.
    """

    def __new__(
        cls,
        name: str,
        *,
        seed: int | None = None,
        map: _Path | None = None,
        rules: _Path | None = None,
        size: str | None = None,
        fleet: _Path | None = None,
        fleets: Sequence[_Path] | None = None,
        players: int | None = None,
        opponents: dict[int, str] | None = None,
    ) -> Game:
        """Starts a game of "galaxy", "inertia" or "subs".

        `map`, `rules`, `size` and `fleet` take what the command line's flags take. `fleets` gives each side its own.
        `players` is for a random Inertia map. `opponents` gives seats to built-in players, like {1: "greedy"}, who then
        act by themselves. Without a `seed`, one is drawn from `random`.
        """

    @staticmethod
    def from_view(
        name: str, view: dict[str, Any], *, seed: int | None = None, opponents: dict[int, str] | None = None
    ) -> Game:
        """The game of "galaxy" or "inertia" that a bot's view shows, with the bot to act.

        In Inertia the bot keeps its seat, and in Galaxy Conflict it has seat 0. The dice are not the referee's.
        """

    @property
    def name(self) -> str:
        """Which game it is."""

    @property
    def seed(self) -> int:
        """The seed that its chance comes from."""

    @property
    def seats(self) -> int:
        """How many seats it has. They count from 0."""

    @property
    def to_act(self) -> list[int]:
        """The seats whose actions the next step needs. Empty once the game is over."""

    @property
    def outcome(self) -> dict[str, Any] | None:
        """None until the game is over. Then `winners`, each seat's `points` and `turns`, and `adjudicated`."""

    def view(self, seat: int) -> dict[str, Any]:
        """All that this seat may know, as the bot protocol gives it."""

    def legal_actions(self, seat: int) -> list[Any]:
        """What this seat can do now, without undoing or resigning. Galaxy Conflict has too many actions to list."""

    def all_actions(self) -> list[Any]:
        """Every action that `legal_actions` can give in this game, in a fixed order."""

    def suggest(self, seat: int, player: str) -> Any:
        """What a built-in player would do now in this seat."""

    def step(self, actions: dict[int, Any]) -> None:
        """Plays one action for each seat in `to_act`, or raises IllegalAction and changes nothing."""

    def clone(self, *, seed: int | None = None) -> Game:
        """A copy, hidden state included. With a seed, its chance goes another way from here on.

        Its built-in opponents start afresh, so their random choices may differ from the original's.
        """

    def replay(self) -> str:
        """The text of a replay file, for `wardroom replay`."""

    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...

def battle(
    fleets: Sequence[_Path], computers: Sequence[object], rules: _Path | None, seed: int | None, record: _Path | None
) -> dict[str, Any]: ...
def run(arguments: Sequence[str]) -> int: ...
