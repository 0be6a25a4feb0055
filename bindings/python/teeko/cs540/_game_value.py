"""The boards on which a submission's `game_value` is tested."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator

from .. import InputError, Position, Rules
from . import _boards
from ._boards import SIZE, Board, Cell

# The shapes of the course's other years, which a submission may have been copied from.
OTHER_GOALS = "line,square2,square3,diamond"

IS_GOAL = "the four pieces form a goal"
CENTRE_FILLED = "this goal wins only if its centre is empty"

TRIES = 20

Case = tuple[Board, str | None, str]
"""A board, the piece that has won on it, and a remark on what the board tests."""


def cases(rules: Rules) -> list[Case]:
    """Each goal in each place, and the boards that are most easily mistaken for one."""
    generator = random.Random(1)
    found: list[Case] = [(_boards.empty_board(), None, "the board is empty")]
    layouts = list(_layouts(rules, generator))
    goals = [set(own) for own, _, remark in layouts if remark == IS_GOAL]
    for piece, (own, enemy, remark) in zip(itertools.cycle("br"), layouts):
        for _ in range(TRIES):
            case = _complete(rules, own, enemy, piece, generator)
            # If both sides had a goal, the value would depend on who moved last.
            if case and set(_boards.cells_of(case[0], _boards.other(piece))) not in goals:
                board, winner = case
                # The random stones may have completed the goal, or filled its centre.
                if set(_boards.cells_of(board, piece)) in goals:
                    remark = IS_GOAL if winner else CENTRE_FILLED
                found.append((board, winner, remark))
                break
    return found


def _layouts(
    rules: Rules, generator: random.Random
) -> Iterator[tuple[list[Cell], list[Cell], str]]:
    """One side's cells, any cell that the other side must hold, and why that may be no win."""
    goals = _drawings(rules)
    for drawing in sorted(goals | _drawings(Rules(goals=OTHER_GOALS))):
        rows = drawing.split("/")
        marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        for top, left in itertools.product(range(SIZE), repeat=2):
            placed = {((top + r) % SIZE, (left + c) % SIZE): mark for (r, c), mark in marks.items()}
            own = [cell for cell, mark in placed.items() if mark == "x"]
            fits = top + len(rows) <= SIZE and left + len(rows[0]) <= SIZE
            if drawing not in goals:
                if fits:
                    yield own, [], "this shape is not a goal under these rules"
            elif not fits:
                yield own, [], "a goal does not wrap round the edge of the board"
            else:
                yield own, [], IS_GOAL
                for cell in (cell for cell, mark in placed.items() if mark == "o"):
                    yield own, [cell], CENTRE_FILLED
                for cell in own:
                    rest = [kept for kept in own if kept != cell]
                    yield rest, generator.choice([[], [cell]]), "three pieces of a goal do not win"


def _drawings(rules: Rules) -> set[str]:
    return {drawing for shape in rules.to_dict()["shapes"] for drawing in shape["drawings"]}


def _complete(
    rules: Rules, own: list[Cell], enemy: list[Cell], piece: str, generator: random.Random
) -> tuple[Board, str | None] | None:
    """Adds random stones, for a board on which `piece` has just moved. None if it is illegal."""
    board = _boards.empty_board()
    # Black may also have won with its fourth drop, before Red's.
    enemies = generator.choice([3, 4]) if piece == "b" else 4
    free = [cell for cell in _boards.cells_of(board, " ") if cell not in own + enemy]
    generator.shuffle(free)
    for held, cells, count in ((piece, own, 4), (_boards.other(piece), enemy, enemies)):
        for row, column in cells + [free.pop() for _ in range(count - len(cells))]:
            board[row][column] = held
    try:
        position = Position(board, rules, turn="red" if piece == "b" else "black")
    except InputError:
        return None
    return board, position.winner and position.winner[0]
