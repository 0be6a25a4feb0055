"""Puts a CS 540 submission on the player protocol, so that `teeko grade` takes it unchanged.

    teeko grade 'python -m teeko.cs540 game.py'

The file has a class TeekoPlayer or Teeko2Player with `my_piece`, `opp`, `board` and
`make_move(state)`. It runs with your rights, unconfined.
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

# The goals are the referee's business. This one needs an empty cell, so it refuses no position.
ANY_POSITION = Rules(goals="hollow-diamond")

# A fair coin shows the wanted side within so many throws, all but once in a million times.
COLOUR_TRIES = 20
# The seconds spent on a player that leaves `random` alone: it may use NumPy's, or have one colour.
COLOUR_PATIENCE = 0.1

# A file that asks more than this before it has a player is waiting for a real answer.
MOST_BLANK_LINES = 100

# By the index of their holder, and their name.
Counters = dict[tuple[int, str], int]


class Channels:
    """Takes the standard streams for the protocol, and leaves the submission ones of its own.

    It is done to the descriptors, so that nothing that the submission starts can get round it.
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


class Keyboard(io.TextIOBase):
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
        self.channels = Channels(arguments.verbose)
        self.changed_state = False
        self.as_loaded: Counters = {}
        self.after_drops: dict[int, Counters] = {}

    def run(self) -> NoReturn:
        """Loads the file until it ends or begins to play, and then answers positions.

        A game is never unwound, since its loop may catch every exception: answering begins inside
        the call that gave it away, and ends the process.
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

        path, lines_typed = self.file.resolve(), itertools.count()
        self.module.__file__ = str(path)
        sys.modules.setdefault(self.module.__name__, self.module)
        sys.path.insert(0, str(path.parent))
        sys.argv = [str(path)]
        sys.stdin = Keyboard(type_line)
        random.seed(self.arguments.seed)
        try:
            # Bytes that are no UTF-8 lie in comments and prompts, which decide no move.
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
                self.channels.report(f"{self.file} loaded only in part: {_summary(error)}")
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
            for line in filter(str.strip, self.channels.positions):
                print(self.answer(self.read(line)), file=self.channels.moves, flush=True)
        except BrokenPipeError:
            pass
        except KeyboardInterrupt:
            self.exit(130)
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame for frame in frames if frame.filename != __file__]
            # The grader keeps only the last line.
            also = ". Also, make_move changed state" if self.changed_state else ""
            self.exit(1, "".join(traceback.format_list(theirs[-5:])) + _summary(error) + also)
        self.exit(0)

    def read(self, line: str) -> Position:
        """A line of the protocol."""
        notation, marks = self.arguments.notation, self.arguments.marks
        try:
            return Position(line, ANY_POSITION, notation=notation, marks=marks)
        except TeekoError:
            needs = "it plays only on 5×5, and needs the grader's --notation and --marks"
            self.exit(2, f"teeko.cs540 cannot read {line.strip()!r}: {needs}")

    def answer(self, position: Position) -> str:
        """The submission's move, or words that are no move."""
        rows = [[PIECES[sign] for sign in row] for row in position.rows]
        player = self.new_player("b" if position.to_move == "black" else "r")
        dropped = sum(row.count(player.my_piece) for row in rows)
        self.set_counters(self.after_drops.get(dropped, {}), player)
        state = _set_up(player, rows)
        before = self.counters(player)
        returned = player.make_move(state)
        if state != rows and not self.changed_state:
            self.changed_state = True
            self.channels.report(f"fault: make_move changed state, first in {position}")
        try:
            # The course's own loop takes only a list of cells.
            cells = [(operator.index(row), operator.index(column)) for row, column in returned]
            move = Move(cells, notation="cs540")
        except (TypeError, ValueError):
            return " ".join(f"make_move returned {reprlib.repr(returned)}".split())
        is_ninth_stone = move.from_cell is None and not position.is_drop_phase
        if is_ninth_stone and not self.after_drops and self.counters(player) != before:
            self.rehearse_drops(rows)
            return self.answer(position)
        return move.write(self.arguments.notation)

    def rehearse_drops(self, rows: list[list[str]]) -> None:
        """Learns what each drop does to the counters of a player that tells the phase by them."""
        player, stones = self.new_player("b"), _stones(rows)
        fresh = self.counters(player)
        for dropped in range(0, len(stones), 2):
            player.board = _empty_board()
            for (row, column), piece in stones[:dropped]:
                player.board[row][column] = piece
            with contextlib.suppress(Exception):
                player.make_move(player.board)
            self.after_drops[dropped // 2 + 1] = dict(self.counters(player).items() - fresh.items())

    def holders(self, player: Any) -> list[Any]:
        """Where a submission may keep count."""
        return [self.module, self.player_class(), player]

    def counters(self, player: Any = None) -> Counters:
        """Every whole number and flag in those places."""
        return {
            (place, name): value
            for place, holder in enumerate(self.holders(player))
            for name, value in getattr(holder, "__dict__", {}).items()
            if isinstance(value, int)
        }

    def set_counters(self, counters: Counters, player: Any = None) -> None:
        """Puts back what `counters` gave."""
        holders = self.holders(player)
        for (place, name), value in counters.items():
            setattr(holders[place], name, value)

    def new_player(self, piece: str) -> Any:
        """A player with no memory of other positions.

        It is left to draw the wanted colour itself if it will, since it may build on that.
        """
        player_class, deadline = self.player_class(), time.monotonic() + COLOUR_PATIENCE
        for _ in range(COLOUR_TRIES):
            player_class.board = _empty_board()
            self.set_counters(self.as_loaded)
            before = random.getstate()
            player = player_class()
            hopeless = random.getstate() == before and time.monotonic() > deadline
            if getattr(player, "my_piece", piece) == piece or hopeless:
                break
        player.my_piece, player.opp = piece, "r" if piece == "b" else "b"
        return player

    def exit(self, code: int, fault: str | None = None) -> NoReturn:
        """Ends the process, past any handler or thread of the submission's."""
        try:
            if fault is not None:
                self.channels.report(fault)
            sys.stderr.flush()
        finally:
            os._exit(code)


def _empty_board() -> list[list[str]]:
    return [[" "] * ANY_POSITION.board for _ in range(ANY_POSITION.board)]


def _stones(rows: list[list[str]]) -> list[tuple[tuple[int, int], str]]:
    """Each cell with its piece, Black's and Red's by turns."""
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
    # Some count the stones as they are placed, and tell the phase by that.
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
    parser.add_argument("--verbose", action="store_true", help="show its prints on standard error")
    parser.add_argument("--notation", default="standard", help="as given to `teeko grade`")
    parser.add_argument("--marks", help="as given to `teeko grade`")
    parser.add_argument("--goals", help="is allowed, and changes nothing")
    arguments = parser.parse_args()
    try:
        Position(notation=arguments.notation, marks=arguments.marks)
    except TeekoError as error:
        parser.error(str(error).replace(f"{error.keyword}=", f"--{error.keyword}"))
    Adapter(arguments).run()


if __name__ == "__main__":
    main()
