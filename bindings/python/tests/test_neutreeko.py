"""Neutreeko, which has three stones a side."""

import pickle

import numpy as np
import pytest

import teeko
from teeko import InputError, Position, Rules, RulesError


@pytest.fixture(scope="module")
def neutreeko(opened):
    return opened(game="neutreeko")


def test_the_rules():
    rules = Rules(game="neutreeko")
    assert (rules.game, rules.board, rules.goals, rules.drops) == ("neutreeko", 5, None, None)
    assert (rules.stones_each, Rules().stones_each) == (3, 4)
    assert rules == Rules("neutreeko") == pickle.loads(pickle.dumps(rules))
    assert repr(rules) == 'Rules(game="neutreeko")'
    with pytest.raises(RulesError, match="always slide"):
        Rules(game="neutreeko", movement="king")


def test_only_two_openings_keep_the_draw(neutreeko):
    start = neutreeko.query()
    assert start.outcome == "draw"
    assert list(map(str, start.best_moves)) == ["b1-c1", "d1-c1"]


def test_samples_and_their_arrays_agree(neutreeko):
    samples = neutreeko.sample(2000, seed=1, stones=6)
    for sign in (1, -1):
        assert ((samples.boards == sign).sum((1, 2)) == 3).all()
    assert np.array_equal(neutreeko.values(samples.boards, samples.to_move).plies, samples.plies)
    moves = neutreeko.move_values(samples.boards, samples.to_move)
    for at in range(50):
        legal = map(neutreeko.rules.move, np.flatnonzero(moves.legal[at]))
        assert sorted(legal) == samples[at].position.legal_moves


def test_a_wrong_count_of_stones_is_refused(neutreeko):
    board = np.array(Position(rules="neutreeko").rows)
    board[0, 0] = 1
    with pytest.raises(InputError, match=r"boards\[0\].*3 stones a side"):
        neutreeko.values([board], 1)
    with pytest.raises(InputError, match="from 0 to 6"):
        neutreeko.sample(1, stones=8)


def test_perfect_play_is_graded_as_perfect(neutreeko):
    grade = teeko.grade(neutreeko.choose, "neutreeko")
    assert grade.kept == grade.positions == 200
