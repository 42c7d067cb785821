"""The three games as PettingZoo environments. They need `pip install pettingzoo`.

An observation is a dict with a NumPy `observation` and an `action_mask`, and an action is a number. The reward comes at
the end: 1 for a sole winner, 0 for a draw, and -1 for a loss.
"""

from __future__ import annotations

import random
from typing import Any

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as missing:
    raise ImportError("wardroom.pettingzoo needs PettingZoo: pip install pettingzoo") from missing

from ._encodings import ENCODINGS
from ._native import Game, IllegalAction

__all__ = ["Env", "env"]


def env(name: str, render_mode: str | None = None, **terms: Any) -> AECEnv:
    """An environment for "galaxy", "inertia" or "subs". `terms` are those of `wardroom.Game`, but for the seed."""
    return OrderEnforcingWrapper(Env(name, render_mode, **terms))


class Env(AECEnv):
    """A game's seats as agents `player_0`, `player_1` and so on, less those of any built-in opponents."""

    def __init__(self, name: str, render_mode: str | None = None, **terms: Any) -> None:
        super().__init__()
        self.game = Game(name, seed=0, **terms)
        self.metadata = {"name": f"wardroom_{self.game.name}_v0", "render_modes": ["ansi", "human"]}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._terms = terms
        self._seeds = random.Random()
        self._encoding = ENCODINGS[self.game.name](self.game)
        seats = [seat for seat in range(self.game.seats) if seat not in (terms.get("opponents") or {})]
        self._seats = {f"player_{seat}": seat for seat in seats}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self._encoding.actions) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self.game = Game(self.game.name, seed=self._seeds.getrandbits(53), **self._terms)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._begin_step()
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        mask = np.zeros(self._encoding.actions, np.int8)
        if agent == self.agent_selection and self.game.outcome is None:
            mask[self._encoding.legal(self.game, seat, self._view(seat))] = 1
        return {"observation": self._encoding.observe(self._view(seat), self._choices[seat]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < self._encoding.actions:
            raise IllegalAction(f"an action is a number from 0 to {self._encoding.actions - 1}, not {action}")
        choices = self._choices[self._seats[self.agent_selection]]
        choices.append(int(action))
        try:
            self._select_agent()
        except IllegalAction:
            choices.pop()
            raise
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The whole position as text, with nothing hidden."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, self._encoding.high, self._encoding.shape, np.float32)
        mask = spaces.Box(0, 1, (self._encoding.actions,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _begin_step(self) -> None:
        self._views: dict[int, dict[str, Any]] = {}
        self._choices: dict[int, list[int]] = {seat: [] for seat in self._seats.values()}

    def _view(self, seat: int) -> dict[str, Any]:
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def _select_agent(self) -> None:
        """Steps the game until a seat has a choice to make, or the game is over."""
        while (outcome := self.game.outcome) is None:
            for seat in self.game.to_act:
                if len(self._choices[seat]) < self._encoding.choices_in_an_action(self._view(seat)):
                    self.agent_selection = f"player_{seat}"
                    return
            self.game.step({seat: self._encoding.action(self._choices[seat]) for seat in self.game.to_act})
            self._begin_step()
        for agent, seat in self._seats.items():
            self.rewards[agent] = _reward(outcome["winners"], seat, self.game.seats)
            self.terminations[agent] = True
            self.infos[agent] = {"outcome": outcome}
        self._accumulate_rewards()


def _reward(winners: list[int], seat: int, seats: int) -> int:
    if seat in winners:
        return 1 if len(winners) == 1 else 0
    return -1 if winners or seats == 1 else 0
