import copy
import random
from pathlib import Path

import pytest

from wardroom import Game, IllegalAction

TERMS = [
    ("subs", {"rules": "classic"}),
    ("subs", {"rules": "salvo", "size": "8x8"}),
    ("subs", {"rules": "sea-battle"}),
    ("inertia", {"map": "duel"}),
    ("inertia", {"map": "trio"}),
    ("inertia", {"map": "4x3:bmbbbSbwbbwg"}),
    ("inertia", {"players": 4}),
    ("galaxy", {"fleets": ("bulwark", "lancers")}),
]


def random_step(game, dice):
    if game.name == "galaxy":
        return {seat: game.suggest(seat, "random") for seat in game.to_act}
    return {seat: dice.choice(game.legal_actions(seat)) for seat in game.to_act}


def views(game):
    return [game.view(seat) for seat in range(game.seats)]


@pytest.mark.parametrize(("name", "terms"), TERMS)
def test_a_random_game_ends_as_its_replay_does_and_its_clone_too(name, terms, command):
    game, dice = Game(name, seed=1, **terms), random.Random(1)
    twin, steps = game.clone(), []
    start = views(twin)
    while game.outcome is None:
        steps.append(random_step(game, dice))
        game.step(steps[-1])
    assert (game.to_act, views(twin)) == ([], start)
    for step in steps:
        twin.step(step)
    assert twin.replay() == game.replay()
    Path("game.json").write_text(game.replay(), encoding="utf-8")
    assert command("replay", "game.json")["outcome"] == game.outcome


@pytest.mark.parametrize("name", ["galaxy", "inertia", "subs"])
def test_a_refused_step_changes_nothing(name):
    game, untouched = (Game(name, seed=2, opponents={1: "random"}) for _ in range(2))
    good, endless = game.clone().suggest(0, "random"), []
    endless.append(endless)
    wrong = ["nonsense", None, object(), endless, 2**70, {1: 2}, {"targets": [0]}, {"fire": "A1"}, "undo"]
    for step in [{}, {1: good}, {0: good, 1: good}, {"0": good}, *({0: action} for action in wrong)]:
        with pytest.raises(IllegalAction):
            game.step(step)
    game.step({0: good})
    untouched.step({0: good})
    assert game.replay() == untouched.replay()


def test_the_legal_placings_are_those_that_the_rules_take_and_are_the_callers_to_change():
    game = Game("subs", seed=1, opponents={1: "random"})
    game.step({0: {"place": {"cell": "C3", "direction": "down"}}})

    def is_taken(action):
        try:
            copy.deepcopy(game).step({0: action})
        except IllegalAction:
            return False
        return True

    game.legal_actions(0)[0]["place"]["cell"] = "spoilt"
    assert game.legal_actions(0) == [action for action in game.all_actions() if is_taken(action)]
    assert game.legal_actions(1) == []


def test_legal_placings_never_lead_to_a_dead_end_on_a_crowded_grid():
    for seed in range(5):
        game, dice = Game("subs", rules="sea-battle", size="8x8", seed=seed), random.Random(seed)
        while game.view(0)["phase"] == "placing":
            [seat] = game.to_act
            game.step({seat: dice.choice(game.legal_actions(seat)[:-1])})


def test_a_game_is_adjudicated_and_forfeited_as_in_a_match():
    game = Game("inertia", map="duel", seed=1)
    firsts, quitter = set(), game.clone()
    while game.outcome is None:
        firsts.add(game.to_act[0])
        game.step({game.to_act[0]: "pass"})
        game.step({game.to_act[0]: "pass"})
    assert firsts == {0, 1}
    assert game.outcome["adjudicated"]
    [seat] = quitter.to_act
    quitter.step({seat: "resign"})
    assert quitter.outcome["winners"] == [1 - seat]
    with pytest.raises(IllegalAction, match="over"):
        quitter.step({})


def test_a_clone_with_a_seed_rolls_other_dice():
    game = Game("galaxy", fleet="swarm", seed=1)
    step = random_step(game, None)
    clones = [game.clone(), game.clone(), game.clone(seed=2)]
    for clone in clones:
        clone.step(step)
    assert views(clones[0]) == views(clones[1]) != views(clones[2])


@pytest.mark.parametrize(("name", "terms"), [terms for terms in TERMS if terms[0] != "subs"])
def test_a_game_from_a_view_shows_that_view_and_plays_on(name, terms):
    game, dice = Game(name, seed=3, **terms), random.Random(3)
    for _ in range(31):
        if game.outcome:
            break
        seat = game.to_act[0]
        view = game.view(seat)
        built = Game.from_view(name, view)
        assert {**built.view(seat), "can_undo": None} == {**view, "can_undo": None}
        assert built.to_act == game.to_act
        game.step(random_step(game, dice))
    while built.outcome is None:
        built.step(random_step(built, dice))
    with pytest.raises(ValueError, match="no replay"):
        built.replay()


def test_a_damaged_view_is_refused():
    view = Game("inertia", map="duel").view(0)
    player = view["players"][0]
    players = [[{**player, **change}] for change in ({"row": 99}, {"lives": 0}, {"gems": -1})]
    for damage in [
        {"seat": 2},
        {"grid": []},
        {"grid": ["..", "."]},
        *({"players": it} for it in [*players, [player] * 2]),
    ]:
        with pytest.raises(ValueError, match=r"not a view|limit"):
            Game.from_view("inertia", {**view, **damage})
    with pytest.raises(ValueError, match="not a view"):
        Game.from_view("galaxy", view)
    with pytest.raises(ValueError, match="does not show the whole game"):
        Game.from_view("subs", Game("subs").view(0))


@pytest.mark.parametrize(
    ("name", "terms", "words"),
    [
        ("chess", {}, "galaxy, inertia, subs"),
        ("subs", {"map": "duel"}, "no use for"),
        ("subs", {"fleets": ("swarm", "swarm")}, "no use for"),
        ("inertia", {"map": "nowhere.game"}, "no such file"),
        ("inertia", {"players": 0}, "0 players"),
        ("inertia", {"opponents": {1: "hard"}}, "greedy"),
        ("galaxy", {"opponents": {2: "random"}}, "no seat 2"),
        ("galaxy", {"fleets": ["swarm"]}, "2 players"),
    ],
)
def test_wrong_terms_are_named(name, terms, words):
    with pytest.raises(ValueError, match=words):
        Game(name, **terms)
