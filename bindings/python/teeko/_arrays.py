"""Boards and answers as NumPy arrays, on their way to and from the native module."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError, new_error
from ._results import Sample

# Boards go to the native module in chunks of this many, so that Python can handle Ctrl-C between
# chunks and the whole array is never copied.
CHUNK = 1 << 14
# `move_values` takes fewer, because each board has some twenty moves.
CHUNK_FOR_MOVES = 1 << 12
CHUNK_FOR_LISTING = 1 << 16

# The layouts of the records that `arrays.rs` and `samples.rs` write.
VALUE = [("outcome", "i1"), ("points", "i1"), ("plies", "<i2")]
MOVE = [*VALUE, ("board", "<u8"), ("action", "<u2"), ("best", "?")]
LISTED = [("symmetry_ids", "<i8"), *VALUE, ("to_move", "i1"), ("weights", "u1")]

# Replaces any cell that is not 1, -1 or 0. Otherwise the cast to int8 would turn 257 into 1.
INVALID_CELL = 2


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


SomeSamples = TypeVar("SomeSamples", bound="Samples")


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
    """For each board, a number that symmetric boards share."""
    _database: SampleSource = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self: SomeSamples, index: slice | NDArray[Any]) -> SomeSamples: ...
    def __getitem__(self, index: int | slice | NDArray[Any]) -> Sample | Samples:
        """A `Sample` for an integer, or `Samples` for a slice, a mask or an array of indices."""
        boards = self.boards[index]
        if boards.ndim == self.boards.ndim:
            arrays = {name: array for name, array in vars(self).items() if name != "_database"}
            return replace(self, **{name: array[index] for name, array in arrays.items()})
        return self._database._sample_at(boards.ravel().tolist(), int(self.to_move[index]))


@dataclass(frozen=True, eq=False)
class Batch(Samples):
    """Consecutive positions of the table. Each stands for its rotations and reflections."""

    weights: NDArray[np.int64]
    """For each board, the number of placements that it stands for: 1, 2, 4 or 8."""


class Boards:
    """Boards and their sides to move, checked to be integers in arrays of the right shapes."""

    def __init__(self, boards: ArrayLike, to_move: ArrayLike, size: int) -> None:
        self.cells = _checked_boards(boards, size)
        self.turns = _checked_turns(to_move, len(self.cells))

    def __len__(self) -> int:
        return len(self.cells)

    def chunks(self, length: int) -> Iterator[tuple[slice, dict[str, object]]]:
        """Each chunk's slice of the boards, and the chunk as the native module takes it."""
        for start in range(0, len(self), length):
            part = slice(start, start + length)
            cells = self.cells[part]
            if cells.dtype != np.int8 and (cells.min() < -1 or cells.max() > 1):
                cells = np.where((cells < -1) | (cells > 1), INVALID_CELL, cells)
            cell_bytes = cells.astype(np.int8, copy=False).tobytes()
            yield part, {"start": start, "cells": cell_bytes, "to_move": self.turns[part].tobytes()}


def _require_integers(array: NDArray[Any], keyword: str) -> None:
    if array.dtype.kind not in "iu" and array.size > 0:
        raise TypeError(
            f"{keyword} must hold integers, 1 for Black and -1 for Red, not {array.dtype}"
        )


def _shape(item: Any) -> tuple[int, ...] | None:
    """The shape of nested lists, or None if their lengths differ."""
    try:
        return tuple(np.shape(item))
    except ValueError:
        return None


def _checked_boards(boards: Any, size: int) -> NDArray[Any]:
    advice = f"give an array of shape (n, {size}, {size})"
    try:
        array = np.asarray(boards)
    except ValueError:
        # The boards differ in shape. An array with no dimensions leads to the error for that below.
        array = np.asarray(None)
    if array.shape == (0,):
        array = array.reshape(0, size, size)
    if array.shape[1:] == (size, size):
        _require_integers(array, "boards")
        return array
    if array.ndim == 0 and isinstance(boards, Sequence) and not isinstance(boards, (str, bytes)):
        index = next(at for at, board in enumerate(boards) if _shape(board) != (size, size))
        shape = _shape(boards[index])
        fault = "has rows of different lengths" if shape is None else f"has the shape {shape}"
        raise new_error(InputError, f"boards[{index}] {fault}: {advice}", "boards", index=index)
    if array.ndim == 0 or len(array) == 0:
        raise new_error(InputError, f"boards has the shape {array.shape}: {advice}", "boards")
    if array.shape == (size, size):
        advice += ", and for a single board give [board]"
    message = f"boards has the shape {array.shape}, so boards[0] has {array.shape[1:]}: {advice}"
    raise new_error(InputError, message, "boards", index=0)


