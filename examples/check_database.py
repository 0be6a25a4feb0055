"""Proves a dense database of one of Steele's Teeko variants, with none of teeko's code.

    python3 check_database.py 5x5_standard.teeko

It is written from docs/rules.md and docs/file-format.md, and needs only NumPy. It expands the
file to every placement, with no symmetry left, and checks that each finished game has the value
that the rules give it, and each other position that of its chooser's best move. By induction on
the distance to the end, only the true solution passes.
"""

import itertools
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIZE = 5
HEADER = 4096
BLOCK = 65536
STANDARD_GOALS = 3
ADVANCED_GOALS = 31
CELLS = list(itertools.product(range(SIZE), repeat=2))
# Who chooses each of the eight drops, for each value of the header's field `drops`.
CHOOSERS = "BRBRBRBR RBRBRBRB RBBRBRBR RBRBBRBR RBRBRBBR BRRBRBRB BRBRRBRB BRBRBRRB"

# A value for the side to move is a score: WIN - p for a win in p plies, its negative for a loss,
# and 0 for a draw. So a greater score is a better value.
WIN = 1000
NO_POSITION = 30000

Stones = frozenset[tuple[int, ...]]
Scores = NDArray[np.int16]


def bitmask(stones: Stones) -> int:
    return sum(1 << (SIZE * column + row) for column, row in stones)


def images(stones: Stones) -> list[Stones]:
    """The four rotations of a set, each with its reflection."""
    found = []
    for _ in range(4):
        found += [stones, frozenset((row, column) for column, row in stones)]
        stones = frozenset((row, SIZE - 1 - column) for column, row in stones)
    return found


class Sets:
    """Every set of `count` cells, numbered in the order of their bitmasks."""

    def __init__(self, count: int) -> None:
        self.all = sorted(map(frozenset, itertools.combinations(CELLS, count)), key=bitmask)
        self.number = {stones: number for number, stones in enumerate(self.all)}
        self.bitmasks = np.array([bitmask(stones) for stones in self.all])
        self.images = np.array([[self.number[image] for image in images(s)] for s in self.all])


SETS = [Sets(count) for count in range(5)]


def require(condition: object, reason: str) -> None:
    if not condition:
        sys.exit(f"NOT PROVED: {reason}")


def read(file: bytes) -> tuple[set[Stones], str, bool, Scores]:
    """Returns the goals, who chooses each drop, whether the centre is barred, and the scores."""
    require(file[:8] == b"TEEKODB\n" and len(file) > HEADER, "this is not a teeko database")
    require(
        zlib.crc32(file[: HEADER - 4]).to_bytes(4, "little") == file[HEADER - 4 : HEADER],
        "the header fails its checksum",
    )
    version, encoding, game, size, goals, drops, barred, movement, scoring = struct.unpack_from(
        "<II7B", file, 8
    )
    is_dense_teeko = (version, encoding, game, size, movement, scoring) == (1, 0, 0, SIZE, 0, 0)
    is_steeles = goals in (STANDARD_GOALS, ADVANCED_GOALS) and drops < 8
    require(is_dense_teeko and is_steeles, "this reads only dense files of Steele's variants")
    length, slots, directory, _, legend_length = struct.unpack_from("<QQQII", file, 32)
    require(length == len(file) and directory == HEADER + slots, "the file has the wrong length")
    for block, (_, checksum) in enumerate(struct.iter_unpack("<QI", file[directory:])):
        start = HEADER + block * BLOCK
        require(
            zlib.crc32(file[start : min(start + BLOCK, directory)]) == checksum,
            f"block {block} fails its checksum",
        )
    legend = np.full(256, NO_POSITION, np.int16)
    for entry in range(min(legend_length, 255)):
        outcome, _, plies = struct.unpack_from("<cBH", file, 64 + 4 * entry)
        require(outcome in b"WDL" and plies < WIN - 1, "the legend has an impossible value")
        legend[entry + 1] = {b"W": WIN - plies, b"D": 0, b"L": plies - WIN}[outcome]
    codes = np.frombuffer(file, np.uint8, slots, HEADER)
    widest_square = 4 if goals == ADVANCED_GOALS else 1
    return winning_sets(widest_square), CHOOSERS.split()[drops], bool(barred), legend[codes]


