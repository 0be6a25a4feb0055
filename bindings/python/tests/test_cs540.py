"""The adapter for CS 540 submissions, as a real process."""

import sys

import pytest
from support import COMMAND, LOST_IN_2, run

# It takes the first empty cell, and later moves its first stone that can go left.
SUBMISSION = """
import os, random, sys

class TeekoPlayer:
    board = [[" "] * 5 for _ in range(5)]
    placed = 0

    def __init__(self):
        assert not any(cell.strip() for row in self.board for cell in row)
        self.my_piece = random.choice("br")
        self.opp = "r" if self.my_piece == "b" else "b"
        self.mine = self.my_piece

    def place_piece(self, move, piece):
        self.board[move[0][0]][move[0][1]] = piece
        self.placed += 1

    def make_move(self, state):
        print("thinking… a1", end="")
        print("still thinking", file=sys.stderr)
        os.write(1, b"b2\\n")
        assert state is self.board and self.opp != self.my_piece
        pass  # EXTRA
        cells = [(r, c) for r in range(5) for c in range(5) if state[r][c] == " "]
        if self.placed < 8:
            return cells[:1]
        return next([(r, c), (r, c + 1)] for r, c in cells if self.mine in state[r][c + 1 : c + 2])
"""

POSITIONS = ["...../...../...../...../..... b", "b..../...../...../...../..... r", LOST_IN_2]
POSITIONS += [LOST_IN_2[:-1] + "b", "...../.rr../.rr../bb.b./....b r"]
MOVES = ["a5", "b5", "b4-a4", "c3-b3", "b4-a4"]


@pytest.fixture
def adapt(tmp_path):
    def answer(*flags, source=SUBMISSION, extra="pass", positions=POSITIONS, encoding="utf-8"):
        (tmp_path / "game.py").write_text(source.replace("pass  # EXTRA", extra), encoding)
        adapter = [sys.executable, "-m", "teeko.cs540", tmp_path / "game.py", *flags]
        return run(*adapter, stdin="\n".join(positions))

    return answer


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "if __name__ == '__main__': 1 / 0",
        "while True:\n    try: input('Move: ')\n    except: pass",
        "for line in sys.stdin: pass",
        "ai = TeekoPlayer()\nwhile True: ai.place_piece(ai.make_move(ai.board), ai.my_piece)",
        "sys.exit(3)",
        "Teeko2Player = TeekoPlayer\ndel TeekoPlayer",
    ],
)
def test_only_moves_come_out_however_the_file_ends(adapt, ending):
    done = adapt(source=SUBMISSION + ending)
    assert (done.stdout.split(), done.stderr, done.returncode) == (MOVES, "", 0)


def test_a_fixed_colour_is_overruled(adapt):
    source = SUBMISSION.replace('random.choice("br")', '"b"').replace(
        "self.mine in", "self.my_piece in"
    )
    assert adapt(source=source).stdout.split() == MOVES


def test_a_colour_may_be_drawn_with_numpy(adapt):
    source = SUBMISSION.replace('random.choice("br")', 'generator.choice(["b", "r"])')
    source = "import numpy; generator = numpy.random.default_rng(1)" + source
    assert adapt(source=source, positions=POSITIONS * 4).stdout.split() == MOVES * 4


def test_it_imports_and_reads_from_beside_the_file(adapt, tmp_path):
    (tmp_path / "helper.py").write_text("open('weights.txt').close()")
    (tmp_path / "weights.txt").touch()
    assert adapt(extra="import helper").stdout.split() == MOVES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_files_saved_on_windows(adapt, encoding):
    assert adapt(extra="print('Thinking…')  # José", encoding=encoding).stdout.split() == MOVES


def test_a_question_before_the_class_gets_a_blank_line(adapt):
    assert adapt(source="assert input('Name? ') == ''" + SUBMISSION).stdout.split() == MOVES


