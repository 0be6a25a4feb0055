"""The process in which a submission runs: `python _host.py FILE SEED fork|once quiet|verbose`.

This script imports nothing from the package, so that a submission may have its own `teeko`.

It loads the submission, and writes a reply on how that went. Then it answers each request on its
input. Both are dictionaries, in the format of `marshal`. The requests up to `{"call": "end"}` are
one session, which has one player. With `fork`, each session runs in a forked copy of the process as
it was just after loading, so nothing that the submission stores reaches the next session. With
`once`, or if the submission has started a thread, the host exits after one session.

A larger process is slower to start and to fork, so this script avoids `json`, `re` and `typing`.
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
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

CLASS_NAMES = ("TeekoPlayer", "Teeko2Player")

# A player picks its colour at random, so players are made until one has the right colour. This
# many tries fail only once in a million times.
COLOUR_TRIES = 20
# The time limit on those tries for a player that does not use `random`. It may use NumPy's
# generator instead, or it may always pick the same colour.
COLOUR_SECONDS = 0.5

# Until a file defines its player, `input()` gets blank lines. A file that reads more than this many
# is waiting for a real answer.
MOST_BLANK_LINES = 100

MOST_MESSAGE_CHARS = 200


class FakeStdin(io.TextIOBase):
    """Standard input, for a file that starts a game as it is loaded."""

    def __init__(self, on_read: Callable[[], str]) -> None:
        self._on_read = on_read

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._on_read()

    read = readline


class Source:
    """A submission's file, and the package that it is part of."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder, file = os.path.split(path)
        self.stem = os.path.splitext(file)[0]
        # The outermost package, or else the file's folder, which stands in for one.
        self.top = self.folder
        while _is_package(self.top) and _is_package(os.path.dirname(self.top)):
            self.top = os.path.dirname(self.top)
        self.subfolders = path[len(self.top) :].split(os.sep)[1:-1]
        self.package = os.path.basename(self.top)
        beside = os.path.join(self.top, self.package)
        is_shadowed = os.path.exists(beside) or os.path.exists(beside + ".py")
        if (
            not self.package.isidentifier()
            or self.package in sys.stdlib_module_names
            or (is_shadowed and not _is_package(self.top))
        ):
            self.package = "_submission"
        parts = [self.package, *self.subfolders, self.stem]
        self.module_name = ".".join(parts[:-1] if self.stem == "__init__" else parts)

    def load(self) -> None:
        """Runs the file, so that both absolute and relative imports of its neighbours work."""
        os.chdir(self.folder)
        sys.argv = [self.path]
        sys.dont_write_bytecode = True
        sys.path[:] = [self.folder, *(p for p in sys.path if p != os.path.dirname(__file__))]
        # Python would prefer the installed package to a folder without `__init__.py`.
        own_teeko = os.path.join(self.folder, "teeko")
        if os.path.isdir(own_teeko) and not (_is_package(own_teeko) or self.has("teeko.py")):
            _add_package("teeko", own_teeko)
        if _is_package(self.top):
            sys.path.append(os.path.dirname(self.top))
        name, folder = self.package, self.top
        _add_package(name, folder)
        for subfolder in self.subfolders:
            name, folder = f"{name}.{subfolder}", os.path.join(folder, subfolder)
            _add_package(name, folder)
        if self.module_name not in sys.modules:
            module = ModuleType(self.module_name if _is_package(self.top) else self.stem)
            module.__package__ = name
            sys.modules[self.module_name] = module
            sys.modules.setdefault(self.stem, module)
            _execute(self.path, module)

    def has(self, file: str) -> bool:
        return os.path.isfile(os.path.join(self.folder, file))

    def player_class(self) -> Any:
        """The class that plays, once the file has defined it."""
        names = getattr(sys.modules.get(self.module_name), "__dict__", {})
        found = (names.get(name) for name in CLASS_NAMES)
        return next((player for player in found if hasattr(player, "make_move")), None)

    def describe(self, error: BaseException) -> str:
        """The innermost line of the submission's own code that an error passed, and the error."""
        place = ""
        step = error.__traceback__
        while step:
            code = step.tb_frame.f_code
            file = code.co_filename
            is_library = file.startswith(os.path.dirname(os.__file__)) or "site-packages" in file
            if file.startswith(self.top + os.sep) and file != __file__ and not is_library:
                name = os.path.relpath(file, self.top)
                place = f"{name}, line {step.tb_lineno}, in {code.co_name}: "
            step = step.tb_next
        message = f"{type(error).__name__}: {error}"[:MOST_MESSAGE_CHARS]
        return place + " ".join(message.split()).removesuffix(":")


