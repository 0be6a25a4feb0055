"""Checks NumPy arrays, and carries them to the library and back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._array_results import MoveValues, Values
from ._errors import InputError, refusal

# Between stretches of this many boards Python handles Ctrl-C, and no whole copy is ever made.
STRETCH = 1 << 14
# Each of these brings twenty moves or so.
STRETCH_OF_MOVES = 1 << 12

# As the native module writes them.
VALUE = [("outcome", "i1"), ("points", "i1"), ("plies", "<i2")]
MOVE = [*VALUE, ("board", "<u8"), ("action", "<u2"), ("best", "?")]

# Stands in for any number that is not a sign, since narrowing it could make it one.
NO_SIGN = 2


class Boards:
    """Boards and their sides to move, of the right shapes and kind."""

    def __init__(self, boards: ArrayLike, to_move: ArrayLike, size: int) -> None:
        self.cells = _checked_boards(boards, size)
        self.turns = _checked_turns(to_move, len(self.cells))

    def __len__(self) -> int:
        return len(self.cells)

    def stretches(self, length: int) -> Iterator[tuple[slice, tuple[int, bytes, bytes]]]:
        """Each stretch's place, and what the native module takes."""
        for start in range(0, len(self), length):
            place = slice(start, start + length)
            cells = self.cells[place]
            if cells.dtype != np.int8 and (cells.min() < -1 or cells.max() > 1):
                cells = np.where((cells < -1) | (cells > 1), NO_SIGN, cells)
            signs = cells.astype(np.int8, copy=False)
            yield place, (start, signs.tobytes(), self.turns[place].tobytes())


def _require_integers(array: NDArray[Any], keyword: str) -> None:
    if array.dtype.kind not in "iu" and array.size > 0:
        raise TypeError(
            f"{keyword} must hold integers, 1 for Black and -1 for Red, not {array.dtype}"
        )


def _shape(item: Any) -> tuple[int, ...] | None:
    """None if it is ragged."""
    try:
        return tuple(np.shape(item))
    except ValueError:
        return None


def _checked_boards(boards: Any, size: int) -> NDArray[Any]:
    wanted = f"give an array of shape (n, {size}, {size})"
    try:
        array = np.asarray(boards)
    except ValueError:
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
        raise refusal(InputError, f"boards[{index}] {fault}: {wanted}", "boards", index=index)
    if array.ndim == 0 or len(array) == 0:
        raise refusal(InputError, f"boards has the shape {array.shape}: {wanted}", "boards")
    if array.shape == (size, size):
        wanted += ", so one board as [board]"
    message = f"boards has the shape {array.shape}, so boards[0] has {array.shape[1:]}: {wanted}"
    raise refusal(InputError, message, "boards", index=0)


def _checked_turns(to_move: ArrayLike, count: int) -> NDArray[np.int8]:
    if (shape := _shape(to_move)) not in [(), (count,)]:
        message = f"to_move has the shape {shape}: give one number, or {count}, one for each board"
        raise refusal(InputError, message, "to_move")
    turns = np.asarray(to_move)
    _require_integers(turns, "to_move")
    wrong = np.flatnonzero((turns != 1) & (turns != -1))
    if len(wrong) > 0:
        index = int(wrong[0]) if turns.ndim else None
        place = "" if index is None else f"[{index}]"
        message = f"to_move{place} is {turns.flat[wrong[0]]}: give 1 for Black or -1 for Red"
        raise refusal(InputError, message, "to_move", index=index)
    return np.broadcast_to(turns.astype(np.int8), count)


def values(database: _native.Database, boards: Boards) -> Values:
    """The value of each board."""
    count = len(boards)
    found = Values(np.empty(count, np.int8), np.empty(count, np.int16), np.empty(count, np.int8))
    for place, stretch in boards.stretches(STRETCH):
        records = np.frombuffer(database.values(stretch), VALUE)
        for name, array in vars(found).items():
            array[place] = records[name]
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
    for place, stretch in boards.stretches(STRETCH_OF_MOVES):
        records = np.frombuffer(database.move_values(stretch), MOVE)
        moves = (records["board"].astype(np.intp), records["action"].astype(np.intp))
        found.plies[place] = -1
        for name, array in vars(found).items():
            array[moves] = True if name == "legal" else records[name]
    return found


def symmetry_ids(database: _native.Database, boards: Boards) -> NDArray[np.int64]:
    """The id of each board."""
    ids = np.empty(len(boards), np.int64)
    for place, stretch in boards.stretches(STRETCH):
        ids[place] = np.frombuffer(database.symmetry_ids(stretch), "<i8")
    return ids


def unpack_samples(records: bytes, size: int) -> Boards:
    """Each record is the side to move and then the cells."""
    rows = np.frombuffer(records, np.int8).reshape(-1, 1 + size * size)
    return Boards(rows[:, 1:].copy().reshape(-1, size, size), rows[:, 0], size)
