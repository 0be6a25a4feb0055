"""Teeko as a PettingZoo environment. It needs the extra `pettingzoo`.

player_0 is Black and player_1 is Red. The agent to act is the one that chooses the move. Under
some values of the rule `drops`, an agent chooses where the other side's stone is dropped.
"""

# PettingZoo has no types, and may not be installed.
# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

import sys
import warnings
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import Database, Position, Rules, Value, _arguments, _files

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as _missing:
    raise ModuleNotFoundError(
        "teeko.pettingzoo needs PettingZoo: install teeko with its extra [pettingzoo]",
        name=_missing.name,
    ) from _missing

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import RuleKeywords, RulesLike

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[np.int8]]

AGENTS = {"black": "player_0", "red": "player_1"}
SIGNS = {"player_0": 1, "player_1": -1}
LETTERS = {1: "b", -1: "r", 0: "."}

# What the best shape wins under tournament scoring.
MOST_POINTS = 5


class raw_env(AECEnv):  # type: ignore[misc]
    """The bare environment, in which an illegal action raises InputError.

    The rules are a `Rules`, its name, its keywords or an open `Database`. A game that has not
    ended after `max_plies` is truncated. With `exact`, each agent's info has the `outcome` of
    perfect play for it (1, 0 or -1) and the `plies` to the end (-1 in a draw). `store` is
    passed to `teeko.open` when an exact value is first needed.

    Actions are numbered by `Rules.action`. An observation has the `action_mask` and three planes:
    the agent's stones, the other side's, and all ones if the next stone to be played is its own.
    The winner is rewarded with 1, or its points under scoring, and the loser with the negative.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "teeko_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RulesLike | Database | None = None,
        *,
        exact: bool = False,
        max_plies: int = 200,
        render_mode: str | None = None,
        store: bool = True,
        **options: Unpack[RuleKeywords],
    ) -> None:
        super().__init__()
        self._database = rules if isinstance(rules, Database) else None
        self.rules = Rules(rules.rules if isinstance(rules, Database) else rules, **options)
        self.position = Position(rules=self.rules)
        self.render_mode = _arguments.one_of("render_mode", render_mode, "ansi", "human")
        self._exact = exact
        self._store = store
        self._max_plies = _arguments.whole_number("max_plies", max_plies, 1, sys.maxsize)
        self._plies = 0
        self.possible_agents = list(SIGNS)
        size = self.rules.board
        actions = self.rules.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in SIGNS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size, size, 3), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in SIGNS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for both agents."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for both agents."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game, from `options["position"]` if that is given. `seed` has no effect."""
        self.position = Position((options or {}).get("position"), self.rules)
        self._plies = 0
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._update_agents()

    def step(self, action: Any) -> None:
        """Plays the action of the agent whose turn it is. Once the game is over, give None."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.position = self.position.play(self.rules.move(action))
        self._plies += 1
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def _update_agents(self) -> None:
        """Sets the agent to act and each agent's state, reward and info from the position."""
        over = self.position.is_over
        self.agent_selection = AGENTS[self.position.chooser]
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, not over and self._plies >= self._max_plies)
        result = self.position.result
        points = result.points if result and result.points else 1
        self.rewards = {agent: points * _outcome(result, agent) for agent in self.agents}
        self._accumulate_rewards()
        self.infos = {
            agent: self.exact_value(agent) if self._exact else {} for agent in self.agents
        }

    def observe(self, agent: str) -> Observation:
        """The board from one agent's side. The mask is all zeros unless that agent is to act."""
        board = np.array(self.position.rows) * SIGNS[agent]
        own_stone = np.full(board.shape, AGENTS[self.position.to_move] == agent)
        mask = np.zeros(self.rules.action_count, np.int8)
        if agent == AGENTS[self.position.chooser]:
            mask[[self.rules.action(move) for move in self.position.legal_moves]] = 1
        planes = np.stack([board == 1, board == -1, own_stone], axis=-1).astype(np.int8)
        return {"observation": planes, "action_mask": mask}

    def exact_value(self, agent: str | None = None) -> dict[str, int]:
        """The `outcome` and `plies` of perfect play from here, by default for the agent to act."""
        self._database = self._database or _files.open(self.rules, store=self._store)
        value = self._database.value(self.position)
        outcome = _outcome(value, agent or AGENTS[self.position.chooser])
        return {"outcome": outcome, "plies": -1 if value.plies is None else value.plies}

    def render(self) -> str | None:
        """The board as text, which the mode "human" prints."""
        text = "\n".join(" ".join(LETTERS[cell] for cell in row) for row in self.position.rows)
        if self.render_mode == "human":
            print(text, end="\n\n")
        elif self.render_mode is None:
            warnings.warn("there is nothing to render without a render_mode", stacklevel=2)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def _outcome(value: Value | None, agent: str) -> int:
    if value is None or value.winner is None:
        return 0
    return 1 if AGENTS[value.winner] == agent else -1


def env(rules: RulesLike | Database | None = None, **keywords: Any) -> AECEnv:
    """A `raw_env` in PettingZoo's usual wrappers.

    An illegal action ends the game, and costs as much as the worst loss: 1, or 5 under scoring.
    """
    bare = raw_env(rules, **keywords)
    worst_loss = 1 if bare.rules.scoring == "none" else MOST_POINTS
    guarded = wrappers.TerminateIllegalWrapper(bare, illegal_reward=-worst_loss)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
