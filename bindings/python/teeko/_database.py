"""An open database and its queries."""

from __future__ import annotations

import json
import sys
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _arguments, _arrays, _native
from ._arrays import Batch, MoveValues, Samples, Values
from ._errors import InputError, OutOfMemoryError, new_error
from ._native import Move, Position, Rules
from ._results import LogReview, Proof, Query, Review, Sample, Stats, Strategy, Value

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._types import (
        MovesLike,
        Outcome,
        PositionKeywords,
        PositionLike,
        ReadingKeywords,
        Span,
        Turn,
    )

MOST_PLIES = 2**16 - 1

# The tables that are open in this process, by `_table_key`, for copies to share.
_OPEN_TABLES: weakref.WeakValueDictionary[object, _native.Database] = weakref.WeakValueDictionary()


class Database:
    """The solution of one rule set. `teeko.open` and `teeko.solve` return one.

    Threads and forked processes can share a database, and it pickles as the name of its file. A
    database without a file pickles as its rules, and is solved into memory again when unpickled.
    Within one process, the copies of a database share its table while its file is unchanged.

    A method's `position` is a `Position`, text or a list of rows, and defaults to the start. The
    keywords `moves`, `turn`, `notation` and `marks` mean the same as they do for `Position`.
    """

    def __init__(self, native: _native.Database, preload: bool | None) -> None:
        self._native = native
        self._rules = native.rules
        self._preload = preload
        self._path = None if native.path is None else native.path.absolute()
        self._table_key = _table_key(self._rules, self._path, preload)
        _OPEN_TABLES[self._table_key] = native

    @property
    def rules(self) -> Rules:
        """The rules that the database solves."""
        return self._rules

    @property
    def path(self) -> Path | None:
        """The database's file. None if the database was solved into memory."""
        return self._path

    def _read(self, position: PositionLike | None, keywords: PositionKeywords) -> Position:
        # A Position keeps its own rules, so that the look-up can refuse it if they are not ours.
        rules = None if isinstance(position, Position) else self._rules
        return Position(position, rules, **keywords)

    def query(
        self, position: PositionLike | None = None, **keywords: Unpack[PositionKeywords]
    ) -> Query:
        """The value of a position and of each of its moves, as `teeko query` gives them."""
        return Query(*self._native.query(self._read(position, keywords)), self._rules)

    def value(
        self, position: PositionLike | None = None, **keywords: Unpack[PositionKeywords]
    ) -> Value:
        """The value of a position without its moves. This is much faster than `query`."""
        return self._native.value(self._read(position, keywords))

    def main_line(
        self, position: PositionLike | None = None, **keywords: Unpack[PositionKeywords]
    ) -> list[Move]:
        """Best play by both sides to the end of a decided game. Empty in a draw."""
        return self._native.main_line(self._read(position, keywords))

    def choose(
        self,
        position: PositionLike | None = None,
        *,
        level: Literal["beginner", "easy", "medium", "hard", "perfect"] = "perfect",
        seed: int | None = None,
        **keywords: Unpack[PositionKeywords],
    ) -> Move | None:
        """The move of the computer player at a level. None in a finished game."""
        return self._native.choose(
            self._read(position, keywords), str(level), _arguments.seed(seed)
        )

    def strategy(
        self,
        position: PositionLike | None = None,
        *,
        side: Turn | None = None,
        **keywords: Unpack[PositionKeywords],
    ) -> Strategy:
        """The whole strategy of whichever side wins.

        A drawn position needs `side`, and gives that side a book for the drops that never loses.
        """
        start = self._read(position, keywords)
        found = self._native.strategy(start) if side is None else self._native.book(start, side)
        return Strategy(found, self._rules)

    def review(
        self,
        moves: MovesLike,
        position: PositionLike | None = None,
        **keywords: Unpack[ReadingKeywords],
    ) -> Review:
        """Grades each move of one game, which begins from `position`."""
        report = self._native.review(moves, position, **keywords)
        return Review(json.loads(report), self._rules)

    def review_log(
        self, text: str, position: PositionLike | None = None, **keywords: Unpack[ReadingKeywords]
    ) -> LogReview:
        """Grades games with blank lines between them. Unreadable games are listed in `refused`.

        The text may have up to 64 MB. Each game is graded again when it is read from `games`.
        """
        report = self._native.review_log(text, position, **keywords)
        try:
            return LogReview(report, self._rules, self)
        except MemoryError:
            message = "there is too little memory for the review of this log: review it in parts"
        raise new_error(OutOfMemoryError, message, "text")

    def _review_one(self, number: int, moves: str) -> Review:
        return Review(json.loads(self._native.review_one(number, moves)), self._rules)

    def stats(self, *, reachable: bool = False) -> Stats:
        """Counts the whole table, as `teeko stats` does.

        With `reachable`, a search also counts the positions that can arise in play from the start.
        """
        return Stats(self._native.stats(bool(reachable)), self._rules)

    def verify(self) -> Proof:
        """Proves every entry of the table that this object answers from, and of its file."""
        if self._path is not None:
            of_file = Proof(_native.verify(self._rules, {}, self._path, None, False), self._rules)
            is_same_file = self._table_key == _table_key(self._rules, self._path, self._preload)
            if not of_file.ok or (is_same_file and not _is_preloaded(self._rules, self._preload)):
                return of_file
        return Proof(self._native.verify(), self._rules)

    def sample(
        self,
        count: int = 10,
        *,
        phase: Literal["drop", "move"] | None = None,
        outcome: Outcome | None = None,
        plies: Span | None = None,
        stones: Span | None = None,
        distinct: bool = False,
        seed: int | None = None,
    ) -> Samples:
        """Random positions, drawn uniformly from those that match, with their values.

        `outcome` is for the side to move. `plies` and `stones` are each a number, a `range`, or a
        pair (least, most) in which None is no limit. Finished games are drawn only if `plies`
        includes 0.

        With `distinct`, no two samples are the same or symmetric. InputError is raised if no
        position matches, or if `distinct` leaves fewer than `count`. Its message says how many.
        """
        count = _arguments.whole_number("count", count, 0, sys.maxsize)
        filters = self._filters(phase, outcome, plies, stones)
        options = {"distinct": bool(distinct), "count": count, "seed": _arguments.seed(seed)}
        records = self._native.sample({**options, "filters": filters})
        boards = _arrays.unpack_samples(records, self._rules.board)
        if count > 0 and len(boards) == 0:
            given = [keyword for keyword, value in filters.items() if value is not None]
            message = (
                f"no position of {self._rules} matches {'= and '.join(given)}=: "
                "stats() shows which values occur"
            )
            raise new_error(InputError, message, given[-1])
        if len(boards) < count:
            message = f"count={count} is too many: only {len(boards)} distinct positions match"
            raise new_error(InputError, message, "count")
        return Samples(
            **vars(_arrays.values(self._native, boards)),
            boards=boards.cells,
            to_move=boards.turns.copy(),
            symmetry_ids=_arrays.symmetry_ids(self._native, boards),
            _database=self,
        )

    def positions(
        self,
        *,
        phase: Literal["drop", "move"] | None = None,
        outcome: Outcome | None = None,
        plies: Span | None = None,
        stones: Span | None = None,
        batch: int = 65_536,
    ) -> Iterator[Batch]:
        """Every position that matches, up to symmetry and in a fixed order, as `teeko export` lists.

        The filters are those of `sample`, but finished games are listed unless a filter leaves them
        out. The move phase has Black to move. Each batch but the last has `batch` positions.
        """
        batch = _arguments.whole_number("batch", batch, 1, sys.maxsize)
        listing = self._native.positions(self._filters(phase, outcome, plies, stones))
        return _arrays.batches(listing, batch, self._rules.board, self)

    def _filters(
        self, phase: str | None, outcome: str | None, plies: Span | None, stones: Span | None
    ) -> dict[str, object]:
        return {
            "phase": _arguments.one_of("phase", phase, "drop", "move"),
            "outcome": _arguments.one_of("outcome", outcome, "win", "draw", "loss"),
            "plies": _arguments.span("plies", plies, MOST_PLIES),
            "stones": _arguments.span("stones", stones, 2 * self.rules.stones_each),
        }

    def _sample_at(self, cells: list[int], to_move: int) -> Sample:
        return Sample(self._native.sample_report(cells, to_move), self._rules)

    def values(self, boards: ArrayLike, to_move: ArrayLike) -> Values:
        """The values of many boards.

        `boards` is an integer array of the shape (n, size, size), rows from the top: 1 for Black,
        -1 for Red and 0 for no stone. `to_move` is 1 or -1, either one number for all the
        boards or one for each. An illegal board raises InputError, whose `index` says which board.
        """
        return _arrays.values(self._native, _arrays.Boards(boards, to_move, self._rules.board))

    def move_values(self, boards: ArrayLike, to_move: ArrayLike) -> MoveValues:
        """The value of each board's moves, indexed by `Rules.action`. Arguments as for `values`."""
        return _arrays.move_values(self._native, _arrays.Boards(boards, to_move, self._rules.board))

    def symmetry_ids(self, boards: ArrayLike, to_move: ArrayLike) -> NDArray[np.int64]:
        """For each board, a number that symmetric boards share. Arguments as for `values`."""
        checked = _arrays.Boards(boards, to_move, self._rules.board)
        return _arrays.symmetry_ids(self._native, checked)

    def __repr__(self) -> str:
        return f"<teeko.Database of {self._rules} in {self._path or 'memory'}>"

    def __reduce__(self) -> tuple[Callable[..., Database], tuple[Any, ...]]:
        return _reopen, (self._rules, self._path, self._preload)


def _reopen(rules: Rules, path: Path | None, preload: bool | None) -> Database:
    native = _OPEN_TABLES.get(_table_key(rules, path, preload))
    if native is None and path is not None:
        native = _native.open(rules, {}, path, None, preload, False)
    return Database(native or _native.solve_into_memory(rules, {}, None), preload)


def _is_preloaded(rules: Rules, preload: bool | None) -> bool:
    return rules.board <= 5 if preload is None else preload


def _table_key(rules: Rules, path: Path | None, preload: bool | None) -> object:
    """Two databases with equal keys hold the same table in the same way."""
    if path is None:
        return rules
    try:
        file = path.stat()
    except OSError:
        return object()
    version = (file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns)
    return rules, path, version, _is_preloaded(rules, preload)