@pytest.mark.parametrize(
    "counting",
    [
        "def place_piece(self, *_): TeekoPlayer.count += 2",
        "def place_piece(self, *_): global count; count += 2",
        "def opponent_move(self, _): self.count += 4",
        "def think(self): self.count += 4",
        "def think(self): global count; count += 4",
        "def think(self): self.count += 2\n    def opponent_move(self, _): self.count += 2",
    ],
)
def test_the_phase_may_be_told_by_a_counter(adapt, counting):
    source = SUBMISSION.replace("if self.placed < 8", "if dropping")
    source += f"    count = 0\n    def think(self): pass\n    {counting}\ncount = 0"
    extra = "dropping = self.count + count < 16; self.think()"
    done = adapt(source=source, extra=extra, positions=POSITIONS * 2)
    assert (done.stdout.split(), done.stderr) == (MOVES * 2, "")


# It fails if it finds any trace of an earlier position.
FORGETFUL = """
import builtins, functools, helper
seen = []

@functools.cache
def cached():
    return []

class Memory:
    made = []
"""
REMEMBER = """
        places = [seen, cached(), Memory.made, helper.seen, OUTSIDE]
        assert not any(places), places
        for place in places:
            place.append(1)"""


@pytest.mark.parametrize(
    ("outside", "ending"),
    [
        pytest.param("vars(builtins).setdefault('seen', [])", "", id="forked"),
        pytest.param("[]", "input()", id="forked inside its own game"),
        pytest.param("[]", "import threading; threading.Timer(600, print).start()", id="restarted"),
    ],
)
def test_nothing_is_kept_from_one_position_to_the_next(adapt, tmp_path, outside, ending):
    (tmp_path / "helper.py").write_text("seen = []")
    done = adapt(source=FORGETFUL + SUBMISSION + ending, extra=REMEMBER.replace("OUTSIDE", outside))
    assert (done.stdout.split(), done.stderr) == (MOVES, "")


def test_one_player_plays_a_whole_game(adapt):
    extra = "self.turns = [*getattr(self, 'turns', []), 1]; return [(len(self.turns), 0)]"
    boards = ["...../...../...../...../.....", "...../b..../...../...../....r"]
    boards += ["...../b..../b..../...../...rr", "...../...../...../...../b...r"]
    done = adapt(extra=extra, positions=[f"{board} b" for board in boards])
    assert done.stdout.split() == ["a4", "a3", "a2", "a4"]


@pytest.mark.parametrize(
    ("player", "imports", "others"),
    [
        ("bot/player.py", "from .rules import x", ["bot/__init__.py", "bot/rules.py"]),
        ("bot/player.py", "from bot.rules import x", ["bot/__init__.py", "bot/rules.py"]),
        ("a/b/c.py", "from ..rules import x", ["a/__init__.py", "a/b/__init__.py", "a/rules.py"]),
        ("bot/__init__.py", "from .rules import x", ["bot/rules.py"]),
        ("Ann Lee/game.py", "from .rules import x", ["Ann Lee/rules.py"]),
        ("game/game.py", "import game; game.__file__.strip()", []),
        ("hw/game.py", "from teeko import x", ["hw/teeko.py"]),
        ("hw/game.py", "from teeko import x", ["hw/teeko/__init__.py"]),
        ("hw/game.py", "from teeko.rules import x", ["hw/teeko/rules.py"]),
        ("teeko/game.py", "from teeko.rules import x", ["teeko/__init__.py", "teeko/rules.py"]),
        ("hw/teeko.py", "import teeko; teeko.__file__.index('hw')", []),
    ],
)
def test_packages_and_modules_named_teeko(tmp_path, player, imports, others):
    for name, text in [(player, imports + SUBMISSION), *((other, "x = 1") for other in others)]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    done = run(sys.executable, "-m", "teeko.cs540", tmp_path / player, stdin="\n".join(POSITIONS))
    assert (done.stdout.split(), done.stderr) == (MOVES, "")
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_class_that_cannot_be_made_gets_one_message(tmp_path):
    source = SUBMISSION.replace("__init__(self)", "__init__(self, board)")
    (tmp_path / "game.py").write_text(source, "utf-8")
    program = f'"{sys.executable}" -m teeko.cs540 "{tmp_path / "game.py"}"'
    report = run(COMMAND, "grade", program, "--time=60").stdout
    assert report.count("cannot be made: TypeError") == report.count("'board'") == 1
    assert "crash" not in report.replace(str(tmp_path), "")


def test_a_player_that_only_drops_is_not_helped(adapt):
    done = adapt(extra="self.placed += 1; return [(0, 0)]")
    assert done.stdout.split() == ["a5"] * len(MOVES)


