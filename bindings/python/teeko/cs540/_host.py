"""The process in which a submission runs: `python _host.py FILE SEED quiet|verbose`.

It is run as a script and never imports `teeko`, so a submission may have a module of that name.

It writes `ready`, and then answers each request on its input. Both are lines of JSON. The first
request loads the submission. The later ones, up to `{"call": "end"}`, are a session, which has one
player. Each session runs in a fork, and so gets the submission as it was just after loading. Where
a fork will not do, the host serves one session and is then started again.
"""

from __future__ import annotations

import contextlib
import io
import itertools
import json
import operator
import os
import random
import reprlib
import sys
import time
from types import FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

if TYPE_CHECKING or __package__:
    from ._source import Source
else:
    from _source import Source

# A player picks its colour at random, so players are made until one has the right colour. This
# many tries fail only once in a million times.
COLOUR_TRIES = 20
# The time limit on those tries for a player that does not use `random`. It may use NumPy's
# generator instead, or it may always pick the same colour.
COLOUR_SECONDS = 0.5

# Until a file defines its player, `input()` gets blank lines. A file that reads more than this many
# is waiting for a real answer.
MOST_BLANK_LINES = 100

# Windows has no fork, and on macOS the system's libraries are not safe after one.
MAY_FORK = sys.platform == "linux"


class FakeStdin(io.TextIOBase):
    """Standard input, for a file that starts a game as it is loaded."""

    def __init__(self, on_read: Callable[[], str]) -> None:
        self._on_read = on_read

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._on_read()

    read = readline


class Session:
    """One player. Each public method is a request, and returns the fields of the reply."""

    def __init__(self, player_class: Any) -> None:
        self.player_class = player_class
        self.player: Any = None

    def make(self, piece: str, first_try: int | None) -> dict[str, Any]:
        """Makes the player. Each try seeds `random` with its number, from `first_try` on.

        A constructor may derive other attributes from its random colour, so the colour is forced
        only if no try gives it. The reply has the try that did, or else None; with that as
        `first_try`, there is only one try.
        """
        found = None
        deadline = time.monotonic() + COLOUR_SECONDS
        for number in [0] if first_try is None else range(first_try, first_try + COLOUR_TRIES):
            self.player_class.board = [[" "] * 5 for _ in range(5)]
            _seed(number)
            self.player = self.player_class()
            if getattr(self.player, "my_piece", piece) == piece:
                found = number
                break
            used_random = random.getstate() != random.Random(number).getstate()
            if not used_random and time.monotonic() > deadline:
                break
        self.player.my_piece = piece
        self.player.opp = "r" if piece == "b" else "b"
        return {"found": found}

    def tell(self, moves: list[Any]) -> dict[str, Any]:
        """Calls what the course's own loop calls, since a player may count or record the moves."""
        for cells, piece in moves:
            move = list(map(tuple, cells))
            with contextlib.suppress(Exception):
                if piece == self.player.opp:
                    self.player.opponent_move(move)
                    continue
            with contextlib.suppress(Exception):
                self.player.place_piece(move, piece)
        return {}

    def move(self, rows: list[list[str]], seed: int) -> dict[str, Any]:
        state = self._set_board(rows)
        _seed(seed)
        returned = self.player.make_move(state)
        reply = {"changed_state": state != rows, "returned": reprlib.repr(returned)}
        self._set_board(rows)
        # The course's own test takes only a list of tuples.
        if isinstance(returned, list) and all(isinstance(cell, tuple) for cell in returned):
            with contextlib.suppress(TypeError, ValueError):
                reply["cells"] = [(operator.index(r), operator.index(c)) for r, c in returned[:3]]
        return reply

    def game_values(self, boards: list[list[list[str]]]) -> dict[str, Any]:
        """What `game_value` gives for each board: 1, 0, -1, or else its text. None without one."""
        if not hasattr(self.player, "game_value"):
            return {"values": None}
        values = (self.player.game_value(self._set_board(rows)) for rows in boards)
        return {"values": [int(v) if v in (1, 0, -1) else reprlib.repr(v) for v in values]}

    def _set_board(self, rows: list[list[str]]) -> list[list[str]]:
        """Returns the player's board, which is also its state, as in the course's own loop."""
        board = getattr(self.player, "board", None)
        state = board if isinstance(board, list) else []
        state[:] = [row[:] for row in rows]
        self.player.board = state
        return state


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


class Host:
    """Loads a submission and serves its sessions."""

    def __init__(self, path: str, seed: int, verbose: bool) -> None:
        self.source = Source(path)
        self.seed = seed
        # The descriptors are redirected, so that the submission's child processes are silenced too.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        for descriptor in (1, 2):
            os.dup2(2 if verbose else nowhere, descriptor)

    def run(self) -> NoReturn:
        """Loads the file, and serves.

        A file that starts a game calls `input` or `make_move`. An exception could not stop that
        game, since its loop may catch every exception. So the host serves from inside that call.
        """

        def notice_play(frame: FrameType, event: str, _: object) -> None:
            if frame.f_code.co_name == "make_move" and self.source.player_class():
                self.serve()

        def type_line() -> str:
            if self.source.player_class():
                self.serve()
            if next(lines_typed) == MOST_BLANK_LINES:
                self.refuse("it waits for input before it defines its player")
            return "\n"

        self.replies.write(b"ready\n")
        self.replies.flush()
        self.receive()
        lines_typed = itertools.count()
        sys.stdin = FakeStdin(type_line)
        sys.stdout = sys.stderr = sys.__stderr__
        random.seed(self.seed)
        try:
            sys.setprofile(notice_play)
            self.source.load()
        except BaseException as error:
            sys.setprofile(None)
            if not (isinstance(error, SystemExit) and self.source.player_class()):
                self.refuse(self.source.describe(error))
        self.serve()

    def refuse(self, why: str) -> NoReturn:
        self.reply(error=why)
        _exit()

    def serve(self) -> NoReturn:
        try:
            sys.setprofile(None)
            if not self.source.player_class():
                self.refuse("it defines no TeekoPlayer or Teeko2Player with make_move")
            # NumPy imports its generator on first use, which would be too late to seed it.
            if "numpy" in sys.modules:
                with contextlib.suppress(ImportError):
                    __import__("numpy.random")
            # A fork would leave the submission without its threads.
            forks = MAY_FORK and len(sys._current_frames()) == 1
            self.reply(forks=forks)
            while request := self.receive():
                if not forks or (child := os.fork()) == 0:
                    self.serve_session(request)
                    _exit()
                self.reply(ended=os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        finally:
            _exit()

    def serve_session(self, request: Any) -> None:
        sys.stdin = io.StringIO()
        session = Session(self.source.player_class())
        while request and request["call"] != "end":
            try:
                self.reply(**getattr(session, request.pop("call"))(**request))
            except BaseException as error:
                self.reply(error=self.source.describe(error))
            request = self.receive()

    def receive(self) -> Any:
        return json.loads(self.requests.readline() or "null")

    def reply(self, **fields: object) -> None:
        with contextlib.suppress(Exception):
            sys.stderr.flush()
        self.replies.write(json.dumps(fields).encode() + b"\n")
        self.replies.flush()


def _exit() -> NoReturn:
    """Ends the process and its workers, whatever handlers or threads the submission has."""
    try:
        if processes := sys.modules.get("multiprocessing"):
            for worker in processes.active_children():
                worker.kill()
    finally:
        os._exit(0)


if __name__ == "__main__":
    Host(sys.argv[1], int(sys.argv[2]), sys.argv[3] == "verbose").run()
