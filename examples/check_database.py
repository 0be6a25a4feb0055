"""Proves a dense database of one of Steele's Teeko variants or of Neutreeko, with none of teeko's code.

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
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SIZE = 5
HEADER = 4096
BLOCK = 65536
STANDARD_GOALS = 3
ADVANCED_GOALS = 31
CELLS = list(itertools.product(range(SIZE), repeat=2))
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
# Who chooses each of the eight drops, for each value of the header's field `drops`.
CHOOSERS = "BRBRBRBR RBRBRBRB RBBRBRBR RBRBBRBR RBRBRBBR BRRBRBRB BRBRRBRB BRBRBRRB"

# A value for the side to move is a score: WIN - p for a win in p plies, its negative for a loss,
# and 0 for a draw. So a greater score is a better value.
WIN = 1000
NO_POSITION = 30000

Stones = frozenset[tuple[int, ...]]
Scores = NDArray[np.int16]


class Rules(NamedTuple):
    """A game. Unless its stones slide, they move one step."""

    stones_each: int
    goals: set[Stones]
    choosers: str = ""
    centre_barred: bool = False
    slides: bool = False
    black_start: Stones = frozenset()
    red_start: Stones = frozenset()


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


def read(file: bytes) -> tuple[Rules, Scores]:
    """Returns the rules in a file's header, and the score of each slot."""
    require(file[:8] == b"TEEKODB\n" and len(file) > HEADER, "this is not a teeko database")
    require(
        zlib.crc32(file[: HEADER - 4]).to_bytes(4, "little") == file[HEADER - 4 : HEADER],
        "the header fails its checksum",
    )
    rules = read_rules(struct.unpack_from("<II7B", file, 8))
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
    return rules, legend[codes]


def read_rules(fields: tuple[int, ...]) -> Rules:
    """The rules that the header's fields from the version to the scoring describe."""
    if fields == (3, 0, 2, SIZE, 0, 0, 0, 0, 0):  # A dense file of Neutreeko.
        black = frozenset({(1, 0), (3, 0), (2, 3)})
        red = frozenset({(1, 4), (3, 4), (2, 1)})
        return Rules(3, winning_sets(3, 0), slides=True, black_start=black, red_start=red)
    version, encoding, game, size, goals, drops, barred, movement, scoring = fields
    is_dense_teeko = (version, encoding, game, size, movement, scoring) == (1, 0, 0, SIZE, 0, 0)
    is_steeles = goals in (STANDARD_GOALS, ADVANCED_GOALS) and drops < 8
    require(
        is_dense_teeko and is_steeles,
        "this reads only dense files of Steele's variants and of Neutreeko",
    )
    widest_square = 4 if goals == ADVANCED_GOALS else 1
    return Rules(4, winning_sets(4, widest_square), CHOOSERS.split()[drops], bool(barred))


def winning_sets(length: int, widest: int) -> set[Stones]:
    """Lines of `length`, and the corners of upright squares that are up to `widest` cells apart."""
    shapes = [[(i * x, i * y) for i in range(length)] for x, y in DIRECTIONS]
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
    """A side's stones after each of its drops or steps, ignoring the other side's stones."""
    empty = [cell for cell in CELLS if cell not in stones]
    if len(stones) < 4:
        return [stones | {cell} for cell in empty if not (barred and cell == (2, 2))]
    steps = itertools.product(stones, empty)
    return [stones - {a} | {b} for a, b in steps if abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1]


def best_slide(stones: Stones, worth: Scores) -> Scores:
    """The worth of a side's best slide, against each set of the other side's stones."""
    sets = SETS[len(stones)]
    best = np.full(len(sets.all), -NO_POSITION, np.int16)
    for (column, row), (x, y) in itertools.product(stones, DIRECTIONS):
        ray = [(column + i * x, row + i * y) for i in range(1, SIZE)]
        path = list(itertools.takewhile(lambda cell: cell in CELLS and cell not in stones, ray))
        for length, landing in enumerate(path, 1):
            # The stone lands here if its way is clear, and the path ends or an enemy stone is next.
            lands = sets.bitmasks & bitmask(frozenset(path[:length])) == 0
            if length < len(path):
                lands &= sets.bitmasks & bitmask(frozenset({path[length]})) != 0
            after = sets.number[stones - {(column, row)} | {landing}]
            np.maximum(best, worth[after], out=best, where=lands)
    return best


def check(rules: Rules, count: int, table: Scores, children: Scores) -> int:
    """Checks every placement of `count` stones, and returns how many there are."""
    movers = SETS[count // 2]
    others = SETS[(count + 1) // 2]
    moved = SETS[min(count // 2 + 1, rules.stones_each)]
    barred = rules.centre_barred and count == 0
    # A move is worth the negative of its child's score, one ply further from the end. Where the
    # opponent chooses, `side` negates the worths, so that the chosen move is always the maximum.
    # A move onto one of the other side's stones gets the lowest worth, so it is never chosen.
    is_drop = count < len(rules.choosers)
    side = -1 if is_drop and rules.choosers[count] != "BR"[count % 2] else 1
    worth = np.ascontiguousarray((side * (np.sign(children) - children)).T)
    worth[children.T == NO_POSITION] = -NO_POSITION
    others_won = np.array([stones in rules.goals for stones in others.all])
    checked = 0
    for stones, row in zip(movers.all, table):
        if rules.slides:
            best = best_slide(stones, worth)
        else:
            best = worth[[moved.number[after] for after in moves(stones, barred)]].max(axis=0)
        expected = np.where(others_won | (best == -NO_POSITION), -WIN, side * best)
        disjoint = others.bitmasks & bitmask(stones) == 0
        differs = row != (NO_POSITION if stones in rules.goals else expected)
        wrong = np.flatnonzero(disjoint & differs)
        if len(wrong) > 0:
            position = f"{names(stones)} to move against {names(others.all[wrong[0]])}"
            sys.exit(f"NOT PROVED: {position} has a wrong value")
        checked += int(disjoint.sum())
    return checked


def names(stones: Stones) -> str:
    return " ".join(sorted("abcde"[column] + str(row + 1) for column, row in stones)) or "no stone"


def main(path: str) -> None:
    rules, slots = read(Path(path).read_bytes())
    play = "stones slide" if rules.slides else f"drops chosen by {rules.choosers}"
    print(f"{len(rules.goals)} goals, {play}{', centre barred' if rules.centre_barred else ''}")
    table, slots = expand(slots, SETS[rules.stones_each], SETS[rules.stones_each])
    checked = check(rules, 2 * rules.stones_each, table, table)
    for count in reversed(range(len(rules.choosers))):
        children = table
        table, slots = expand(slots, SETS[count // 2], SETS[(count + 1) // 2])
        checked += check(rules, count, table, children)
    number = SETS[len(rules.black_start)].number
    start = int(table[number[rules.black_start], number[rules.red_start]])
    winner = f"{'Black' if start > 0 else 'Red'} wins in {WIN - abs(start)} plies"
    print(
        f"All {checked:,} placements are proved. From the start: {winner if start else 'a draw'}."
    )


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit("Give one database file, such as `teeko solve --output standard.teeko` writes.")
    main(sys.argv[1])