def test_prints_are_shown_on_request(adapt):
    done = adapt("--verbose")
    assert (done.stdout.split(), done.stderr.count("still thinking")) == (MOVES, len(MOVES))


def test_other_notations(adapt):
    done = adapt("--notation=numbered", positions=["B 0 0 0 0 0 0 0 0", "R 8 13 17 18 7 10 22 24"])
    assert done.stdout == "0 1\n7 6\n"


def test_a_changed_state_is_reported_and_spoils_no_later_move(adapt):
    done = adapt(extra="state[4][4] = 'r'")
    assert done.stdout.split() == MOVES
    assert done.stderr == f"fault: make_move changed state, first in {POSITIONS[0]}\n"


def test_a_later_crash_does_not_hide_a_changed_state(adapt):
    done = adapt(extra="state[4][4] = 'r'; 1 / (self.placed - 1)")
    last_line = "ZeroDivisionError: division by zero. Also, make_move changed state"
    assert done.stderr.splitlines()[-1].endswith(last_line)


@pytest.mark.parametrize(
    "returned",
    [
        "None",
        "[]",
        "'c3'",
        "[(5, 0)]",
        "[(-1, 2)]",
        "[(0.5, 1)]",
        "(2, 2)",
        "['12']",
        "12",
        "self",
        "['a\\nb']",
        "((2, 2),)",
        "[[2, 2]]",
    ],
)
def test_what_is_no_move_stays_one_line(adapt, returned):
    lines = adapt(extra=f"return {returned}").stdout.splitlines()
    assert [line.startswith("make_move returned") for line in lines] == [True] * len(MOVES)


def test_numpys_numbers_are_cells_too(adapt):
    assert (
        adapt(extra="import numpy; return [tuple(numpy.array([2, 2]))]").stdout.split()
        == ["c3"] * 5
    )


@pytest.mark.parametrize(
    ("keywords", "code", "message"),
    [
        ({"extra": "1 / 0"}, 1, "ZeroDivisionError"),
        ({"extra": "input()"}, 1, "EOFError"),
        ({"extra": "sys.exit(0)"}, 1, "SystemExit"),
        ({"extra": "os._exit(7)"}, 1, "exit code 7"),
        ({"extra": "random.choice([])"}, 1, "game.py, line 23, in make_move: IndexError"),
        ({"extra": "exit()"}, 1, "in make_move: SystemExit"),
        ({"extra": "os.kill(os.getpid(), 9)"}, 1, "killed by signal 9"),
        ({"source": SUBMISSION + "1 / 0"}, 2, "ZeroDivisionError"),
        ({"source": "def ("}, 2, "SyntaxError"),
        ({"source": "import no_such_module"}, 2, "no_such_module"),
        ({"source": "while not input(): pass"}, 2, "waits for input"),
        ({"source": "class Player: pass"}, 2, "no TeekoPlayer or Teeko2Player"),
        ({"positions": ["..../..../..../.... b"]}, 2, "5×5"),
        ({"positions": ["B 0 0 0 0 0 0 0 0"]}, 2, "--notation"),
    ],
)
def test_a_crash_ends_with_its_cause(adapt, keywords, code, message):
    done = adapt(**keywords)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr.splitlines()[-1] and "None" not in done.stderr


@pytest.mark.parametrize("goals", ["standard", "line,hollow-diamond", "line,hollow-square3"])
def test_teeko_grade_takes_it_and_shows_its_fault(tmp_path, goals):
    any_move = """state[0].append('?')
        near = [(r, c) for r in range(5) for c in range(5)]
        mine = [(r, c) for r, c in near if state[r][c] == self.mine]
        steps = [[t, f] for t in near for f in mine if max(abs(t[0] - f[0]), abs(t[1] - f[1])) == 1]
        if self.placed >= 8: return next(s for s in steps if state[s[0][0]][s[0][1]] == " ")"""
    (tmp_path / "game.py").write_text(SUBMISSION.replace("pass  # EXTRA", any_move), "utf-8")
    program = f'"{sys.executable}" -m teeko.cs540 "{tmp_path / "game.py"}"'
    report = run(COMMAND, "grade", program, "--goals", goals, "--time=60").stdout
    assert "make_move changed state" in report
    assert "The first, at" not in report
