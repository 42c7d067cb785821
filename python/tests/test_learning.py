"""PettingZoo, NumPy and the two examples."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import wardroom

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"
ENVIRONMENTS = [
    ("galaxy", {}),
    ("inertia", {}),
    ("inertia", {"map": "first-slide"}),
    ("subs", {}),
    ("subs", {"rules": "sonar"}),
    ("subs", {"rules": "salvo", "opponents": {0: "normal"}}),
]


@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("name", "terms"), ENVIRONMENTS)
def test_an_environment_passes_pettingzoos_own_tests(name, terms):
    api_test(wardroom.pettingzoo.env(name, **terms), num_cycles=300)
    seed_test(lambda: wardroom.pettingzoo.env(name, **terms), num_cycles=50)


def test_the_winner_of_a_battle_is_rewarded():
    Path("strong.txt").write_text("B RRLL")
    Path("weak.txt").write_text("F T")
    env, rewards = wardroom.pettingzoo.env("galaxy", fleets=("weak.txt", "strong.txt")), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else np.argmax(observation["action_mask"]))
    assert rewards == {"player_0": -1, "player_1": 1}


def test_numpys_generators_follow_the_referees_seed_unless_they_have_their_own(command):
    Path("bot.py").write_text(
        "import numpy as np\n"
        "early, old, own = np.random.default_rng(), np.random.RandomState(), np.random.default_rng(5)\n"
        "def act(view): raise Exception(*(it.random() for it in (early, old, np.random, np.random.default_rng(), own)))"
    )

    def drawn(seed):
        report = command("match", "subs", "bot.py", "random", "--games", 1, "--seed", seed)
        return report["players"][0]["first_fault"]["message"].split(",")

    first = drawn(1)
    assert first == drawn(1)
    assert [a == b for a, b in zip(first, drawn(2))] == [False, False, False, False, True]


def test_the_search_beats_greedy_from_inside_the_sandbox(command):
    report = command("match", "inertia", EXAMPLES / "search", "greedy", "--games", 12, "--seed", 1, "--call-ms", 20_000)
    assert report["players"][0]["faults"] == 0
    assert report["wins"][0] > report["wins"][1]


def test_the_learner_trains_and_is_entered_with_its_weights(command, python):
    shutil.copytree(EXAMPLES / "learner", "learner")
    python("learner/train.py")
    report = command("match", "subs", "learner", "random", "--games", 20, "--seed", 1)
    assert report["players"][0]["faults"] == 0
    assert report["wins"][0] >= 18


def test_the_manuals_examples_run(python):
    page = (EXAMPLES.parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
    blocks = [rest.split("```")[0] for rest in page.split("```python\n")[1:]]
    assert len(blocks) >= 4
    python("-c", "\n".join(blocks))


def test_sonars_number_is_observed():
    env = wardroom.pettingzoo.env("subs", rules="sonar", opponents={1: "random"})
    env.reset(seed=1)
    game = env.unwrapped.game
    for action in ("place_at_random", {"fire": "C1"}):
        env.step(game.all_actions().index(action))
    [shot] = game.view(0)["enemy"]["shots"]
    assert env.observe("player_0")["observation"][0, 2, -1] == pytest.approx(1 / shot["distance"])
