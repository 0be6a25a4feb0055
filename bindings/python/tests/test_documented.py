"""The keywords and fields that the docs show, each with its type."""

import pickle
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest
from support import run

import teeko
from teeko import Move, Position, Rules, Value
from teeko.pettingzoo import env, raw_env

# On 4×4, Black wins by dropping on d4.
WON = "bbb./rr../r.../.... b"
RULE_KEYWORDS = {
    "goals": "standard",
    "drops": "standard",
    "no_centre": False,
    "movement": "king",
    "board": 4,
    "scoring": "none",
    "game": "teeko",
}
READING_KEYWORDS = {"turn": "O", "notation": "cs540", "marks": "O,X,."}
MARKED = "OOO./XX../X.../...."


@pytest.fixture(scope="module")
def small(opened):
    return opened(board=4)


def has(result, /, **fields):
    """Checks each field against a type or a value."""
    for name, expected in fields.items():
        now = getattr(result, name)
        if isinstance(expected, type):
            assert isinstance(now, expected), name
        else:
            assert (type(now), now) == (type(expected), expected), name


def test_rule_keywords(small):
    for function in (teeko.open, teeko.solve, Position, raw_env, env):
        assert function(**RULE_KEYWORDS).rules == small.rules
    assert Rules(**RULE_KEYWORDS) == Rules("4x4_standard") == small.rules
    assert teeko.verify(**RULE_KEYWORDS).variants[0].rules == small.rules
    assert teeko.grade(small.choose, positions=1, games=0, time=None, **RULE_KEYWORDS).kept == 1


def test_position_keywords(small):
    for method in (small.query, small.value, small.main_line, small.strategy, small.choose):
        assert method(MARKED, **READING_KEYWORDS) == method(WON)
        assert method(MARKED, moves="D0", **READING_KEYWORDS) == method(WON, moves="d4")
    for method in (small.review, small.review_log):
        assert method("D0", MARKED, **READING_KEYWORDS) == method("d4", WON)


def test_rules_positions_and_moves(small):
    has(small, rules=Rules, path=Path)
    has(small.rules, **RULE_KEYWORDS, action_count=272)
    position = Position(WON, small.rules)
    has(position, rules=small.rules, to_move="black", chooser="black", stones=6)
    has(position, rows=[[1, 1, 1, 0], [-1, -1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 0]])
    has(position, is_over=False, winner=None, result=None, legal_moves=list)
    has(position.play("d4"), is_over=True, winner="black", result=Value("loss", "black", 0))
    move = Move("c4-b3")
    assert Move("a1") < move
    for item, text in [(small.rules, "4x4_standard"), (position, WON), (move, "c4-b3")]:
        assert str(item) == text
        assert {pickle.loads(pickle.dumps(item))} == {item}


def test_queries_and_strategies(small):
    value = {"outcome": "win", "winner": "black", "plies": 1, "points": None}
    position = Position(WON, small.rules)
    query = small.query(WON)
    assert isinstance(query, teeko.Query) and isinstance(query.moves[0], teeko.RatedMove)
    has(query, **value, value=Value(**value), rules=small.rules, position=position)
    has(query, to_move="black", chooser="black", moves=tuple, best_moves=(Move("d4"),))
    has(query.moves[0], **value, value=Value(**value), move=Move("d4"), position=Position)
    assert query.to_dict()["position"] == WON and query.moves[0].to_dict()["move"] == "d4"
    strategy = small.strategy(WON)
    assert isinstance(strategy, teeko.Strategy)
    has(strategy, rules=small.rules, position=position, winner="black", plies=1)
    has(strategy.entries[0], position=position, move=Move("d4"), plies=1)


def test_reviews(small):
    log = small.review_log("d1 d4\n\nd4 d4\n\nd4", WON)
    assert isinstance(log, teeko.LogReview) and isinstance(log.games[0], teeko.Review)
    has(log, rules=small.rules, games=Sequence, refused=tuple)
    has(log.refused[0], number=2, line=3, ply=2, error=str)
    missed, won = log.games
    has(missed, number=1, start=Position, text=str, winner=None, turning_point=int)
    has(won, number=3, winner="black", turning_point=None)
    has(missed.moves[0], ply=1, move=Move("d1"), to_move="black", chooser="black", mark=str)
    has(missed.moves[0], better=Move("d4"), before=Value, after=Value, position=Position)
    has(log.summary, games=2)
    for tally in (missed.black, missed.red, log.summary.black, log.summary.red):
        has(tally, played=int, best=int, slower=int, blunders=int, kept=int, kept_share=float)
    assert (log.summary.black.wins, log.summary.red.wins) == (1, 0)


def test_stats(opened):
    stats = opened(scoring="tournament").stats()
    assert isinstance(stats, teeko.Stats) and isinstance(stats.openings[0], teeko.RatedMove)
    has(stats, rules=Rules)
    has(stats.match, games=19, first_player=20, second_player=18)
    has(stats.histogram[0], stones=8, outcome="loss", plies=int, points=int, count=int)
    for rated in (stats.start_value, stats.longest[0]):
        has(rated, position=Position, to_move=str, chooser=str, value=Value)
        has(rated, outcome=str, winner=str, plies=int, points=int)


