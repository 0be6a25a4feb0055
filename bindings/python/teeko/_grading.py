"""Grading a Python function."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _arguments, _files
from ._database import Database
from ._errors import InputError, refusal
from ._fields import Field, Result, WordedReport, each
from ._native import Position
from ._results import RatedMove
from ._types import Colour, Marks, MoveLike, Notation, PathLike, RuleKeywords, RulesLike

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_POSITIONS = 10_000
MOST_GAMES = 1_000


class SkillScore(Result):
    """How a player did on the positions that test one skill."""

    skill: Field[str] = Field('Such as "win in 3" or "stop a threat".')
    positions: Field[int] = Field("How many were set.")
    kept: Field[int] = Field("How many of its moves kept the value.")
    kept_share: Field[float] = Field("From 0 to 1.")
    random_share: Field[float] = Field("What random play gets on average.")


class Failure(Result):
    """One way in which a player failed to give a legal move."""

    kind: Field[str] = Field('"illegal", "nonsense", "timeout" or "crash".')
    in_suite: Field[int] = Field("How often, in the suite.")
    in_games: Field[int] = Field("How often, in the games.")
    position = Field("Where it first happened.", Position)
    example: Field[str] = Field("What happened there.")


class Mistake(Result):
    """A move that lost the value."""

    position = Field("The position that was set.", Position)
    skill: Field[str] = Field("What it tests.")
    played = Field("The player's move.", RatedMove)
    right = Field("A best move.", RatedMove)


class GradedGame(Result):
    """A whole game."""

    colour: Field[Colour] = Field("The player's.")
    opponent: Field[str] = Field('"random" or "perfect".')
    result: Field[str] = Field('"won", "drawn", "lost" or "forfeited".')
    plies: Field[int] = Field("Its length.")
    text: Field[str] = Field("Its moves, for `Database.review`.")


class Grade(WordedReport):
    """A player's grade: one of the `programs` of `teeko grade --json`. `str` gives the report."""

    program: Field[str] = Field("The function's name.")
    positions: Field[int] = Field("The size of the suite.")
    asked: Field[int] = Field("How much of it was asked. The next five counts add up to this.")
    kept: Field[int] = Field("The moves that kept the value.")
    blunders: Field[int] = Field("The legal moves that did not.")
    illegal: Field[int] = Field("The answers that were no legal move.")
    timeouts: Field[int] = Field("The answers that came too late.")
    crashes: Field[int] = Field("The calls that raised an exception.")
    kept_share: Field[float | None] = Field("`kept` over `positions`.")
    random_share: Field[float | None] = Field("What random play gets on average.")
    slowest_seconds: Field[float] = Field("Its longest time over a legal move.")
    given_up: Field[bool] = Field("Whether five timeouts running ended the grading.")
    skills = Field("The suite, skill by skill.", each(SkillScore))
    failures = Field("Each kind of failure, with an example.", each(Failure))
    mistakes = Field("Each blunder, the simplest first.", each(Mistake))
    games = Field("Against random and perfect play, as each colour.", each(GradedGame))


def grade(
    function: Callable[[Position], MoveLike | None],
    rules: RulesLike | Database | None = None,
    *,
    seed: int = 1,
    positions: int = 200,
    games: int = 3,
    time: float | None = 5,
    notation: Notation | None = None,
    marks: Marks | None = None,
    db: PathLike | Database | None = None,
    data_dir: PathLike | None = None,
    **options: Unpack[RuleKeywords],
) -> Grade:
    """Grades a function from a `Position` to a move, as `teeko grade` does a program.

    It is set a suite of `positions`, which `seed` picks, and then plays so many `games` as each
    colour against random and against perfect play. It may return a `Move`, or text in `notation`.
    An exception or `sys.exit` counts as a crash. An answer after more than `time` seconds counts
    as a timeout, but only Ctrl-C stops a function that never returns.

    The rules are given as to `teeko.open`, or as an open `Database` in `rules` or `db`.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")
    if time is not None and not (isinstance(time, numbers.Real) and time > 0):
        raise refusal(InputError, f"time={time!r} is no limit: give seconds, or None", "time")
    exam = {
        "name": str(getattr(function, "__name__", type(function).__name__)),
        "seed": _arguments.seed(seed),
        "positions": _arguments.whole_number("positions", positions, 1, MOST_POSITIONS),
        "games": _arguments.whole_number("games", games, 0, MOST_GAMES),
        "seconds": math.inf if time is None else time,
    }
    if isinstance(db, Database):
        rules, db = (db, None) if rules is None else (rules, db.path)
    if isinstance(rules, Database) and not (db or data_dir or options):
        database = rules
    else:
        named = rules.rules if isinstance(rules, Database) else rules
        database = _files.open(named, db=db, data_dir=data_dir, **options)
    return Grade(*database._native.grade(function, exam, notation, marks), database.rules)
