"""A tree search for two-player Inertia. Try it: wardroom match inertia examples/python/search greedy

It tries every pair of its next two moves, and judges each by playing the rest of the game with `greedy` in both seats.
"""

from typing import Any

import wardroom

DEPTH = 2
# Who moves first in each tick is drawn, so the search is repeated with several draws.
DRAWS = 8
POINTS_FOR_WINNING = 20


def act(view: dict[str, Any]) -> Any:
    me = view["seat"]
    games = [wardroom.Game.from_view("inertia", view, opponents={1 - me: "greedy"}) for _ in range(DRAWS)]
    # Of equally good moves `max` takes the first. That is greedy's, so the bot does not wander.
    moves = dict.fromkeys([games[0].suggest(me, "greedy"), *slides(games[0], me)])
    return max(moves, key=lambda move: sum(value(game, me, move, DEPTH) for game in games))


def slides(game: wardroom.Game, me: int) -> list[Any]:
    return [move for move in game.legal_actions(me) if move != "pass"] or ["pass"]


def value(game: wardroom.Game, me: int, move: Any, depth: int) -> int:
    """How far ahead `me` ends after this move. The rival moves by itself."""
    game = game.clone()
    game.step({me: move})
    if depth > 1 and game.outcome is None:
        return max(value(game, me, following, depth - 1) for following in slides(game, me))
    while game.outcome is None:
        game.step({me: game.suggest(me, "greedy")})
    points, winners = game.outcome["points"], game.outcome["winners"]
    lead: int = points[me] - points[1 - me]
    return lead + POINTS_FOR_WINNING * ((me in winners) - (1 - me in winners))
