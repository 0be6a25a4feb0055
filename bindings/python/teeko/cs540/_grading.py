"""Grades one submission by the course's criteria, with the `teeko grade` command."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import Database
from .._command import find_command
from . import _game_value, _noted
from ._boards import Board
from ._finding import Entry

# The handout's limit on a move.
MOVE_SECONDS = 5
# The limit on loading a submission and testing its `game_value`.
CHECK_SECONDS = 20
# The most calls of `make_move` that the adapter makes for one position, with a rehearsal.
MOST_CALLS = 6

Note = dict[str, Any]


class Stopped(Exception):
    """Ctrl-C ended the grading."""


@dataclass
class WrongValue:
    """A board on which `game_value` was wrong."""

    board: Board
    piece: str
    expected: int
    returned: object
    remark: str


@dataclass
class Result:
    """What was found out about one submission."""

    entry: Entry
    load_error: str | None = None
    load_warning: str | None = None
    has_game_value: bool = False
    game_value_error: str | None = None
    wrong_values: list[WrongValue] = field(default_factory=list)
    report: dict[str, Any] = field(default_factory=dict)
    """The submission's entry in the grader's JSON. Empty if it was not loaded."""
    notes: list[Note] = field(default_factory=list)

    @property
    def answers(self) -> list[Note]:
        return [note for note in self.notes if "position" in note]

    @property
    def slowest_seconds(self) -> float:
        """The most processor time that a call of `make_move` took."""
        return float(max((answer["cpu_seconds"] for answer in self.answers), default=0))

    def failure(self, kind: str) -> dict[str, Any] | None:
        return next((found for found in self.report["failures"] if found["kind"] == kind), None)

    def games_against(self, opponent: str) -> list[str]:
        return [game["result"] for game in self.report["games"] if game["opponent"] == opponent]

    def criteria(self) -> dict[str, bool | None]:
        """The verdict on each criterion, by the name of its column. None where there is none."""
        if self.load_error is not None:
            untested = ["legal", "state_kept", "in_time", "beats_random", "game_value"]
            return {"loaded": False, **dict.fromkeys(untested)}
        games = self.games_against("random")
        values_right = not (self.game_value_error or self.wrong_values)
        return {
            "loaded": True,
            "legal": all(found["kind"] == "timeout" for found in self.report["failures"]),
            "state_kept": not any(answer["changed_state"] for answer in self.answers),
            "in_time": not self.failure("timeout") and self.slowest_seconds < MOVE_SECONDS,
            "beats_random": bool(games) and 3 * games.count("won") >= 2 * len(games),
            "game_value": values_right if self.has_game_value else None,
        }


class GraderError(Exception):
    """`teeko grade` itself failed."""


class ClassGrader:
    """Grades submissions on one suite. Several threads may each grade one."""

    def __init__(self, database: Database, positions: int) -> None:
        self._command = [find_command(), "grade", "--json", f"--goals={database.rules.goals}"]
        self._command += ["--db", str(database.path)] if database.path else ["--no-store"]
        self._positions = positions
        self._cases = _game_value.cases(database.rules)
        self._boards = json.dumps([board for board, _, _ in self._cases])
        self._lock = threading.Lock()
        self._stopped = False
        self._running: dict[str, tuple[subprocess.Popen[bytes], Path]] = {}

    def grade(self, entry: Entry) -> Result:
        result = Result(entry)
        if entry.file is None:
            result.load_error = "its folder has no Python file"
            return result
        try:
            with tempfile.TemporaryDirectory(prefix="teeko-", ignore_cleanup_errors=True) as name:
                folder = Path(name)
                (folder / _noted.JOB).write_text(json.dumps({"file": str(entry.file.absolute())}))
                (folder / _noted.BOARDS).write_text(self._boards)
                load_seconds = self._check(result, folder)
                if result.load_error is None:
                    self._play(result, folder, load_seconds)
        except (GraderError, OSError) as error:
            return Result(entry, load_error=f"the grader failed on it: {error}")
        return result

    def moves_so_far(self) -> dict[str, int]:
        """How many moves each submission that is being graded has made."""
        with self._lock:
            folders = {name: folder for name, (_, folder) in self._running.items()}
        return {name: _notes_in(folder).count(b'"position"') for name, folder in folders.items()}

    def stop(self) -> None:
        """Makes each call of `grade` raise Stopped. The grader kills the submission's processes."""
        with self._lock:
            self._stopped = True
            for process, _ in self._running.values():
                process.terminate()

    def _check(self, result: Result, folder: Path) -> float:
        """Loads the submission and tests its `game_value`. Returns how long the loading took."""
        report, notes = self._run(result.entry, folder, "check", CHECK_SECONDS, 1, "--games=0")
        facts = {name: value for note in notes for name, value in note.items()}
        if report["timeouts"]:
            no_answer = f"it did not finish within {CHECK_SECONDS} seconds"
        else:
            no_answer = report["failures"][0]["example"]
        if "load_seconds" not in facts:
            result.load_error = facts.get("load_error", no_answer)
            return 0
        result.load_warning = facts["load_warning"]
        values = facts.get("game_values")
        result.has_game_value = values is None or values["b"] is not None
        if values is None:
            result.game_value_error = facts.get("game_value_crash", no_answer)
        elif result.has_game_value:
            for piece in "br":
                for (board, winner, remark), returned in zip(self._cases, values[piece]):
                    expected = 0 if winner is None else 1 if winner == piece else -1
                    if returned != expected:
                        wrong = WrongValue(board, piece, expected, returned, remark)
                        result.wrong_values.append(wrong)
        return float(facts["load_seconds"])

    def _play(self, result: Result, folder: Path, load_seconds: float) -> None:
        """The handout limits `make_move` alone, so the grader's limit allows for the rest."""
        for calls in (1, MOST_CALLS):
            seconds = calls * MOVE_SECONDS + load_seconds
            result.report, result.notes = self._run(
                result.entry, folder, "play", seconds, self._positions
            )
            if not (result.failure("timeout") and any("rehearsed" in n for n in result.notes)):
                break

    def _run(
        self, entry: Entry, folder: Path, task: str, seconds: float, positions: int, *flags: str
    ) -> tuple[dict[str, Any], list[Note]]:
        """Runs the grader in the scratch folder, where no file of the user's can hide `teeko`."""
        words = [sys.executable, "-m", _noted.__name__, task]
        program = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        command = [*self._command, program, f"--time={seconds}", f"--positions={positions}", *flags]
        (folder / _noted.NOTES).write_text("")
        with self._lock:
            if self._stopped:
                raise Stopped
            pipe = subprocess.PIPE
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
            )
            self._running[entry.name] = (process, folder)
        out, err = process.communicate()
        with self._lock:
            del self._running[entry.name]
        if self._stopped or process.returncode == -signal.SIGINT:
            raise Stopped
        if process.returncode != 0:
            message = err.decode(errors="replace").strip()
            raise GraderError(message or f"exit code {process.returncode}")
        # The last note is incomplete if the adapter was killed as it wrote.
        notes = [json.loads(line) for line in _notes_in(folder).split(b"\n")[:-1]]
        return json.loads(out)["programs"][0], notes


def _notes_in(folder: Path) -> bytes:
    try:
        return (folder / _noted.NOTES).read_bytes()
    except OSError:
        return b""
