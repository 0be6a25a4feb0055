"""Grading functions."""

import pickle
import sys
import threading
import time

import pytest
from support import command_json

import teeko


def first_move(position):
    return position.legal_moves[0]


FIRST_MOVE = """
import sys, teeko
for line in sys.stdin:
    print(teeko.Position(line, "5x5_advanced").legal_moves[0], flush=True)
"""


def test_a_function_gets_the_grade_of_the_same_program(tmp_path):
    (tmp_path / "player.py").write_text(FIRST_MOVE)
    program = f"'{sys.executable}' '{tmp_path}/player.py'"
    (theirs,) = command_json("grade", program, "--goals=advanced", "--time=60")["programs"]
    grade = teeko.grade(first_move, goals="advanced")
    own = {"program": "first_move", "slowest_seconds": grade.slowest_seconds}
    assert grade.to_dict() == theirs | own
    assert str(grade.mistakes[0].position) in str(grade)
    assert pickle.loads(pickle.dumps(grade)) == grade


def test_perfect_play_keeps_everything(db):
    for perfect in (db.choose, lambda position: db.query(position).moves[0]):
        grade = teeko.grade(perfect, db)
        assert (grade.asked, grade.kept_share, grade.failures) == (200, 1, ())
        assert {game.result for game in grade.games} <= {"won", "drawn"}


def test_db_may_be_an_open_database(opened):
    small = opened(board=4)
    assert teeko.grade(small.choose, db=small, positions=12, games=0).kept_share == 1
    with pytest.raises(teeko.RulesError, match="board= contradicts"):
        teeko.grade(small.choose, db=small, board=5)


@pytest.mark.parametrize(
    ("function", "kind", "example"),
    [
        (lambda position: 1 / 0, "crash", "ZeroDivisionError"),
        (lambda position: sys.exit("no move"), "crash", "SystemExit: no move"),
        (lambda: None, "crash", "TypeError"),
        (lambda position: None, "nonsense", "None"),
        (lambda position: "resign", "nonsense", "resign"),
        (lambda position: 12, "nonsense", "Rules.move"),
        (lambda position: teeko.Move("g7"), "illegal", "off the board"),
    ],
)
def test_failures_are_counted_with_an_example(db, function, kind, example):
    (failure,) = teeko.grade(function, db, positions=12, games=1).failures
    assert (failure.kind, failure.in_suite, failure.in_games) == (kind, 12, 4)
    assert example in failure.example


def test_late_answers_are_timeouts(db):
    grade = teeko.grade(lambda position: time.sleep(0.002), db, time=0.001)
    assert (grade.timeouts, grade.given_up) == (5, True)


def test_an_interruption_is_no_crash_and_ends_the_grading(db):
    threads = []

    def interrupted(position):
        threads.append(threading.current_thread())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        teeko.grade(interrupted, db)
    assert threads == [threading.main_thread()]


def test_moves_in_a_notation(db):
    grade = teeko.grade(lambda p: db.choose(p).write("numbered"), notation="numbered", games=0)
    assert grade.kept_share == 1
    with pytest.warns(teeko.NotationWarning):
        teeko.grade(lambda position: "C2", db, positions=1, games=0)
