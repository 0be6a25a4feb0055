"""A small Teeko player for `teeko grade "python3 examples/player.py"`."""

import sys

Board = list[str]  # rows from the top, of "b", "r" and "."
Cell = tuple[int, int]  # row and column


def name(cell: Cell) -> str:
    return "abcde"[cell[1]] + str(5 - cell[0])


def squared_distance(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def choose(board: Board, colour: str) -> str:
    """Put your program here. This one keeps its stones together near the centre."""
    cells = [(row, column) for row in range(5) for column in range(5)]
    empty = [cell for cell in cells if board[cell[0]][cell[1]] == "."]
    mine = [cell for cell in cells if board[cell[0]][cell[1]] == colour]

    def spread(stones: list[Cell]) -> int:
        return sum(squared_distance(a, b) for a in stones for b in [*stones, (2, 2)])

    def spread_after(step: tuple[Cell, Cell]) -> int:
        start, end = step
        return spread([end if stone == start else stone for stone in mine])

    if len(mine) < 4:
        return name(min(empty, key=lambda cell: spread([*mine, cell])))
    steps = [(start, end) for start in mine for end in empty if squared_distance(start, end) <= 2]
    start, end = min(steps, key=spread_after)
    return f"{name(start)}-{name(end)}"


if __name__ == "__main__":
    for line in sys.stdin:
        rows, to_move = line.split()
        print(choose(rows.split("/"), to_move), flush=True)
