"""Adapts a CS 540 submission to the player protocol, so that `teeko grade` can run it unchanged.

    teeko grade "python -m teeko.cs540 game.py"

The file must define a class TeekoPlayer or Teeko2Player with `my_piece`, `opp`, `board` and
`make_move(state)`. It runs in a copy of its files, and confined to that copy.
"""

from __future__ import annotations

import argparse
import contextlib
import os
from pathlib import Path
from typing import NoReturn

from .. import Move, Position, Rules, TeekoError
from .._types import Marks, Notation
from ._confinement import Confinement
from ._finding import Finder
from ._items import Refusal
from ._player import Player
from ._process import Aborted, Crash, Settings
from ._scratch import remove_abandoned, scratch_folder
from ._submission import LoadError, Submission

# The grader judges the goals, so the adapter must read any position. A position is refused if the
# side to move already holds a goal, but not for this goal, since it includes an empty cell.
LENIENT_RULES = Rules(goals="hollow-diamond")

CRASHED = 1
# By this exit code, `teeko grade` knows to stop asking.
CANNOT_PLAY = 2
INTERRUPTED = 130


def _serve(submission: Submission, seed: int, notation: Notation, marks: Marks | None) -> None:
    """Answers each line of standard input."""
    player = Player(submission, seed)
    changed_state = False
    submission.load()
    with open(0, encoding="utf-8-sig", errors="replace") as lines:
        for line in filter(str.strip, lines):
            try:
                answer = player.answer(
                    Position(line, LENIENT_RULES, notation=notation, marks=marks)
                )
            except TeekoError:
                needs = "it plays only on 5×5, and needs the grader's --notation and --marks"
                raise Refusal(f"teeko.cs540 cannot read {line.strip()!r}: {needs}") from None
            except Crash as crash:
                # The grader shows only the last lines, so repeat the earlier fault there.
                also = ". Also, make_move changed state" if changed_state else ""
                raise Crash(f"{crash}{also}") from None
            if answer.changed_state and not changed_state:
                changed_state = True
                _write(2, f"fault: make_move changed state, first in {answer.position}")
            if answer.why_illegal:
                # The grader kills a program after an illegal move, and the copy would remain.
                submission.close()
            try:
                _write(1, Move(answer.cells or [], notation="cs540")._write(notation))
            except ValueError:
                _write(1, f"make_move returned {answer.returned}")
                _write(2, f"fault: make_move returned {answer.returned}, but {answer.why_illegal}")


def _write(stream: int, line: str) -> None:
    text = "".join(letter if letter.isprintable() else " " for letter in line)
    os.write(stream, f"{text}\n".encode())


def _run(given: argparse.Namespace) -> None:
    confinement = None if given.unconfined else Confinement([given.file.parent])
    if not given.file.is_file():
        raise LoadError("there is no such file")
    remove_abandoned()
    with scratch_folder() as scratch:
        entry = Finder(scratch).find_file(given.file)
    if entry.problem:
        raise LoadError(entry.problem)
    settings = Settings(confinement, given.seed, given.verbose)
    with contextlib.closing(Submission(entry, settings)) as submission:
        _serve(submission, given.seed, given.notation, given.marks)


def main() -> NoReturn:
    """Runs the adapter on the process's arguments and standard streams."""
    parser = argparse.ArgumentParser(
        prog="python -m teeko.cs540",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="The rule flags go to `teeko grade`, which judges the moves.\n"
        "To grade a whole class by the course's criteria, use teeko-cs540.",
    )
    add = parser.add_argument
    add("file", type=Path, help="the submission, such as game.py")
    add("--seed", type=int, default=0, help="for Python's random [default: 0]")
    add("--verbose", action="store_true", help="send its prints to standard error")
    add("--notation", default="standard", help="as given to `teeko grade`")
    add("--marks", help="as given to `teeko grade`")
    add("--goals", help="ignored: the grader judges the goals")
    add("--unconfined", action="store_true", help="run it with your own rights")
    given = parser.parse_args()
    try:
        Position(notation=given.notation, marks=given.marks)
    except TeekoError as error:
        parser.error(str(error).replace(f"{error.keyword}=", f"--{error.keyword}"))
    code = 0
    try:
        _run(given)
    except BrokenPipeError:
        pass
    except LoadError as error:
        _write(2, f"{given.file} did not load: {error}")
        code = CANNOT_PLAY
    except (Crash, Refusal, Aborted, OSError) as error:
        _write(2, str(error))
        code = CRASHED if isinstance(error, Crash) else CANNOT_PLAY
    except KeyboardInterrupt:
        code = INTERRUPTED
    os._exit(code)