def winning_sets(widest: int) -> set[Stones]:
    """Lines of four, and the corners of upright squares that are up to `widest` cells apart."""
    shapes = [[(i * x, i * y) for i in range(4)] for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)]]
    shapes += [[(0, 0), (0, d), (d, 0), (d, d)] for d in range(1, widest + 1)]
    placed = {frozenset((c + x, r + y) for x, y in shape) for shape in shapes for c, r in CELLS}
    return {stones for stones in placed if stones <= set(CELLS)}


def expand(slots: Scores, movers: Sets, others: Sets) -> tuple[Scores, Scores]:
    """Returns one tier's scores, indexed by [mover's set, other set], and the remaining slots."""
    table = np.full((len(movers.all), len(others.all)), NO_POSITION, np.int16)
    for number, symmetric in enumerate(movers.images):
        # The file has a row only for the first of a set's rotations and reflections.
        if number == symmetric.min():
            disjoint = np.flatnonzero(others.bitmasks & movers.bitmasks[number] == 0)
            row, slots = slots[: len(disjoint)], slots[len(disjoint) :]
            require(len(row) == len(disjoint), "the file has too few slots")
            places = symmetric[None, :], others.images[disjoint]
            table[places] = row[:, None]
            require((table[places] == row[:, None]).all(), "symmetric positions differ")
    return table, slots


def moves(stones: Stones, barred: bool) -> list[Stones]:
    """A side's stones after each of its moves, ignoring the other side's stones."""
    empty = [cell for cell in CELLS if cell not in stones]
    if len(stones) < 4:
        return [stones | {cell} for cell in empty if not (barred and cell == (2, 2))]
    steps = itertools.product(stones, empty)
    return [stones - {a} | {b} for a, b in steps if abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1]


def check(
    count: int, table: Scores, children: Scores, goals: set[Stones], chooser: str, barred: bool
) -> int:
    """Checks every placement of `count` stones, and returns how many there are."""
    movers = SETS[count // 2]
    others = SETS[(count + 1) // 2]
    moved = SETS[min(count // 2 + 1, 4)]
    # A move is worth the negative of its child's score, one ply further from the end. Where the
    # opponent chooses, `side` negates the worths, so that the chosen move is always the maximum.
    # A move onto one of the other side's stones gets the lowest worth, so it is never chosen.
    side = 1 if chooser == "BR"[count % 2] else -1
    worth = np.ascontiguousarray((side * (np.sign(children) - children)).T)
    worth[children.T == NO_POSITION] = -NO_POSITION
    others_won = np.array([stones in goals for stones in others.all])
    checked = 0
    for stones, row in zip(movers.all, table):
        best = worth[[moved.number[after] for after in moves(stones, barred)]].max(axis=0)
        expected = np.where(others_won | (best == -NO_POSITION), -WIN, side * best)
        disjoint = others.bitmasks & bitmask(stones) == 0
        wrong = np.flatnonzero(disjoint & (row != (NO_POSITION if stones in goals else expected)))
        if len(wrong) > 0:
            position = f"{names(stones)} to move against {names(others.all[wrong[0]])}"
            sys.exit(f"NOT PROVED: {position} has a wrong value")
        checked += int(disjoint.sum())
    return checked


def names(stones: Stones) -> str:
    return " ".join(sorted("abcde"[column] + str(row + 1) for column, row in stones)) or "no stone"


def main(path: str) -> None:
    goals, choosers, barred, slots = read(Path(path).read_bytes())
    print(f"{len(goals)} goals, drops chosen by {choosers}{', centre barred' if barred else ''}")
    table, slots = expand(slots, SETS[4], SETS[4])
    checked = check(8, table, table, goals, "B", False)
    for count in reversed(range(8)):
        children = table
        table, slots = expand(slots, SETS[count // 2], SETS[(count + 1) // 2])
        checked += check(count, table, children, goals, choosers[count], barred and count == 0)
    start = int(table[0, 0])
    winner = f"{'Black' if start > 0 else 'Red'} wins in {WIN - abs(start)} plies"
    print(
        f"All {checked:,} placements are proved. From the start: {winner if start else 'a draw'}."
    )


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit("Give one database file, such as `teeko solve --output standard.teeko` writes.")
    main(sys.argv[1])
