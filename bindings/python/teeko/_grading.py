"""Grading a Python function."""

from __future__ import annotations

import math
import numbers
import os
import traceback
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import TYPE_CHECKING, Any

from . import _arguments, _files
from ._database import Database
from ._errors import InputError, new_error
from ._fields import Field, Result, WordedReport, each
from ._native import MOST_GAMES, MOST_POSITIONS, Position, Rules
from ._results import RatedMove, Sample
from ._types import (
    Colour,
    Marks,
    MoveLike,
    Notation,
    PathLike,
    PositionLike,
    RuleKeywords,
    RulesLike,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SkillScore(Result):
    """How a player did on the positions that test one skill."""

    skill: Field[str] = Field('Such as "win in 3" or "stop a threat".')
    positions: Field[int] = Field("How many positions test this skill.")
    kept: Field[int] = Field("In how many the player's move kept the value.")
    kept_share: Field[float] = Field("`kept` divided by `positions`.")
    random_share: Field[float] = Field("The share that random play keeps on average.")


class Failure(Result):
    """One way in which a player failed to give a legal move."""

    kind: Field[str] = Field('"illegal", "nonsense", "timeout" or "crash".')
    in_suite: Field[int] = Field("How often it happened in the suite.")
    in_games: Field[int] = Field("How often it happened in the games.")
    position = Field("Where it first happened.", Position)
    example: Field[str] = Field("What happened there.")


class Mistake(Result):
    """A move that made the position's value worse for the player."""

    position = Field("The position that the player was given.", Position)
    skill: Field[str] = Field("The skill that the position tests.")
    played = Field("The player's move.", RatedMove)
    right = Field("A best move.", RatedMove)


class GradedGame(Result):
    """A whole game that the player played."""

    colour: Field[Colour] = Field("The player's colour.")
    opponent: Field[str] = Field('"random" or "perfect".')
    result: Field[str] = Field('"won", "drawn", "lost" or "forfeited".')
    plies: Field[int] = Field("The length of the game.")
    text: Field[str] = Field("The game's moves, for `Database.review`.")


class Grade(WordedReport):
    """A player's grade: one of the `programs` of `teeko grade --json`. `str` gives the report."""

    program: Field[str] = Field("The function's name.")
    positions: Field[int] = Field("The size of the suite.")
    asked: Field[int] = Field("How many positions were asked: the sum of the next five counts.")
    kept: Field[int] = Field("The moves that kept the value.")
    blunders: Field[int] = Field("The legal moves that did not keep the value.")
    illegal: Field[int] = Field("The answers that were not legal moves.")
    timeouts: Field[int] = Field("The answers that came too late.")
    crashes: Field[int] = Field("The calls that raised an exception.")
    kept_share: Field[float | None] = Field("`kept` divided by `positions`.")
    kept_margin: Field[float | None] = Field("The margin of error of `kept_share`, at 95%.")
    random_share: Field[float | None] = Field("The share that random play keeps on average.")
    slowest_seconds: Field[float] = Field("The longest time taken for a legal move.")
    given_up: Field[bool] = Field("Whether repeated timeouts ended the grading.")
    skills = Field("The suite, skill by skill.", each(SkillScore))
    failures = Field("Each kind of failure, with an example.", each(Failure))
    mistakes = Field("Each blunder, the simplest first.", each(Mistake))
    games = Field("The games against random and perfect play, as each colour.", each(GradedGame))


def grade(
    function: Callable[[Position], MoveLike | None],
    rules: RulesLike | Database | None = None,
    *,
    seed: int = 1,
    positions: int | Iterable[PositionLike | Sample] = 200,
    games: int = 3,
    time: float | None = 5,
    notation: Notation | None = None,
    marks: Marks | None = None,
    db: PathLike | Database | None = None,
    data_dir: PathLike | None = None,
    store: bool = True,
    **options: Unpack[RuleKeywords],
) -> Grade:
    """Grades a function from a `Position` to a move, as `teeko grade` does a program.

    The function is asked for a move in a suite of `positions` positions, which `seed` picks.
    `positions` may instead be your own sequence of positions. The function then plays `games` games
    as each colour, against random play and against perfect play.

    The function may return a `Move`, or text in `notation`. An exception or `sys.exit` counts as a
    crash. An answer after more than `time` seconds counts as a timeout, but only Ctrl-C stops a
    function that never returns. On Linux, time spent waiting for a core does not count.

    Give the rules and `store` as for `teeko.open`, or give an open `Database` as `rules` or `db`.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")
    if time is not None and not (isinstance(time, numbers.Real) and time > 0):
        message = f"time={time!r} is not a time limit: give a positive number of seconds, or None"
        raise new_error(InputError, message, "time")
    settings: dict[str, object] = {
        "name": str(getattr(function, "__name__", type(function).__name__)),
        "seed": _arguments.seed(seed),
        "games": _arguments.whole_number("games", games, 0, MOST_GAMES),
        "seconds": math.inf if time is None else time,
    }
    # A NumPy array of boards has `__index__` too, so a number is known by what it lacks.
    is_sequence = isinstance(positions, Iterable) and getattr(positions, "ndim", 1) > 0
    if not is_sequence or isinstance(positions, (str, bytes)):
        settings["positions"] = _arguments.whole_number("positions", positions, 1, MOST_POSITIONS)
    rule_set = rules.rules if isinstance(rules, Database) else rules
    if db is None and isinstance(rules, Database):
        db = rules
    if isinstance(db, Database):
        db._native.check_rules(rule_set, options)
        database = db
    else:
        database = _files.open(rule_set, db=db, data_dir=data_dir, store=store, **options)
    if "positions" not in settings:
        settings["positions"] = _read_suite(positions, database.rules, notation, marks)
    return Grade(*database._native.grade(function, settings, notation, marks), database.rules)


def _read_suite(
    given: Any, rules: Rules, notation: Notation | None, marks: Marks | None
) -> list[Position]:
    """The caller's positions. An error names the index of the first that cannot be asked."""
    suite = []
    for index, item in enumerate(given):
        item = getattr(item, "position", item)
        try:
            if index == MOST_POSITIONS:
                raise InputError(f"a suite has at most {MOST_POSITIONS:,} positions: split it")
            if isinstance(item, Position) and item.rules != rules:
                raise InputError(f"its rules are {item.rules}, not {rules}: convert it first")
            if item is None:
                raise InputError("None is not a position: leave it out")
            position = Position(item, rules, notation=notation, marks=marks)
            if position.is_over:
                raise InputError("the game is over, so there is no move to ask for: leave it out")
        except InputError as error:
            message = f"positions[{index}]: {str(error).removeprefix('position: ')}"
            raise new_error(InputError, message, "positions", index=index) from None
        suite.append(position)
    return suite


def locate(crash: TracebackType | None) -> str | None:
    """The innermost line of a crash that is not in an installed library, if any is."""
    frames = traceback.extract_tb(crash)
    libraries = (os.path.dirname(os.__file__), os.path.dirname(__file__), "<frozen")
    own = [
        frame
        for frame in frames
        if not frame.filename.startswith(libraries) and "site-packages" not in frame.filename
    ]
    if not frames:
        return None
    frame = (own or frames)[-1]
    return f'"{frame.filename}", line {frame.lineno}, in {frame.name}'
