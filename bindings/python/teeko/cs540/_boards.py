"""Boards and moves in the course's form: rows of "b", "r" and " ", and lists of (row, column)."""

from __future__ import annotations

import itertools

from .._native import Position

SIZE = 5
STONES = 8
PIECES = {1: "b", -1: "r", 0: " "}

Board = list[list[str]]
Cell = tuple[int, int]
Cells = list[Cell]
"""A move: the cell that it goes to and then, unless it is a drop, the cell that it leaves."""
Played = tuple[Cells, str]
"""A move, and the piece that made it."""


def board_of(position: Position) -> Board:
    return [[PIECES[sign] for sign in row] for row in position.rows]


def piece_to_move(position: Position) -> str:
    return position.to_move[0]


def other(piece: str) -> str:
    return "r" if piece == "b" else "b"


def empty_board() -> Board:
    return [[" "] * SIZE for _ in range(SIZE)]


def cells_of(board: Board, piece: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board) for c, held in enumerate(row) if held == piece]


def count_stones(board: Board) -> int:
    return sum(SIZE - row.count(" ") for row in board)


def drops_to(board: Board) -> list[Played]:
    """Drops that lead to the board, alternating between Black and Red."""
    black, red = ([([cell], piece) for cell in cells_of(board, piece)] for piece in "br")
    return list(filter(None, itertools.chain(*itertools.zip_longest(black, red))))


def after(board: Board, move: Cells, piece: str) -> Board:
    board = [row[:] for row in board]
    for (row, column), held in zip(move, (piece, " ")):
        board[row][column] = held
    return board


def move_between(before: Board, board: Board, piece: str) -> Cells | None:
    """The legal move by which `piece` turns one board into the other, if there is one."""
    old, new = set(cells_of(before, piece)), set(cells_of(board, piece))
    move = [*(new - old), *(old - new)]
    is_legal = why_illegal(before, move, piece) is None
    return move if is_legal and after(before, move, piece) == board else None


def why_illegal(board: Board, move: Cells | None, piece: str) -> str | None:
    """What is wrong with a move, in words for the student. None if it is legal."""
    if move is None or len(move) not in (1, 2):
        return (
            "a move is a list of tuples: [(row, col)] to drop, "
            "or [(row, col), (source_row, source_col)]"
        )
    for cell in move:
        if not all(0 <= index < SIZE for index in cell):
            return f"{cell} is off the board. Check that each row and column is from 0 to 4"
    is_drop_phase = count_stones(board) < STONES
    if len(move) == 1 and not is_drop_phase:
        return "all eight pieces are down, so it must move one: return the source cell too"
    if len(move) == 2 and is_drop_phase:
        return "fewer than eight pieces are down, so it must drop one: return only one cell"
    (row, column), (source_row, source_column) = move[0], move[-1]
    if len(move) == 2 and board[source_row][source_column] != piece:
        return f"it has no piece on {move[1]}. The destination comes first, and the source second"
    if board[row][column] != " ":
        return f"{move[0]} is not empty"
    distance = max(abs(row - source_row), abs(column - source_column))
    if distance == SIZE - 1:
        return f"{move[0]} is not next to {move[1]}. An index of -1 wraps round to the far edge"
    return f"{move[0]} is not next to {move[1]}" if distance > 1 else None
