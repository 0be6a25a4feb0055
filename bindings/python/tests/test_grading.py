"""Grading functions."""

import os
import pickle
import random
import subprocess
import sys
import threading
import time

import pytest
from support import LOST_IN_2, command_json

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
    program = f'"{sys.executable}" "{tmp_path / "player.py"}"'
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
    with pytest.raises(teeko.RulesError, match="board contradicts.*leave out board="):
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


def test_a_crash_names_the_functions_own_line(db):
    def empty_choice(position):
        return random.choice([])

    (failure,) = teeko.grade(empty_choice, db, positions=1, games=0).failures
    assert "IndexError" in failure.example
    assert failure.example.endswith(
        f"line {empty_choice.__code__.co_firstlineno + 1}, in empty_choice"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells how long a thread waited")
def test_waiting_for_a_core_is_not_charged(db):
    def work(position):
        end = time.thread_time() + 0.2
        while time.thread_time() < end:
            pass
        return first_move(position)

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(5)]
    try:
        grade = teeko.grade(work, db, positions=1, games=0, time=0.7)
    finally:
        os.sched_setaffinity(0, cores)
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    assert grade.timeouts == 0 and grade.slowest_seconds > 0.15


def test_positions_may_be_a_sequence(db):
    asked = []

    def perfect(position):
        asked.append(position)
        return db.choose(position)

    (sample,) = db.sample(1, seed=1)
    start = teeko.Position()
    grade = teeko.grade(perfect, db, positions=[LOST_IN_2, start, start.rows, sample], games=0)
    assert asked == [teeko.Position(LOST_IN_2), start, start, sample.position]
    assert (grade.kept, grade.kept_margin) == (4, pytest.approx(0.49, abs=0.001))


@pytest.mark.parametrize(
    ("positions", "index", "message"),
    [
        ([], None, "the suite is empty"),
        ([LOST_IN_2, "bb/rr"], 1, r"positions\[1\]: "),
        ([None], 0, "not a position"),
        (["bbbb./rrr../...../...../..... r"], 0, "the game is over"),
        ([teeko.Position(goals="advanced")], 0, "its rules are 5x5_advanced"),
        ([LOST_IN_2] * 10_001, 10_000, "at most 10,000"),
    ],
)
def test_a_bad_suite_is_refused_before_the_function_is_called(db, positions, index, message):
    with pytest.raises(teeko.InputError, match=message) as caught:
        teeko.grade(pytest.fail, db, positions=positions)
    assert (caught.value.keyword, caught.value.index) == ("positions", index)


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
    grade = teeko.grade(lambda p: db.choose(p)._write("numbered"), notation="numbered", games=0)
    assert grade.kept_share == 1
    with pytest.warns(teeko.NotationWarning):
        teeko.grade(lambda position: "C2", db, positions=1, games=0)
