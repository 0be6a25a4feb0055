"""The process in which a submission runs: `python _host.py FILE SEED [reload] [fork] [verbose]`.

It is run as a script and never imports `teeko`, so a submission may have a module of that name.
A larger process is slower to start and to fork, so it also avoids `json`, `re` and `typing`.

It loads the submission, and writes a reply on how that went. Then it answers each request on its
input. Both are dictionaries, in the format of `marshal`. The requests up to `{"call": "end"}` are
one session, which has one player. Each session gets the submission as it was just after loading,
by the first of these means that is allowed and that works:

1. `reload`: the submission's own modules are run again. This takes a tenth of the time of a fork.
2. `fork`: the session runs in a forked copy. This suits a submission that is slow to load, that
   starts a game as it loads, or that leaves something outside its own modules.
3. The host exits after one session, and is started again.
"""

from __future__ import annotations

import contextlib
import io
import itertools
import marshal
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

# A submission is forked instead if it takes longer than this to load for the first time, or more
# processor time than this to load again.
SLOW_LOAD_SECONDS = 0.25
SLOW_RELOAD_SECONDS = 0.005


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
        """Makes the player. Each try seeds `random` with its number; None allows only one try.

        A constructor may derive other attributes from its random colour, so the colour is forced
        only if no try gives it. The reply has the try that did.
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

    def move(self, drops: list[Any], rows: list[list[str]], seed: int) -> dict[str, Any]:
        """Tells the player of the drops that led to `rows`, and asks for its move."""
        for cell, piece in drops:
            self._tell([cell], piece)
        state = self._set_board(rows)
        _seed(seed)
        started = time.process_time()
        returned = self.player.make_move(state)
        reply = {
            "cpu_seconds": time.process_time() - started,
            "changed_state": state != rows,
            "returned": " ".join(reprlib.repr(returned).split()),
            "cells": None,
        }
        self._set_board(rows)
        with contextlib.suppress(TypeError, ValueError):
            # The course's own loop takes only a list of one or two cells.
            cells = itertools.islice(returned, 3)
            reply["cells"] = [(operator.index(r), operator.index(c)) for r, c in cells]
        return reply

    def game_values(self, boards: list[list[list[str]]]) -> dict[str, Any]:
        """What `game_value` gives for each board: 1, 0, -1, or else its text. None without one."""
        if not hasattr(self.player, "game_value"):
            return {"values": None}
        values = (self.player.game_value(self._set_board(rows)) for rows in boards)
        return {"values": [int(v) if v in (1, 0, -1) else reprlib.repr(v) for v in values]}

    def _tell(self, move: list[Any], piece: str) -> None:
        """Calls what the course's own loop calls, since a player may count or record the moves."""
        with contextlib.suppress(Exception):
            if piece == self.player.opp:
                self.player.opponent_move(move)
                return
        with contextlib.suppress(Exception):
            self.player.place_piece(move, piece)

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


def _outside_state() -> dict[str, int] | None:
    """A cheap summary of what a reload does not reset. None if threads or timers may be running."""
    if "threading" in sys.modules or "signal" in sys.modules:
        return None
    sizes = {name: len(getattr(module, "__dict__", ())) for name, module in sys.modules.items()}
    return sizes | {"os.environ": len(os.environ)}


class Host:
    """Loads a submission and serves its sessions."""

    def __init__(self, path: str, seed: int, flags: list[str]) -> None:
        self.source = Source(path)
        self.seed = seed
        self.may_reload = "reload" in flags
        self.may_fork = "fork" in flags
        # The descriptors are redirected, so that the submission's child processes are silenced too.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        for descriptor in (1, 2):
            os.dup2(2 if "verbose" in flags else nowhere, descriptor)

    def run(self) -> NoReturn:
        """Serves by reloading, for as long as that is quick and leaves nothing behind."""
        for loads in itertools.count():
            started = time.monotonic()
            cpu_before = time.process_time()
            self.load()
            is_slow = time.monotonic() - started > SLOW_LOAD_SECONDS or (
                loads > 0 and time.process_time() - cpu_before > SLOW_RELOAD_SECONDS
            )
            before = _outside_state()
            if not self.may_reload or before is None or (is_slow and self.may_fork):
                self.serve_copies()
            self.reply(has_player=bool(self.source.player_class()), error=None)
            was_ended = self.serve_session(self.receive())
            self.source.unload()
            after = _outside_state()
            if not was_ended or after is None:
                break
            if any(after.get(name, size) != size for name, size in before.items()):
                break
        _exit()

    def load(self) -> None:
        """Loads the file. It returns only if the file runs to its end or to `sys.exit`.

        A file that starts a game calls `input` or `make_move`. An exception could not stop that
        game, since its loop may catch every exception. So the host serves from inside that call.
        """

        def notice_play(frame: FrameType, event: str, _: object) -> None:
            if frame.f_code.co_name == "make_move" and self.source.player_class():
                self.serve_copies()

        def type_line() -> str:
            if self.source.player_class():
                self.serve_copies()
            if next(lines_typed) == MOST_BLANK_LINES:
                self.serve_copies("it waits for input before it defines its player")
            return "\n"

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
                self.serve_copies(self.source.describe(error))
        sys.setprofile(None)

    def serve_copies(self, load_error: str | None = None) -> NoReturn:
        """Serves each session in a fork, or else serves only one."""
        try:
            sys.setprofile(None)
            self.reply(has_player=bool(self.source.player_class()), error=load_error)
            # A fork would leave the submission without its threads.
            if not self.may_fork or len(sys._current_frames()) > 1:
                self.serve_session(self.receive())
                _exit()
            while request := self.receive():
                if (child := os.fork()) == 0:
                    self.serve_session(request)
                    _exit()
                self.reply(ended=os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        finally:
            _exit()

    def serve_session(self, request: dict[str, Any] | None) -> bool:
        """Returns False if the input ended before the session did."""
        sys.stdin = io.StringIO()
        session = Session(self.source.player_class())
        while request and request["call"] != "end":
            try:
                self.reply(**getattr(session, request.pop("call"))(**request))
            except BaseException as error:
                self.reply(error=self.source.describe(error))
            request = self.receive()
        return request is not None

    def receive(self) -> dict[str, Any] | None:
        return marshal.load(self.requests) if self.requests.peek() else None

    def reply(self, **fields: object) -> None:
        with contextlib.suppress(Exception):
            sys.stderr.flush()
        self.replies.write(marshal.dumps(fields))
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
    Host(sys.argv[1], int(sys.argv[2]), sys.argv[3:]).run()
