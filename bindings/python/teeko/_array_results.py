"""The answers that are NumPy arrays. NumPy itself is not imported until one is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from ._native import Position
from ._results import Sample

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._database import Database


@dataclass(frozen=True, eq=False)
class Values:
    """The values of many boards, each for its side to move. Every array has the shape (n,)."""

    outcome: NDArray[np.int8]
    """1 for a win, 0 for a draw and -1 for a loss."""
    plies: NDArray[np.int16]
    """The turns of both sides to the end, or -1 in a draw."""
    points: NDArray[np.int8]
    """What the winner takes under scoring, or else 0."""

    def __len__(self) -> int:
        return len(self.outcome)


@dataclass(frozen=True, eq=False)
class MoveValues(Values):
    """The value of each move of many boards, for the side to move and counting the move itself.

    Every array has the shape (n, rules.action_count). An illegal action reads as a draw.
    """

    legal: NDArray[np.bool_]
    """The legal actions. A finished game has none."""
    best: NDArray[np.bool_]
    """Those that are best for the side that chooses."""


@dataclass(frozen=True, eq=False)
class Samples(Values, Sequence[Sample]):
    """Random positions with their values: as arrays, and as a sequence of `Sample`."""

    boards: NDArray[np.int8]
    """Of the shape (n, size, size), rows from the top: 1 for Black, -1 for Red and 0."""
    to_move: NDArray[np.int8]
    """1 for Black and -1 for Red."""
    symmetry_ids: NDArray[np.int64]
    """As `Position.symmetry_id`."""
    _database: Database = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> Samples: ...
    def __getitem__(self, index: int | slice | NDArray[Any]) -> Sample | Samples:
        """One sample or, for a slice, a mask or an array of indices, those samples."""
        boards, rules = self.boards[index], self._database.rules
        if boards.ndim == self.boards.ndim:
            *arrays, database = vars(self).values()
            return Samples(*(array[index] for array in arrays), database)  # type: ignore[call-arg]
        position = Position(boards, rules, turn=self.to_move[index])
        return Sample(self._database._native.sampled(position), rules)
