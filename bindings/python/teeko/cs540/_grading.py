"""Grades one submission by the course's criteria, with `teeko.grade`."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .. import Database, Grade, Move, Position, grade
from . import _game_value
from ._boards import Board, Cells
from ._entry import Entry
from ._player import Answer, Player
from ._process import Crash, Settings, Timeout
from ._submission import LoadError, Submission

MOST_TIMEOUTS = 5
# A trial game gives the player its four drops and three moves.
TRIAL_TURNS = 7


class Suite(enum.Enum):
    """How a player is put into a position of the suite."""

    TOLD = "told"
    """It is told of drops that give the position."""
    REHEARSED = "rehearsed"
    """It is also asked for a move before each of its drops, since it counts its turns."""
    LEFT_OUT = "left out"
    """It cannot be, since it relies on the memory of its own moves."""


@dataclass(frozen=True)
class Fault:
    kind: Literal["crash", "timeout", "illegal"]
    position: Position
    detail: str


@dataclass(frozen=True)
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
    has_game_value: bool = False
    game_value_error: str | None = None
    wrong_values: list[WrongValue] = field(default_factory=list)
    suite: Suite = Suite.TOLD
    answers: list[Answer] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    grade: Grade | None = None
    """None if it was not loaded."""

    @property
    def suite_grade(self) -> Grade | None:
        return None if self.suite is Suite.LEFT_OUT else self.grade

    @property
    def given_up(self) -> bool:
        return len(self.faults_of("timeout")) >= MOST_TIMEOUTS

    def faults_of(self, kind: str) -> list[Fault]:
        return [fault for fault in self.faults if fault.kind == kind]

    def games_against(self, opponent: str) -> list[str]:
        games = self.grade.games if self.grade else ()
        return [game.result for game in games if game.opponent == opponent]

    def criteria(self) -> dict[str, bool | None]:
        """The verdict on each criterion, by the name of its column. None where there is none."""
        if self.load_error is not None:
            untested = ["legal", "state_kept", "in_time", "beats_random", "game_value"]
            return {"loaded": False, **dict.fromkeys(untested)}
        games = self.games_against("random")
        values_right = not (self.game_value_error or self.wrong_values)
        return {
            "loaded": True,
            "legal": all(fault.kind == "timeout" for fault in self.faults),
            "state_kept": not any(answer.changed_state for answer in self.answers),
            "in_time": not self.faults_of("timeout"),
            "beats_random": 3 * games.count("won") >= 2 * len(games),
            "game_value": values_right if self.has_game_value else None,
        }


class ClassGrader:
    """Grades submissions on one suite. Several threads may each grade one."""

    def __init__(self, database: Database, positions: int, settings: Settings) -> None:
        self._database = database
        self._positions = positions
        self._settings = settings
        self._cases = _game_value.cases(database.rules)
        self.running: dict[str, Result] = {}
        """What is known so far of each submission that is being graded."""

    def grade(self, entry: Entry) -> Result:
        result = Result(entry, load_error=entry.problem)
        if entry.problem:
            return result
        self.running[entry.name] = result
        try:
            with contextlib.closing(Submission(entry, self._settings)) as submission:
                submission.load()
                self._test_game_value(submission, result)
                self._test_moves(Player(submission), result)
        except LoadError as error:
            result.load_error = str(error)
        finally:
            del self.running[entry.name]
        return result

    def _test_game_value(self, submission: Submission, result: Result) -> None:
        boards = [board for board, _, _ in self._cases]
        for piece in "br":
            try:
                submission.new_player(piece)
                values = submission.call("game_values", boards=boards).get("values")
            except (Crash, Timeout) as fault:
                result.has_game_value, result.game_value_error = True, str(fault)
                return
            if not isinstance(values, list):
                return
            result.has_game_value = True
            for (board, winner, remark), returned in zip(self._cases, values):
                expected = 0 if winner is None else 1 if winner == piece else -1
                if returned != expected:
                    result.wrong_values.append(WrongValue(board, piece, expected, returned, remark))

    def _test_moves(self, player: Player, result: Result) -> None:
        def move(position: Position) -> Move | None:
            return _ask(player, position, result)

        trial = [
            answer for piece in ("black", "red") for answer in self._trial(player, piece, result)
        ]
        result.suite = _choose_suite(player, trial)
        start = Position(rules=self._database.rules)
        suite = [start] if result.suite is Suite.LEFT_OUT else self._positions
        result.grade = grade(move, self._database, positions=suite, time=None)

    def _trial(self, player: Player, colour: str, result: Result) -> Iterator[Answer]:
        """The legal answers in a game whose opponent defends perfectly, but never ends the game."""
        position = Position(rules=self._database.rules)
        turns = 0
        while turns < TRIAL_TURNS and not position.is_over:
            if position.to_move == colour:
                turns += 1
                if move := _ask(player, position, result):
                    yield result.answers[-1]
            else:
                rated = self._database.query(position).moves
                move = next((each.move for each in rated if not each.position.is_over), None)
            if move is None:
                return
            position = position.play(move)


def _ask(player: Player, position: Position, result: Result) -> Move | None:
    """The player's move if it is legal. The answer, and any fault, are added to the result."""
    if result.given_up:
        return None
    try:
        answer = player.answer(position, rehearse=result.suite is Suite.REHEARSED)
    except (Crash, Timeout) as fault:
        kind: Literal["crash", "timeout"] = "crash" if isinstance(fault, Crash) else "timeout"
        result.faults.append(Fault(kind, position, str(fault)))
        return None
    result.answers.append(answer)
    if answer.why_illegal or not answer.cells:
        detail = f"make_move returned {answer.returned}, but {answer.why_illegal}"
        result.faults.append(Fault("illegal", position, detail))
        return None
    return Move(answer.cells, notation="cs540")


def _choose_suite(player: Player, trial: list[Answer]) -> Suite:
    """Finds how a new player can be brought to answer as the player of a whole game did."""

    def ask_afresh(rehearse: bool) -> list[Cells | None]:
        """The moves of new players in the trial's positions. A failure ends the list with None."""
        moves: list[Cells | None] = []
        for position in (answer.position for answer in trial):
            try:
                answer = player.answer_afresh(position, rehearse)
            except (Crash, Timeout):
                return [*moves, None]
            if answer.why_illegal:
                return [*moves, None]
            moves.append(answer.cells)
        return moves

    played = [answer.cells for answer in trial]
    told = ask_afresh(rehearse=False)
    if told == played:
        return Suite.TOLD
    if ask_afresh(rehearse=True) == played:
        return Suite.REHEARSED
    # Other legal moves may come from chance or a clock, and so may a failure that does not recur.
    always_fails = None in told and None in ask_afresh(rehearse=False)
    return Suite.LEFT_OUT if always_fails else Suite.TOLD
