"""Adapts a CS 540 submission to the player protocol, so that `teeko grade` can run it unchanged.

    teeko grade "python -m teeko.cs540 game.py"

The file must define a class TeekoPlayer or Teeko2Player with `my_piece`, `opp`, `board` and
`make_move(state)`. The submission runs with your permissions, and not in a sandbox.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from .. import Move, Position, Rules, TeekoError
from .._types import Marks, Notation
from . import _boards
from ._boards import Board, Drop
from ._submission import Crash, LoadError, Reply, Submission

# The grader judges the goals, so the adapter must read any position. A position is refused if the
# side to move already holds a goal, but not for this goal, since it includes an empty cell.
LENIENT_RULES = Rules(goals="hollow-diamond")

CRASHED = 1
# By this exit code, `teeko grade` knows to stop asking.
CANNOT_PLAY = 2


class Adapter:
    """Asks a submission for moves, with a fresh player for each position, in games too."""

    def __init__(
        self,
        submission: Submission,
        seed: int = 0,
        notation: Notation = "standard",
        marks: Marks | None = None,
        note: Callable[..., None] = lambda **_: None,
    ) -> None:
        self.submission = submission
        self.seed = seed
        self.notation = notation
        self.marks = marks
        self.note = note
        self.changed_state = False

    def run(self, name: object) -> NoReturn:
        """Answers each line of standard input. `name` is what messages call the submission."""
        try:
            self.submission.load()
            if self.submission.load_warning:
                _report(f"{name} loaded only in part: {self.submission.load_warning}")
            with open(0, encoding="utf-8-sig", errors="replace") as lines:
                for line in filter(str.strip, lines):
                    os.write(1, f"{self.answer(self.read(line))}\n".encode(errors="replace"))
        except LoadError as error:
            self.exit(CANNOT_PLAY, f"{name} did not load: {error}")
        except Crash as crash:
            self.note(crash=str(crash))
            # The grader shows only the last lines, so repeat the earlier fault there.
            also = ". Also, make_move changed state" if self.changed_state else ""
            self.exit(CRASHED, f"{crash}{also}")
        except BrokenPipeError:
            pass
        except KeyboardInterrupt:
            os._exit(130)
        self.exit(0)

    def exit(self, code: int, fault: str | None = None) -> NoReturn:
        if fault is not None:
            _report(fault)
        self.submission.close()
        os._exit(code)

    def read(self, line: str) -> Position:
        """The position in one line of the protocol."""
        try:
            return Position(line, LENIENT_RULES, notation=self.notation, marks=self.marks)
        except TeekoError:
            needs = "it plays only on 5×5, and needs the same --notation and --marks as the grader"
            self.exit(CANNOT_PLAY, f"teeko.cs540 cannot read {line.strip()!r}: {needs}")

    def answer(self, position: Position) -> str:
        """The submission's move or, if it returned no move, a line that says what it returned."""
        reply = self.ask(position)
        self.note(position=str(position), **reply)
        if reply["changed_state"] and not self.changed_state:
            self.changed_state = True
            _report(f"fault: make_move changed state, first in {position}")
        try:
            return Move(reply["cells"], notation="cs540")._write(self.notation)
        except (TypeError, ValueError):
            return f"make_move returned {reply['returned']}"

    def ask(self, position: Position) -> Reply:
        board = _boards.board_of(position)
        piece = _boards.piece_to_move(position)
        # The seed depends only on the position, so no answer depends on the positions before it.
        seed = zlib.crc32(f"{self.seed} {position}".encode())
        self.submission.new_player(piece)
        reply = self.move(_boards.drops_to(board), board, seed)
        cells = reply["cells"]
        if cells and len(cells) == 1 and _boards.why_illegal(board, cells, piece):
            return self.move_after_rehearsal(board, piece, seed)
        return reply

    def move_after_rehearsal(self, board: Board, piece: str, seed: int) -> Reply:
        """Asks a new player, which has been asked for a move before each of its stones was placed.

        A player that counts its own turns is right in a real game, but makes an illegal drop if it
        is given a later position at once. Any other player gives the same answer again.
        """
        self.note(rehearsed=True)
        self.submission.new_player(piece)
        so_far = _boards.empty_board()
        untold: list[Drop] = []
        for (row, column), dropped in _boards.drops_to(board):
            if dropped == piece:
                # The drops are made up, and may even have ended the game, so a crash is no fault.
                with contextlib.suppress(Crash):
                    self.move(untold, so_far, seed)
                untold = []
            untold.append(((row, column), dropped))
            so_far[row][column] = dropped
        return self.move(untold, board, seed)

    def move(self, drops: list[Drop], board: Board, seed: int) -> Reply:
        return self.submission.call("move", drops=drops, rows=board, seed=seed)


def _report(fault: str) -> None:
    """Writes on standard error, whose last lines the grader shows."""
    os.write(2, f"{fault}\n".encode(errors="replace"))


def main() -> NoReturn:
    """Runs the adapter on the process's arguments and standard streams."""
    parser = argparse.ArgumentParser(
        prog="python -m teeko.cs540",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="The rule flags go to `teeko grade`, which judges the moves.\n"
        "To grade a whole class by the course's criteria, use teeko-cs540.",
    )
    parser.add_argument("file", type=Path, help="the submission, such as game.py")
    parser.add_argument("--seed", type=int, default=0, help="for Python's random [default: 0]")
    parser.add_argument("--verbose", action="store_true", help="send its prints to standard error")
    parser.add_argument("--notation", default="standard", help="as given to `teeko grade`")
    parser.add_argument("--marks", help="as given to `teeko grade`")
    parser.add_argument("--goals", help="ignored: the grader judges the goals")
    given = parser.parse_args()
    try:
        Position(notation=given.notation, marks=given.marks)
    except TeekoError as error:
        parser.error(str(error).replace(f"{error.keyword}=", f"--{error.keyword}"))
    submission = Submission(given.file, given.seed, given.verbose)
    Adapter(submission, given.seed, given.notation, given.marks).run(given.file)
