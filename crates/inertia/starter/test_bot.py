"""Tests of your bot. Run them with `python -m pytest`, and add your own."""

from bot import act

import wardroom


def test_it_takes_the_gem_and_not_the_mine(tmp_path):
    # A map file has its rows, its columns and each player's lives, and then the board. P is you, and M is a mine.
    board = tmp_path / "test.game"
    board.write_text("1\n5\n1\nM.P.G\n")
    game = wardroom.Game("inertia", map=board)

    assert act(game.view(0)) == "R"


def test_it_hits_no_mine_in_a_whole_game():
    game = wardroom.Game("inertia", map="duel", opponents={1: "random"}, seed=1)
    while game.outcome is None:
        game.step({0: act(game.view(0))})

    assert game.view(0)["players"][0]["deaths"] == 0
