"""Random Battleships games through `wardroom.Game`, against OpenSpiel's `battleship`, side by side.

Install a release wheel and `open-spiel`, and run this file. It fails if Wardroom is less than ten times as fast.
"""

import random
import sys
import time
from collections.abc import Callable

import pyspiel

import wardroom

TARGET = 10
ROUNDS = 5
CLASSIC = {
    "board_width": 10,
    "board_height": 10,
    "ship_sizes": "[2;3;3;4;5]",
    "ship_values": "[1;1;1;1;1]",
    "num_shots": 100,
    "allow_repeated_shots": False,
}
BATTLESHIP = pyspiel.load_game("battleship", CLASSIC)


def open_spiel_game() -> int:
    state, steps = BATTLESHIP.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def wardroom_game() -> int:
    game, steps = wardroom.Game("subs", rules="classic"), 0
    while game.outcome is None:
        [seat] = game.to_act
        game.step({seat: random.choice(game.legal_actions(seat))})
        steps += 1
    return steps


def steps_a_second(play: Callable[[], int], games: int) -> float:
    began = time.process_time()
    return sum(play() for _ in range(games)) / (time.process_time() - began)


random.seed(1)
pairs = [(steps_a_second(wardroom_game, 200), steps_a_second(open_spiel_game, 20)) for _ in range(ROUNDS)]
ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]
print(f"Steps a second: Wardroom {ours:,.0f}, OpenSpiel {theirs:,.0f}. That is {ours / theirs:.1f} times as many.")
sys.exit(ours < TARGET * theirs)
