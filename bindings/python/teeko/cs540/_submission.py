"""A submission as the adapter sees it: a source of fresh players, which run in the host."""

from __future__ import annotations

import contextlib
import marshal
import subprocess
import sys
from pathlib import Path
from typing import Any

# Windows has no fork, and on macOS the system's libraries are not safe after one.
MAY_FORK = sys.platform == "linux"

Reply = dict[str, Any]


class LoadError(Exception):
    """The submission cannot be loaded, or its player cannot be made."""


class Crash(Exception):
    """The submission raised an exception, or ended its process."""


class Submission:
    """Has one player at a time. No player can see what an earlier one stored."""

    def __init__(self, file: Path, seed: int, verbose: bool) -> None:
        host = Path(__file__).with_name("_host.py")
        self._command = [sys.executable, str(host), str(file.resolve()), str(seed)]
        self._flags = {"reload": True, "fork": MAY_FORK, "verbose": verbose}
        self._host: subprocess.Popen[bytes] | None = None
        self._has_player = False
        self._first_try: dict[str, int | None] = {}
        self.load_warning: str | None = None
        """The exception that ended the loading after the player's class was defined."""

    def load(self) -> None:
        """Raises LoadError unless a player can be made."""
        try:
            self._find_colour("b")
        except Crash as crash:
            raise LoadError(f"its player cannot be made: {crash}") from None

    def new_player(self, piece: str) -> None:
        """Replaces the player with one whose submission is as it was just after loading."""
        if piece not in self._first_try:
            self._find_colour(piece)
        self._make(piece, self._first_try[piece])

    def call(self, method: str, **arguments: object) -> Reply:
        """Calls a method of the host's `Session`."""
        self._send(call=method, **arguments)
        reply = self._receive()
        if "ended" in reply:
            self._has_player = False
            raise Crash(f"it ended the process, with exit code {reply['ended']}")
        if "error" in reply:
            raise Crash(reply["error"])
        return reply

    def close(self) -> None:
        """Ends the host."""
        if self._host is not None:
            assert self._host.stdin and self._host.stdout
            with contextlib.suppress(OSError):
                self._host.stdin.close()
            self._host.wait()
            self._host.stdout.close()
            self._host = None
            self._has_player = False

    def _find_colour(self, piece: str) -> None:
        """Learns which try gives a colour, so that later players need no tries before them."""
        self._first_try[piece] = self._make(piece, 0)["found"]

    def _make(self, piece: str, first_try: int | None) -> Reply:
        if self._has_player:
            self._send(call="end")
            # The host may reload the submission now. It exits if a reload would not reset it.
            reply = self._receive()
            if reply.get("error"):
                self.close()
            self._flags["reload"] &= self._host is not None
        if self._host is None:
            self._start_host()
        self._has_player = True
        return self.call("make", piece=piece, first_try=first_try)

    def _start_host(self) -> None:
        pipe = subprocess.PIPE
        command = self._command + [flag for flag, is_set in self._flags.items() if is_set]
        self._host = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        reply = self._receive()
        if "ended" in reply:
            raise LoadError(f"it ended the process as it loaded, with exit code {reply['ended']}")
        if not reply["has_player"]:
            missing = "it defines no TeekoPlayer or Teeko2Player with make_move"
            raise LoadError(reply["error"] or missing)
        self.load_warning = reply["error"]

    def _send(self, **request: object) -> None:
        assert self._host and self._host.stdin
        # If the host has ended, `_receive` reports that.
        with contextlib.suppress(OSError):
            self._host.stdin.write(marshal.dumps(request))
            self._host.stdin.flush()

    def _receive(self) -> Reply:
        host = self._host
        assert host and host.stdout
        with contextlib.suppress(EOFError):
            reply: Reply = marshal.load(host.stdout)
            return reply
        self.close()
        return {"ended": host.returncode}