def test_proofs(opened):
    proof = opened(goals="advanced").verify()
    assert isinstance(proof, teeko.Proof) and proof and proof.ok is True
    (variant,) = proof.variants
    has(variant, rules=Rules, ok=True, error=None, entries=12_896_757, wrong=None, faults=None)
    has(variant, outcome="win", winner="black", plies=13, points=None)
    has(variant.steele, winner="black", plies=13)


def test_a_failed_proof(small, tmp_path):
    # The last entry is the start. It takes another value, and its block a new checksum.
    file = bytearray(small.path.read_bytes())
    header, block, slot = 4096, 65536, 211_748
    file[header + slot] -= 1
    last_block = file[header + slot // block * block : header + slot + 1]
    file[-4:] = zlib.crc32(last_block).to_bytes(4, "little")
    (tmp_path / "wrong").write_bytes(file)
    (variant,) = teeko.verify(db=tmp_path / "wrong").variants
    has(variant, ok=False, error=str, wrong=1)
    has(variant.faults[0], slot=slot, position=Position, stored=Value, derived=Value)


def test_arrays(small):
    samples = small.sample(3, outcome="win", seed=1)
    assert isinstance(samples, teeko.Samples) and isinstance(samples, Sequence)
    assert isinstance(samples[0], teeko.Sample) and isinstance(samples[1:], teeko.Samples)
    has(samples[0], rules=small.rules, position=Position, to_move=str, chooser=str, value=Value)
    has(samples[0], outcome="win", winner=str, plies=int, points=None, best_moves=tuple)
    values = small.values(samples.boards, samples.to_move)
    moves = small.move_values(samples.boards, samples.to_move)
    assert isinstance(moves, teeko.MoveValues)
    for arrays in (samples, values, moves):
        assert isinstance(arrays, teeko.Values) and len(arrays) == 3
        assert [arrays.outcome.dtype, arrays.points.dtype] == [np.int8, np.int8]
        assert arrays.plies.dtype == np.int16
    assert [moves.legal.dtype, moves.best.dtype] == [np.bool_, np.bool_]
    assert [samples.boards.dtype, samples.to_move.dtype] == [np.int8, np.int8]
    assert samples.symmetry_ids.dtype == np.int64


def test_grades(small):
    def worst(position):
        return small.query(position).moves[-1].move

    grade = teeko.grade(worst, small, positions=6, games=1, time=None)
    assert isinstance(grade, teeko.Grade)
    has(grade, program="worst", positions=6, asked=6, kept=0, blunders=6, given_up=False)
    has(grade, illegal=0, timeouts=0, crashes=0, failures=())
    has(grade, kept_share=0.0, random_share=float, slowest_seconds=float)
    has(grade.skills[0], skill=str, positions=int, kept=0, kept_share=0.0, random_share=float)
    has(grade.mistakes[0], position=Position, skill=str)
    has(grade.mistakes[0], played=teeko.RatedMove, right=teeko.RatedMove)
    has(grade.games[0], colour="black", opponent="random", result=str, plies=int, text=str)
    (failure,) = teeko.grade(lambda _: "hm", small, positions=6, games=1, time=None).failures
    has(failure, kind="nonsense", in_suite=6, in_games=4, position=Position, example=str)


def test_errors():
    for kind, bases in [
        (teeko.TeekoError, [Exception]),
        (teeko.RulesError, [teeko.TeekoError, ValueError]),
        (teeko.InputError, [teeko.TeekoError, ValueError]),
        (teeko.DatabaseError, [teeko.TeekoError, OSError]),
        (teeko.MissingDatabaseError, [teeko.DatabaseError, FileNotFoundError]),
        (teeko.OutOfMemoryError, [teeko.TeekoError, MemoryError]),
        (teeko.NotationWarning, [UserWarning]),
        (teeko.StorageWarning, [UserWarning]),
    ]:
        assert all(issubclass(kind, base) for base in bases), kind
    with pytest.raises(teeko.InputError) as refusal:
        Position(moves="c3 c3")
    has(refusal.value, keyword="moves", ply=2, line=None, index=None)


def test_the_environment(small):
    game = raw_env(small, render_mode="ansi")
    game.reset()
    has(game, rules=small.rules, position=Position, render_mode="ansi")
    has(game, possible_agents=["player_0", "player_1"], action_spaces=dict, observation_spaces=dict)
    assert game.metadata["name"] == "teeko_v0"
    assert game.observe("player_0").keys() >= {"observation", "action_mask"}
    assert game.exact_value().items() >= {"outcome": 0, "plies": -1}.items()


def test_the_adapters_flags(tmp_path):
    (tmp_path / "game.py").write_text(
        "class TeekoPlayer:\n"
        "    def __init__(self): self.board = [[' '] * 5 for _ in range(5)]\n"
        "    my_piece, opp = 'b', 'r'\n"
        "    def make_move(self, state): return [(0, 1)]\n"
    )
    flags = ["--seed=1", "--verbose", "--notation=cs540", "--marks=O,X,.", "--goals=standard"]
    adapter = [sys.executable, "-m", "teeko.cs540", tmp_path / "game.py", *flags]
    done = run(*adapter, stdin="...../...../...../...../..... O\n")
    assert (done.stdout, done.returncode) == ("B0\n", 0), done.stderr
