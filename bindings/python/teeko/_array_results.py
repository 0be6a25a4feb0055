"""The answers that are NumPy arrays. Importing this module does not import NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, overload

from ._results import Sample

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Values:
    """The values of many boards, each for its side to move. Every array has the shape (n,)."""

    outcome: NDArray[np.int8]
    """1 for a win, 0 for a draw and -1 for a loss."""
    plies: NDArray[np.int16]
    """How many plies remain, counting both sides' turns. -1 in a draw."""
    points: NDArray[np.int8]
    """The winner's points under scoring, or else 0."""

    def __len__(self) -> int:
        return len(self.outcome)


@dataclass(frozen=True, eq=False)
class MoveValues(Values):
    """The value of each move of many boards, for the side to move and counting the move itself.

    Every array has the shape (n, rules.action_count). An illegal action reads as a draw.
    """

    legal: NDArray[np.bool_]
    """True for each legal action. A finished game has none."""
    best: NDArray[np.bool_]
    """True for each action that is best for the side that chooses the move."""


class SampleSource(Protocol):
    """What `Samples` needs from the `Database` that drew them."""

    def _sample_at(self, cells: list[int], to_move: int) -> Sample: ...


@dataclass(frozen=True, eq=False)
class Samples(Values, Sequence[Sample]):
    """Random positions with their values: as arrays, and as a sequence of `Sample`."""

    boards: NDArray[np.int8]
    """Shape (n, size, size), rows from the top: 1 for Black, -1 for Red and 0 for no stone."""
    to_move: NDArray[np.int8]
    """1 for Black and -1 for Red."""
    symmetry_ids: NDArray[np.int64]
    """The `Position.symmetry_id` of each board."""
    _database: SampleSource = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> Samples: ...
    def __getitem__(self, index: int | slice | NDArray[Any]) -> Sample | Samples:
        """A `Sample` for an integer, or `Samples` for a slice, a mask or an array of indices."""
        boards = self.boards[index]
        if boards.ndim == self.boards.ndim:
            *arrays, database = vars(self).values()
            return Samples(*(array[index] for array in arrays), database)  # type: ignore[call-arg]
        return self._database._sample_at(boards.ravel().tolist(), int(self.to_move[index]))
