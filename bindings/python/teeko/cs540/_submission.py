"""A submission as a source of new players. No player can see what an earlier one kept in memory."""

from __future__ import annotations

from ._entry import Entry
from ._process import Crash, HostProcess, Reply, Settings, Timeout, ended

# The limit on loading a submission, on making its player, and on testing its `game_value`.
LOAD_SECONDS = 20


class LoadError(Crash):
    """The submission cannot be loaded, or its player cannot be made."""


class Submission:
    """Has one player at a time. It starts a host whenever it needs one."""

    def __init__(self, entry: Entry, settings: Settings) -> None:
        self._entry = entry
        self._settings = settings
        self._host: HostProcess | None = None
        self._host_forks = False
        self.has_player = False
        self._first_try: dict[str, object] = {}
        self.seconds = 0.0
        """The time that the last call took."""

    def load(self) -> None:
        """Raises LoadError unless a player can be made."""
        try:
            self.new_player("b")
        except LoadError:
            raise
        except (Crash, Timeout) as fault:
            raise LoadError(f"its player cannot be made: {fault}") from None

    def new_player(self, piece: str) -> None:
        """Replaces the player with one whose submission is as it was just after loading."""
        if piece not in self._first_try:
            # Learn which try gives this colour, so that later players need no tries before them.
            self._first_try[piece] = self._make(piece, 0).get("found")
        self._make(piece, self._first_try[piece])

    def call(self, method: str, limit: float | None = None, **arguments: object) -> Reply:
        """Calls a method of the host's `Session`. Raises Crash, or Timeout after `limit` seconds."""
        reply = self._ask({"call": method, **arguments}, limit)
        if isinstance(code := reply.get("ended"), int):
            self.has_player = False
            raise ended(code)
        if "error" in reply:
            raise Crash(str(reply["error"]))
        return reply

    def close(self) -> None:
        if self._host:
            self._host.close()
        self._host, self.has_player = None, False

    def _make(self, piece: str, first_try: object) -> Reply:
        if self.has_player and self._host_forks:
            self._ask({"call": "end"})
        elif self.has_player:
            self.close()
        if self._host is None:
            self._host = HostProcess(self._entry, self._settings)
            try:
                self._host_forks = bool(self.call("load").get("forks"))
            except (Crash, Timeout) as fault:
                self.close()
                raise LoadError(str(fault)) from None
        self.has_player = True
        return self.call("make", piece=piece, first_try=first_try)

    def _ask(self, request: Reply, limit: float | None = None) -> Reply:
        assert self._host
        try:
            reply = self._host.ask(request, limit or LOAD_SECONDS)
        except (Crash, Timeout):
            self.close()
            raise
        self.seconds = self._host.seconds
        return reply
