"""Adapts a CS 540 submission to the player protocol, so that `teeko grade` can run it unchanged.

    teeko grade 'python -m teeko.cs540 game.py'

The file must define a class TeekoPlayer or Teeko2Player with `my_piece`, `opp`, `board` and
`make_move(state)`. The submission runs with your permissions, and not in a sandbox.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import itertools
import operator
import os
import random
import reprlib
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from . import Move, Position, Rules, TeekoError

__all__: list[str] = []

CLASS_NAMES = ("TeekoPlayer", "Teeko2Player")
PIECES = {1: "b", -1: "r", 0: " "}

# The grader judges the goals, so the adapter must read any position. A position is refused if the
# side to move already holds a goal, but not for this goal, since it includes an empty cell.
LENIENT_RULES = Rules(goals="hollow-diamond")

# A player picks its colour at random, so players are made until one has the right colour. This
# many tries fail only once in a million times.
COLOUR_TRIES = 20
# The time limit on those tries for a player that does not use `random`. It may use NumPy's
# generator instead, or it may always pick the same colour.
COLOUR_SECONDS = 0.1

# Until a file defines its player, `input()` gets blank lines. A file that reads more than this many
# is waiting for a real answer.
MOST_BLANK_LINES = 100

# The integer attributes that a submission may count moves in. The key is an index into
# `Adapter.holders` and the attribute's name.
Counters = dict[tuple[int, str], int]


class Streams:
    """Keeps the real standard streams for the protocol, and gives the submission substitutes.

    The file descriptors are redirected, so that child processes get the substitutes too.
    """

    def __init__(self, verbose: bool) -> None:
        self.positions = os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace")
        self.moves = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        self.faults = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        for descriptor in (1, 2):
            os.dup2(self.faults.fileno() if verbose else nowhere, descriptor)
        sys.stdout = sys.stderr

    def report(self, fault: str) -> None:
        """Writes on the real standard error, whose last line the grader shows."""
        print(fault, file=self.faults, flush=True)


class FakeStdin(io.TextIOBase):
    """Standard input, for a file that starts a game as it is loaded."""

    def __init__(self, on_read: Callable[[], str]) -> None:
        self._on_read = on_read

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._on_read()

    read = readline


class Adapter:
    """One submission, answering one position after another."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.file: Path = arguments.file
        self.module = ModuleType(self.file.stem)
        self.streams = Streams(arguments.verbose)
        self.changed_state = False
        self.as_loaded: Counters = {}
        self.after_drops: dict[int, Counters] = {}

    def run(self) -> NoReturn:
        """Loads the file until it ends or begins to play, and then answers positions.

        A file that starts a game calls `input` or `make_move`. An exception could not stop that
        game, since its loop may catch every exception. So the adapter answers positions from inside
        that call, and then ends the process.
        """

        def notice_play(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_name == "make_move" and self.player_class():
                self.answer_and_exit()

        def type_line() -> str:
            if self.player_class():
                self.answer_and_exit()
            if next(lines_typed) == MOST_BLANK_LINES:
                self.exit(2, f"{self.file} waits for input before it defines its player")
            return "\n"

        path = self.file.resolve()
        lines_typed = itertools.count()
        self.module.__file__ = str(path)
        sys.modules.setdefault(self.module.__name__, self.module)
        sys.path.insert(0, str(path.parent))
        sys.argv = [str(path)]
        sys.stdin = FakeStdin(type_line)
        random.seed(self.arguments.seed)
        try:
            # Invalid UTF-8 is only likely in comments and prompts, so replacing it changes no move.
            source = path.read_text(encoding="utf-8-sig", errors="replace")
            code = compile(source, path, "exec", dont_inherit=True)
            os.chdir(path.parent)
            sys.setprofile(notice_play)
            exec(code, vars(self.module))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            sys.setprofile(None)
            if not self.player_class():
                self.exit(2, f"{self.file} did not load: {_summary(error)}")
            if not isinstance(error, SystemExit):
                self.streams.report(f"{self.file} loaded only in part: {_summary(error)}")
        self.answer_and_exit()

    def player_class(self) -> Any:
        """The class that plays, once the file has defined it."""
        found = (vars(self.module).get(name) for name in CLASS_NAMES)
        return next((player for player in found if hasattr(player, "make_move")), None)

    def answer_and_exit(self) -> NoReturn:
        """Answers each line of standard input."""
        sys.setprofile(None)
        sys.stdin = io.StringIO()
        if not self.player_class():
            self.exit(2, f"{self.file} defines no {' or '.join(CLASS_NAMES)} with make_move")
        self.as_loaded = self.counters()
        try:
            for line in filter(str.strip, self.streams.positions):
                print(self.answer(self.read(line)), file=self.streams.moves, flush=True)
        except BrokenPipeError:
            pass
        except KeyboardInterrupt:
            self.exit(130)
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            submitted = [frame for frame in frames if frame.filename != __file__]
            # The grader shows only the last line, so repeat the earlier fault there.
            also = ". Also, make_move changed state" if self.changed_state else ""
            self.exit(1, "".join(traceback.format_list(submitted[-5:])) + _summary(error) + also)
        self.exit(0)

    def read(self, line: str) -> Position:
        """The position in one line of the protocol."""
        notation = self.arguments.notation
        marks = self.arguments.marks
        try:
            return Position(line, LENIENT_RULES, notation=notation, marks=marks)
        except TeekoError:
            needs = "it plays only on 5×5, and needs the same --notation and --marks as the grader"
            self.exit(2, f"teeko.cs540 cannot read {line.strip()!r}: {needs}")

    def answer(self, position: Position) -> str:
        """The submission's move or, if it returned no move, a line that says what it returned."""
        rows = [[PIECES[sign] for sign in row] for row in position.rows]
        player = self.new_player("b" if position.to_move == "black" else "r")
        dropped = sum(row.count(player.my_piece) for row in rows)
        self.set_counters(self.after_drops.get(dropped, {}), player)
        state = _set_up(player, rows)
        before = self.counters(player)
        returned = player.make_move(state)
        if state != rows and not self.changed_state:
            self.changed_state = True
            self.streams.report(f"fault: make_move changed state, first in {position}")
        try:
            # The course's own loop takes only a list of cells.
            cells = [(operator.index(row), operator.index(column)) for row, column in returned]
            move = Move(cells, notation="cs540")
        except (TypeError, ValueError):
            return " ".join(f"make_move returned {reprlib.repr(returned)}".split())
        is_ninth_stone = move.from_cell is None and not position.is_drop_phase
        if is_ninth_stone and not self.after_drops and self.counters(player) != before:
            self.record_drop_counters(rows)
            return self.answer(position)
        return move.write(self.arguments.notation)

    def record_drop_counters(self, rows: list[list[str]]) -> None:
        """Records the counters after each drop, for a player that finds the phase by counting."""
        player = self.new_player("b")
        stones = _stones(rows)
        fresh = self.counters(player)
        for dropped in range(0, len(stones), 2):
            player.board = _empty_board()
            for (row, column), piece in stones[:dropped]:
                player.board[row][column] = piece
            with contextlib.suppress(Exception):
                player.make_move(player.board)
            self.after_drops[dropped // 2 + 1] = dict(self.counters(player).items() - fresh.items())

    def holders(self, player: Any) -> list[Any]:
        """The objects in which a submission may keep a counter."""
        return [self.module, self.player_class(), player]

    def counters(self, player: Any = None) -> Counters:
        """Every attribute of the `holders` that is an int or a bool."""
        return {
            (place, name): value
            for place, holder in enumerate(self.holders(player))
            for name, value in getattr(holder, "__dict__", {}).items()
            if isinstance(value, int)
        }

    def set_counters(self, counters: Counters, player: Any = None) -> None:
        """Restores the attributes that `counters` returned."""
        holders = self.holders(player)
        for (place, name), value in counters.items():
            setattr(holders[place], name, value)

    def new_player(self, piece: str) -> Any:
        """A player with no memory of other positions.

        Its constructor may derive other attributes from its random colour. So players are made
        until one has the colour `piece`, and the colour is forced only if none does.
        """
        player_class = self.player_class()
        deadline = time.monotonic() + COLOUR_SECONDS
        for _ in range(COLOUR_TRIES):
            player_class.board = _empty_board()
            self.set_counters(self.as_loaded)
            before = random.getstate()
            player = player_class()
            out_of_time = random.getstate() == before and time.monotonic() > deadline
            if getattr(player, "my_piece", piece) == piece or out_of_time:
                break
        player.my_piece = piece
        player.opp = "r" if piece == "b" else "b"
        return player

    def exit(self, code: int, fault: str | None = None) -> NoReturn:
        """Ends the process at once, whatever handlers or threads the submission has."""
        try:
            if fault is not None:
                self.streams.report(fault)
            sys.stderr.flush()
        finally:
            os._exit(code)


def _empty_board() -> list[list[str]]:
    return [[" "] * LENIENT_RULES.board for _ in range(LENIENT_RULES.board)]


def _stones(rows: list[list[str]]) -> list[tuple[tuple[int, int], str]]:
    """Each stone's cell and piece, alternating between Black's stones and Red's."""
    black, red = (
        [
            ((r, c), piece)
            for r, row in enumerate(rows)
            for c, held in enumerate(row)
            if held == piece
        ]
        for piece in "br"
    )
    return list(filter(None, itertools.chain(*itertools.zip_longest(black, red))))


def _set_up(player: Any, rows: list[list[str]]) -> list[list[str]]:
    """Puts the stones on a player's board, which is also its state, as in the course's own loop."""
    # Some players find the phase by counting the stones that these calls place.
    for cell, piece in _stones(rows):
        with contextlib.suppress(Exception):
            if piece == player.opp:
                player.opponent_move([cell])
                continue
        with contextlib.suppress(Exception):
            player.place_piece([cell], piece)
    state: list[list[str]] = player.board if isinstance(player.board, list) else []
    state[:] = [row[:] for row in rows]
    player.board = state
    return state


def _summary(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def main() -> NoReturn:
    """Runs the adapter on the process's arguments and standard streams."""
    parser = argparse.ArgumentParser(
        prog="python -m teeko.cs540",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="The rule flags go to `teeko grade`, which judges the moves.",
    )
    parser.add_argument("file", type=Path, help="the submission, such as game.py")
    parser.add_argument("--seed", type=int, default=0, help="for Python's random [default: 0]")
    parser.add_argument("--verbose", action="store_true", help="send its prints to standard error")
    parser.add_argument("--notation", default="standard", help="as given to `teeko grade`")
    parser.add_argument("--marks", help="as given to `teeko grade`")
    parser.add_argument("--goals", help="ignored: the grader judges the goals")
    arguments = parser.parse_args()
    try:
        Position(notation=arguments.notation, marks=arguments.marks)
    except TeekoError as error:
        parser.error(str(error).replace(f"{error.keyword}=", f"--{error.keyword}"))
    Adapter(arguments).run()


if __name__ == "__main__":
    main()
