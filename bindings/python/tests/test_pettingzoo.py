"""The PettingZoo environment."""

import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from support import LOST_IN_2

from teeko import InputError
from teeko.pettingzoo import env, raw_env

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("make", [env, raw_env])
@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"exact": True},
        {"game": "dao"},
        {"game": "neutreeko", "exact": True},
        {"drops": "alternate"},
        {"board": 7},
        {"max_plies": 5},
    ],
    ids=str,
)
def test_pettingzoos_own_tests(make, keywords):
    api_test(make(**keywords), num_cycles=300)
    seed_test(lambda: make(**keywords))


def test_rendering():
    render_test(env)
    game = env(render_mode="ansi")
    game.reset(options={"position": LOST_IN_2})
    assert game.render().splitlines()[1] == ". r b . r"


@pytest.mark.parametrize(
    "keywords",
    [{"scoring": "tournament"}, {"goals": "advanced", "drops": "one-move-standard"}],
    ids=str,
)
def test_perfect_play_earns_the_exact_value(opened, keywords):
    db = opened(**keywords)
    game, start = env(db, exact=True), db.query()
    game.reset()
    rewards, plies = {}, start.plies
    for agent in game.agent_iter():
        observation, rewards[agent], over, _, info = game.last()
        assert info == {"outcome": 1 if agent == "player_0" else -1, "plies": plies}
        position = game.unwrapped.position
        legal = np.flatnonzero(observation["action_mask"])
        assert sorted(map(db.rules.move, legal)) == position.legal_moves
        game.step(None if over else db.rules.action(db.choose(position)))
        plies -= not over
    prize = start.points or 1
    assert rewards == {"player_0": prize, "player_1": -prize}


def test_each_agent_sees_its_own_side():
    game = raw_env()
    game.reset(options={"position": LOST_IN_2})
    black, red = (game.observe(agent) for agent in game.agents)
    assert black["observation"][2, 2].tolist() == [1, 0, 0]
    assert red["observation"][2, 2].tolist() == [0, 1, 1]
    assert not black["action_mask"].any()
    assert game.exact_value() == copy.deepcopy(game).exact_value() == {"outcome": -1, "plies": 2}


def test_an_illegal_action_costs_as_much_as_the_worst_loss():
    lost, illegal = env(scoring="tournament"), env(scoring="tournament")
    for game in (lost, illegal):
        game.reset(options={"position": "b...b/.rr../..r../...../b.... b"})
    lost.step(24)
    illegal.step(0)
    assert lost.rewards["player_1"] == illegal.rewards["player_0"] == -5


def test_an_illegal_action():
    bare, wrapped = raw_env(), env()
    for game in (bare, wrapped):
        game.reset()
        game.step(12)
    with pytest.raises(InputError, match="occupied"):
        bare.step(12)
    wrapped.step(12)
    assert all(wrapped.terminations.values())
    assert wrapped.rewards == {"player_0": 0, "player_1": -1}