def _checked_turns(to_move: ArrayLike, count: int) -> NDArray[np.int8]:
    if (shape := _shape(to_move)) not in [(), (count,)]:
        message = f"to_move has the shape {shape}: give one number, or {count}, one for each board"
        raise new_error(InputError, message, "to_move")
    turns = np.asarray(to_move)
    _require_integers(turns, "to_move")
    wrong = np.flatnonzero((turns != 1) & (turns != -1))
    if len(wrong) > 0:
        index = int(wrong[0]) if turns.ndim else None
        subscript = "" if index is None else f"[{index}]"
        message = f"to_move{subscript} is {turns.flat[wrong[0]]}: give 1 for Black or -1 for Red"
        raise new_error(InputError, message, "to_move", index=index)
    return np.broadcast_to(turns.astype(np.int8), count)


def values(database: _native.Database, boards: Boards) -> Values:
    """The value of each board."""
    count = len(boards)
    found = Values(np.empty(count, np.int8), np.empty(count, np.int16), np.empty(count, np.int8))
    for part, chunk in boards.chunks(CHUNK):
        records = np.frombuffer(database.values(chunk), VALUE)
        for name, array in vars(found).items():
            array[part] = records[name]
    return found


def move_values(database: _native.Database, boards: Boards) -> MoveValues:
    """The value of each action of each board."""
    shape = (len(boards), database.rules.action_count)
    found = MoveValues(
        outcome=np.zeros(shape, np.int8),
        plies=np.empty(shape, np.int16),
        points=np.zeros(shape, np.int8),
        legal=np.zeros(shape, np.bool_),
        best=np.zeros(shape, np.bool_),
    )
    for part, chunk in boards.chunks(CHUNK_FOR_MOVES):
        records = np.frombuffer(database.move_values(chunk), MOVE)
        moves = (records["board"].astype(np.intp), records["action"].astype(np.intp))
        found.plies[part] = -1
        for name, array in vars(found).items():
            array[moves] = True if name == "legal" else records[name]
    return found


def symmetry_ids(database: _native.Database, boards: Boards) -> NDArray[np.int64]:
    """The symmetry id of each board."""
    ids = np.empty(len(boards), np.int64)
    for part, chunk in boards.chunks(CHUNK):
        ids[part] = np.frombuffer(database.symmetry_ids(chunk), "<i8")
    return ids


def unpack_samples(records: bytes, size: int) -> Boards:
    """Unpacks the native module's samples. Each record is the side to move and then the cells."""
    rows = np.frombuffer(records, np.int8).reshape(-1, 1 + size * size)
    return Boards(rows[:, 1:].copy().reshape(-1, size, size), rows[:, 0], size)


def batches(
    listing: _native.Listing, count: int, size: int, database: SampleSource
) -> Iterator[Batch]:
    """Batches of `count` positions, of which the last may be shorter."""
    while True:
        # Large batches are taken in parts, so that Python reports a lack of memory.
        cells, records = bytearray(), bytearray()
        for start in range(0, count, CHUNK_FOR_LISTING):
            more_cells, more_records = listing.take(min(count - start, CHUNK_FOR_LISTING))
            if not more_cells:
                break
            cells += more_cells
            records += more_records
        if not cells:
            return
        fields = np.frombuffer(records, LISTED)
        arrays = {name: fields[name].copy() for name, _ in LISTED}
        arrays["weights"] = arrays["weights"].astype(np.int64)
        boards = np.frombuffer(cells, np.int8).reshape(-1, size, size)
        yield Batch(**arrays, boards=boards, _database=database)
