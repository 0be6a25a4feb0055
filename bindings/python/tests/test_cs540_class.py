"""`teeko-cs540`, on folders of real submissions."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from cs540_support import CRITERIA, CS540, GOOD, graded, player, rows_of, verdicts, write
from support import run

from teeko.cs540 import _finding, _grading, _player, _process, _submission

WRAPS = """mine = {(r, c) for r, c in CELLS if state[r][c] == self.my_piece}
        for r, c in mine:
            to = (r, (c - 1) % 5)
            if str(state).count("' '") == 17 and state[r][c - 1] == " ":
                if mine - {(r, c)} | {to} in GOALS:
                    return [to, (r, c)]"""

COUNTS_TURNS = player("TeekoPlayer.turns = getattr(self, 'turns', 0) + 1").replace(
    "if len(free) > 17", "if self.turns <= 4"
)

REMEMBERS = player("self.own = getattr(self, 'own', set())").replace(
    "    def make_move(self, state):",
    """    def make_move(self, state):
        move = self.choose(state)
        self.own = self.own - set(move[1:]) | {move[0]}
        return move

    def choose(self, state):""",
)
REMEMBERS = REMEMBERS.replace("        free = ", "        mine = self.own\n        free = ")

UNSEEDED = "random.Random().choice(sorted(goal & free or free))"
DICE = f"""if str(state).count("' '") > 23:
            return [dice.choice([(r, c) for r, c in CELLS if state[r][c] == " "])]
        {WRAPS}"""

OPENS = """first = not hasattr(self, "opened")
        self.opened = True
        if first and str(state).count("' '") > 17:
            return [next(cell for cell in [(2, 2), *CELLS] if state[cell[0]][cell[1]] == " ")]"""


def test_each_submission_gets_its_own_verdicts_and_feedback(tmp_path):
    cases = {
        "Ann Lee": (player("print('x' * 100_000)"), "++++++", "% ± "),
        "counts": (COUNTS_TURNS, "++++++", "pass"),
        "wraps": (player(WRAPS), "+-++", "An index of -1 wraps round"),
        "mutates": (player("state.append([])"), "++-+++", "copy.deepcopy"),
        "exits": (player("raise SystemExit"), "+-++-+", "in make_move: SystemExit"),
        "no value": (GOOD.replace("def game_value", "def value"), "+++++ ", "none game_value"),
        "no squares": (GOOD.replace("} in GOALS", "} in GOALS[:28]"), "+++++-", "returned 0, not"),
        "value crashes": (GOOD.replace("return 0", "1 / 0"), "+++++-", "ZeroDivisionError"),
        "remembers": (REMEMBERS, "++++++", "judged by its games alone"),
        "remembers by chance": (
            REMEMBERS.replace("min(goal & free or free)", UNSEEDED),
            "++++",
            "alone",
        ),
        "own generator": (
            "import random; dice = random.Random(1)\n" + player(DICE),
            "+-++",
            "wraps round",
        ),
        "tuple": (
            player("return ((2, 2),)"),
            "+-++-+",
            "((2, 2),), but a move is a list of tuples",
        ),
        "half loaded": (GOOD + "import no_such_module", "-     ", "no_such_module"),
        "syntax": ("def (", "-     ", "SyntaxError"),
        "quits": ("import sys; sys.exit('=1+1\\x1b[2J')", "-     ", "SystemExit: =1+1 [2J"),
    }
    files = {f"{name}/game.py": source for name, (source, _, _) in cases.items()}
    found, feedback = graded(tmp_path, files | {"empty/notes.txt": ""})
    assert found.pop("empty") == "-     "
    assert found.keys() == cases.keys()
    for name, (_, expected, advice) in cases.items():
        assert found[name].startswith(expected) and advice in feedback[name], feedback[name]


def test_game_value_must_see_that_a_centre_is_empty(tmp_path):
    diamond = "[(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]"
    diamonds = f"[{diamond} for r in (1, 2, 3) for c in (1, 2, 3)]"
    careless = GOOD.replace("LINES + SQUARES", f"LINES + {diamonds}")
    careful = careless.replace(
        "                return value",
        """                cells = sorted((r, c) for r, c in CELLS if state[r][c] == piece)
                if cells in LINES or state[cells[1][0]][cells[0][1]] == " ":
                    return value""",
    )
    files = {"careless.py": careless, "careful.py": careful, "squares.py": GOOD}
    found, feedback = graded(tmp_path, files, "--goals=line,hollow-diamond")
    assert [found[name][-1] for name in ("careless", "careful", "squares")] == ["-", "+", "-"]
    assert "only if its centre is empty" in feedback["careless"]
    assert feedback["careless"].count("game_value returned") == 1


def test_an_opening_move_costs_no_marks(tmp_path):
    by_board = OPENS.replace('not hasattr(self, "opened")', "repr(self.my_piece) not in str(state)")
    graded(
        tmp_path, {"by flag.py": player(OPENS), "by board.py": player(by_board)}, "--positions=90"
    )
    by_board, by_flag = rows_of(tmp_path / "report").values()
    assert (verdicts(by_flag), by_flag["kept_share"]) == ("++++++", by_board["kept_share"])


def test_two_runs_give_the_same_grades(tmp_path):
    hashes = "if hash(str(state)) % 3 == 0: numpy.random.rand() > 0.5 and open(__file__ + '?')"
    files = {"ann/game.py": "import numpy\n" + player(hashes)}
    graded(tmp_path, files)
    first = rows_of(tmp_path / "report")
    graded(tmp_path, files, "--jobs=1")
    assert rows_of(tmp_path / "report") == first and "FileNotFound" in first["ann"]["remark"]


def grade_one(tmp_path, db, source):
    entry = _finding.Finder(tmp_path).find_file(write(tmp_path, {"game.py": source}) / "game.py")
    settings = _process.Settings(confinement=None, stop=threading.Event())
    return _grading.ClassGrader(db, 6, settings).grade(entry)


def test_endless_loops_time_out(tmp_path, db, monkeypatch):
    """The limits are shortened only where the answer is a timeout, however slow the machine."""
    monkeypatch.setattr(_player, "MOVE_SECONDS", 0.1)
    result = grade_one(tmp_path, db, player("while True: pass"))
    assert [result.criteria()[name] for name in CRITERIA] == [True, True, True, False, False, True]
    assert len(result.faults) == _grading.MOST_TIMEOUTS
    monkeypatch.setattr(_submission, "LOAD_SECONDS", 0.3)
    assert "did not finish within" in grade_one(tmp_path, db, "while True: pass").load_error


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere each position needs the slow load")
def test_a_slow_load_is_not_a_slow_move_and_does_not_excuse_one(tmp_path, db, monkeypatch):
    loads = "import time; time.sleep(5.2)\n"
    assert all(grade_one(tmp_path, db, loads + GOOD).criteria().values())
    monkeypatch.setattr(_player, "MOVE_SECONDS", 0.1)
    slow = loads.replace("5.2", "0.5") + player("time.sleep(0.3)")
    assert not grade_one(tmp_path, db, slow).criteria()["in_time"]


def test_names_stay_distinct_and_stay_text(tmp_path):
    files = {"a/=sum(1).py": "1 / 0", "a/x.py": "(", "b/x.py": "(", "b/X/game.py": "("}
    write(tmp_path, files)
    paths = [tmp_path / name for name in files]
    assert run(CS540, *paths[:3], paths[3].parent, "--report", tmp_path).returncode == 0
    assert list(rows_of(tmp_path)) == ["'=sum(1)", "x", "x (2)", "X (3)"]
    assert len(list(tmp_path.glob("*.txt"))) == 4


def test_without_a_report_the_feedback_is_printed(tmp_path):
    write(tmp_path, {"teeko.py": GOOD})
    done = subprocess.run(
        [CS540, "teeko.py", "--positions=1"], cwd=tmp_path, capture_output=True, check=True
    )
    assert done.stdout.count(b"  pass  ") == 5
    assert os.listdir(tmp_path) == ["teeko.py"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["missing"], 2, "there is no file or folder"),
        (["zips/ann.zip"], 2, "ann.zip cannot be unpacked"),
        (["notes"], 2, "no submission was found"),
        (["teeko2.py"], 2, "--goals line,hollow-square3"),
        (["game.py", "--jobs=0"], 2, "--jobs must be from 1"),
        (["game.py", "--goals=circle"], 2, "For --goals, choose"),
        (["game.py", "--positions=0"], 2, "from 1 to 10000"),
        (["game.py", "--report=game.py"], 1, "cannot write in game.py"),
    ],
)
def test_bad_arguments(tmp_path, monkeypatch, arguments, code, message):
    files = {"game.py": GOOD, "teeko2.py": GOOD.replace("TeekoPlayer", "Teeko2Player")}
    monkeypatch.chdir(write(tmp_path, files | {"zips/ann.zip": "", "notes/a.txt": ""}))
    done = run(CS540, *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr


def test_grading_one_student_again_keeps_every_other_row_and_the_teachers_column(tmp_path):
    files = {"one/ann/game.py": "(", "one/bo/game.py": "(", "two/ann/game.py": "("}
    graded(tmp_path, files)
    report = tmp_path / "report"
    lines = (report / "grades.csv").read_text("utf-8").splitlines()
    (report / "grades.csv").write_text("".join(f"{line},note\r\n" for line in lines), "utf-8-sig")
    again = write(tmp_path / "class", {"two/ann/game.py": GOOD}) / "two/ann/game.py"
    assert run(CS540, again, "--report", report, "--positions=1").returncode == 0
    rows = {
        name: (row["loaded"], row["goals"], row["note"]) for name, row in rows_of(report).items()
    }
    failed, passed = ("false", "standard", "note"), ("true", "standard", "note")
    assert rows == {"ann": failed, "ann (2)": passed, "bo": failed}


@pytest.mark.parametrize("name", ["grades.csv", "ann.txt"])
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_teachers_own_text_is_never_replaced(tmp_path, name, was_ours):
    file = write(tmp_path, {"class/ann.py": "(", "class/bo.py": "("}) / "report" / name
    if was_ours:
        graded(tmp_path, {})
    text = (file.read_bytes() if was_ours else b"") + b"Well done" + b"," * 20
    write(file.parent, {name: text})
    done = run(CS540, tmp_path / "class", "--report", file.parent)
    assert (done.returncode, file.read_bytes()) == (2, text)
    assert f"{name} is not as teeko-cs540 wrote it" in done.stderr


def test_the_teachers_environment_changes_no_grade(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    monkeypatch.setenv("SECRET", "1")
    found, _ = graded(
        tmp_path, {"game.py": "import os; assert 'SECRET' not in os.environ\n" + GOOD}
    )
    assert found == {"class": "++++++"}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the processes in /proc")
@pytest.mark.parametrize(
    ("name", "target"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGHUP", 0), ("SIGTERM", 1)]
)
def test_a_signal_keeps_the_finished_rows_and_gives_no_other_verdict(tmp_path, name, target):
    """The target is teeko-cs540 itself, or the process that it started for a submission."""
    number = getattr(signal, name)
    hangs = "import os, time; os.fork() or os.setsid(); time.sleep(1000)"
    folder = write(tmp_path / "class", {"a.py": "def (", "b.py": player(hangs)})
    (tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [CS540, folder, "--report", tmp_path / "report", "--jobs=1"],
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        # A shell that runs the tests in the background has them ignore some signals.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        table = tmp_path / "report" / "grades.csv"
        while not (table.exists() and len(family := descendants(process.pid)) == 5):
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(family[target], number)
    expected = 1 if target else 128 + number
    assert (process.returncode, list(rows_of(table.parent))) == (expected, ["a"])
    assert not [pid for pid in family if os.path.exists(f"/proc/{pid}")]
    assert not os.listdir(tmp_path / "scratch")


def descendants(pid):
    children = []
    with contextlib.suppress(OSError):
        for file in Path(f"/proc/{pid}/task").glob("*/children"):
            children += map(int, file.read_text().split())
    return [pid, *(below for child in children for below in descendants(child))]
