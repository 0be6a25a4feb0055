"""`teeko-cs540`, on folders of real submissions."""

import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, run

from teeko.cs540 import _finding, _grading

CS540 = COMMAND.with_name("teeko-cs540")
GOOD = Path(__file__).with_name("cs540_player.py").read_text()
CRITERIA = ["loaded", "legal", "state_kept", "in_time", "beats_random", "game_value"]


def player(extra):
    return GOOD.replace("# EXTRA", extra)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def rows_of(report):
    with (report / "grades.csv").open(encoding="utf-8", newline="") as table:
        return {row["name"]: row for row in csv.DictReader(table)}


def verdicts(row):
    return "".join({"true": "+", "false": "-", "": " "}[row[name]] for name in CRITERIA)


def graded(tmp_path, files, *flags):
    """Each submission's verdicts, and its feedback as one line."""
    report = tmp_path / "report"
    done = run(
        CS540, write(tmp_path / "class", files), "--report", report, "--positions=12", *flags
    )
    assert done.returncode == 0, done.stderr
    rows = rows_of(report)
    assert f"[{len(rows)}/{len(rows)}]" in done.stderr
    feedback = {
        file.stem: " ".join(file.read_text("utf-8").split()) for file in report.glob("*.txt")
    }
    return {name: verdicts(row) for name, row in rows.items()}, feedback


WRAPS = """mine = {(r, c) for r, c in CELLS if state[r][c] == self.my_piece}
        for r, c in mine:
            to = (r, (c - 1) % 5)
            if str(state).count("' '") == 17 and state[r][c - 1] == " ":
                if mine - {(r, c)} | {to} in GOALS:
                    return [to, (r, c)]"""

COUNTS_TURNS = player("TeekoPlayer.turns = getattr(self, 'turns', 0) + 1").replace(
    "if len(free) > 17", "if self.turns <= 4"
)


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


def grade_one(tmp_path, db, source):
    entry = _finding.Entry("one", write(tmp_path, {"game.py": source}) / "game.py")
    return _grading.ClassGrader(db, positions=6).grade(entry)


def test_endless_loops_time_out(tmp_path, db, monkeypatch):
    """The limits are shortened only where the answer is a timeout, however slow the machine."""
    monkeypatch.setattr(_grading, "MOVE_SECONDS", 0.1)
    criteria = grade_one(tmp_path, db, player("while True: pass")).criteria()
    assert [criteria[name] for name in CRITERIA] == [True, True, True, False, False, True]
    monkeypatch.setattr(_grading, "CHECK_SECONDS", 0.3)
    assert "did not finish within" in grade_one(tmp_path, db, "while True: pass").load_error


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere each position needs the slow load")
def test_a_slow_load_is_not_a_slow_move(tmp_path, db):
    criteria = grade_one(tmp_path, db, "import time; time.sleep(5.2)\n" + GOOD).criteria()
    assert all(criteria.values()), criteria


def test_names_stay_distinct_and_stay_text(tmp_path):
    files = {"a/=sum(1).py": "1 / 0", "a/x.py": "(", "b/x.py": "(", "b/X/game.py": "("}
    write(tmp_path, files)
    paths = [tmp_path / name for name in files]
    assert run(CS540, *paths[:3], paths[3].parent, "--report", tmp_path).returncode == 0
    assert list(rows_of(tmp_path)) == ["'=sum(1)", "x", "x (2)", "X (3)"]
    assert len(list(tmp_path.glob("*.txt"))) == 4


P = "class TeekoPlayer: pass"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"game.py": P, "notes.py": "", "docs/a.html": ""}, {"top": "game.py"}),
        ({"game.py": P, "game copy.py": P, "test.py": "import game"}, {"top": "game.py"}),
        ({"ai.py": "import util\n" + P, "util.py": ""}, {"top": "ai.py"}),
        ({"__init__.py": "", "player.py": P, "rules.py": ""}, {"top": "player.py"}),
        ({"src/teeko.py": P}, {"top": "src/teeko.py"}),
        ({"game.py": "from ai.core import TeekoPlayer", "ai/core.py": P}, {"top": "game.py"}),
        ({"ann.py": P, "bob.py": "def ("}, {"ann": "ann.py", "bob": "bob.py"}),
        ({"game.py": P, "bob.py": P}, {"game": "game.py", "bob": "bob.py"}),
        (
            {"ann/old/game.py": P, "ann/hw/ai.py": P, "bob.py": P, "__MACOSX/bob.py": P},
            {"ann": "ann/hw/ai.py", "bob": "bob.py"},
        ),
        ({"ann/game.py": P, "grades/grades.csv": "", ".git/x.py": ""}, {"ann": "ann/game.py"}),
        (
            {"ann.py": "import random\n" + P, "random/game.py": P},
            {"ann": "ann.py", "random": "random/game.py"},
        ),
    ],
)
def test_submissions_are_found(tmp_path, files, expected):
    top = write(tmp_path / "top", files)
    entries, _ = _finding.find([top], None)
    assert {entry.name: entry.file.relative_to(top).as_posix() for entry in entries} == expected


def test_files_of_one_name_are_named_after_their_folders(tmp_path):
    write(tmp_path, {"ann/game.py": P, "bob/game.py": P})
    entries, _ = _finding.find(sorted(tmp_path.glob("*/game.py")), None)
    assert [entry.name for entry in entries] == ["ann", "bob"]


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
        (["zips"], 2, "ann.zip is left out"),
        (["game.py", "--goals=circle"], 2, "For --goals, choose"),
        (["game.py", "--positions=0"], 2, "from 1 to 10000"),
        (["game.py", "--report=game.py"], 1, "cannot write in game.py"),
    ],
)
def test_bad_arguments(tmp_path, monkeypatch, arguments, code, message):
    monkeypatch.chdir(write(tmp_path, {"game.py": GOOD, "zips/ann.zip": ""}))
    done = run(CS540, *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_keeps_the_finished_rows_and_leaves_no_process(tmp_path):
    pid = tmp_path / "pid"
    hangs = f"import os, time; print(os.getpid(), file=open({str(pid)!r}, 'w')); time.sleep(1000)"
    folder = write(tmp_path / "class", {"a.py": "def (", "b.py": player(hangs)})
    with subprocess.Popen(
        [CS540, folder, "--report", tmp_path / "report"],
        # A shell that runs the tests in the background has them ignore SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        table = tmp_path / "report" / "grades.csv"
        while not (table.exists() and pid.exists() and (hanging := pid.read_text())):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, list(rows_of(table.parent))) == (130, ["a"])
    with pytest.raises(ProcessLookupError):
        os.kill(int(hanging), 0)