def _is_package(folder: str) -> bool:
    has_parent = folder != os.path.dirname(folder)
    return has_parent and os.path.isfile(os.path.join(folder, "__init__.py"))


def _add_package(name: str, folder: str) -> None:
    if name in sys.modules:
        return
    package = sys.modules[name] = ModuleType(name)
    package.__package__ = name
    package.__spec__ = ModuleSpec(name, None, is_package=True)
    package.__path__ = package.__spec__.submodule_search_locations = [folder]
    if _is_package(folder):
        _execute(os.path.join(folder, "__init__.py"), package)


def _execute(path: str, module: ModuleType) -> None:
    # Invalid UTF-8 is only likely in comments and prompts, so replacing it changes no move.
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    module.__file__ = path
    exec(code, vars(module))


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


class Host:
    """Loads a submission and serves its sessions."""

    def __init__(self, path: str, may_fork: bool, verbose: bool) -> None:
        self.source = Source(path)
        self.may_fork = may_fork
        # The descriptors are redirected, so that the submission's child processes are silenced too.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        for descriptor in (1, 2):
            os.dup2(2 if verbose else nowhere, descriptor)
        sys.stdout = sys.stderr

    def run(self) -> NoReturn:
        """Loads the file until it ends or begins to play, and then serves.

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
                self.serve("it waits for input before it defines its player")
            return "\n"

        lines_typed = itertools.count()
        sys.stdin = FakeStdin(type_line)
        try:
            sys.setprofile(notice_play)
            self.source.load()
        except BaseException as error:
            sys.setprofile(None)
            if not (isinstance(error, SystemExit) and self.source.player_class()):
                self.serve(self.source.describe(error))
        self.serve()

    def serve(self, load_error: str | None = None) -> NoReturn:
        """Ends the process when it is done, whatever handlers or threads the submission has."""
        try:
            sys.setprofile(None)
            sys.stdin = io.StringIO()
            # A fork would leave the submission without its threads.
            forks = self.may_fork and len(sys._current_frames()) == 1
            self.reply(has_player=bool(self.source.player_class()), error=load_error, forks=forks)
            if not forks:
                self.serve_session(self.receive())
            while request := self.receive():
                if (child := os.fork()) == 0:
                    self.serve_session(request)
                self.reply(ended=os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        finally:
            os._exit(0)

    def serve_session(self, request: dict[str, Any] | None) -> NoReturn:
        session = Session(self.source.player_class())
        while request and request["call"] != "end":
            try:
                self.reply(**getattr(session, request.pop("call"))(**request))
            except BaseException as error:
                self.reply(error=self.source.describe(error))
            request = self.receive()
        if processes := sys.modules.get("multiprocessing"):
            for worker in processes.active_children():
                worker.kill()
        os._exit(0)

    def receive(self) -> dict[str, Any] | None:
        return marshal.load(self.requests) if self.requests.peek() else None

    def reply(self, **fields: object) -> None:
        with contextlib.suppress(Exception):
            sys.stderr.flush()
        self.replies.write(marshal.dumps(fields))
        self.replies.flush()


if __name__ == "__main__":
    _file, _seed_text, _copying, _prints = sys.argv[1:]
    random.seed(int(_seed_text))
    Host(_file, _copying == "fork", _prints == "verbose").run()
