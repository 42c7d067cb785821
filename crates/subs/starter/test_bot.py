"""Tests of your bot. Run them with `python -m pytest`, and add your own."""

from bot import act

import wardroom


def test_it_wastes_no_shot_in_a_whole_game():
    game = wardroom.Game("subs", rules="classic", opponents={1: "random"}, seed=1)
    while game.outcome is None:
        game.step({0: act(game.view(0))})

    shots = game.view(0)["enemy"]["shots"]
    assert shots
    assert "wasted" not in [shot["answer"] for shot in shots]
