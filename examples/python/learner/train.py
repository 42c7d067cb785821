"""Learns where ships lie, by logistic regression on the bot's own games, and writes `weights.npy` beside the bot.

python examples/python/learner/train.py
wardroom match subs examples/python/learner random
"""

import numpy as np
from bot import FEATURES, WEIGHTS, features

import wardroom

GAMES = 150
LEARNING_RATE = 0.3


def main() -> None:
    weights = np.zeros(FEATURES, np.float32)
    for seed in range(GAMES):
        game = wardroom.Game("subs", opponents={1: "random"}, seed=seed)
        game.step({0: "place_at_random"})
        # In training the learner may look at the other side's view, to learn the right answers. A bot cannot.
        ships = {cell for ship in game.view(1)["own"]["ships"] for cell in ship["cells"]}
        while game.outcome is None:
            view = game.view(0)
            seen = features(view)
            chances = 1 / (1 + np.exp(-seen @ weights))
            truth = np.array([cell in ships for cell in view["targets"]])
            weights += LEARNING_RATE * (truth - chances) @ seen / len(truth)
            game.step({0: {"fire": view["targets"][np.argmax(chances)]}})
    np.save(WEIGHTS, weights)
    print(f"Wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
