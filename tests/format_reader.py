"""A reader of dense databases, written from docs/file-format.md alone.

Run it with `teeko` on PATH. It looks up random positions in a few databases and
fails if `teeko query` disagrees, so the format page stays enough for a reader.
"""

import json
import random
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from itertools import combinations
from math import comb
from pathlib import Path

HEADER_BYTES = 4096
POSITIONS_PER_FILE = 2000
OUTCOMES = {b"L": "loss", b"D": "draw", b"W": "win"}
COMMITTED = Path(__file__).parent / "format-1" / "dense.teeko"

# The flags of each rule set, and what the page says that header bytes 16 to 22 then hold.
RULE_SETS = {
    "--goals advanced --drops one-move-standard --no-centre": (0, 5, 31, 5, 1, 0, 0),
    "--scoring tournament": (0, 5, 31, 0, 0, 0, 1),
    "--game dao": (1, 4, 11, 0, 0, 0, 0),
    "--board 4 --movement orthogonal --goals line,diamond": (0, 4, 129, 0, 0, 1, 0),
    "--board 4 --movement knight --drops three-move-alternate": (0, 4, 3, 4, 0, 2, 0),
}

# The outcome for the side to move, the winner's points and the plies.
Value = tuple[str, int, int]


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def symmetries(n: int) -> list[list[int]]:
    """The eight symmetries of the board, each as the image of every cell."""
    lines = (range(n), range(n - 1, -1, -1))
    return [
        [n * row + column if turn else n * column + row for column in columns for row in rows]
        for columns in lines
        for rows in lines
        for turn in (False, True)
    ]


def pattern(cells: Sequence[int], symmetry: Sequence[int]) -> int:
    return sum(1 << symmetry[cell] for cell in cells)


class Database:
    """A dense file, checked whole when it is opened."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        require(len(data) >= HEADER_BYTES and data[:8] == b"TEEKODB\n", "not a database")
        version, encoding = struct.unpack_from("<II", data, 8)
        require(version == 1, f"format version {version}")
        (checksum,) = struct.unpack_from("<I", data, HEADER_BYTES - 4)
        require(zlib.crc32(data[: HEADER_BYTES - 4]) == checksum, "bad header checksum")
        require(encoding == 0, "not dense")
        length, slots, directory, block_slots, entries = struct.unpack_from("<QQQII", data, 32)
        require(length == len(data), "wrong length")
        require(length - directory == 12 * -(-slots // block_slots), "wrong number of blocks")
        require(not any(data[23:32] + data[64 + 4 * entries : HEADER_BYTES - 4]), "bad padding")

        start = HEADER_BYTES
        for end, checksum in struct.iter_unpack("<QI", data[directory:]):
            require(zlib.crc32(data[start:end]) == checksum, f"bad block at {start}")
            start = end
        require(start == directory == HEADER_BYTES + slots, "the blocks miss the directory")

        self.rules = tuple(data[16:23])
        self.n = data[17]
        self.tiers = [8] if data[16] == 1 else list(range(8, -1, -1))
        self.codes = data[HEADER_BYTES:directory]
        self.legend: list[Value] = [
            (OUTCOMES[outcome], points, plies)
            for outcome, points, plies in struct.iter_unpack("<cBH", data[64 : 64 + 4 * entries])
        ]
        require(self.legend == sorted(self.legend, key=merit), "the legend is out of order")

        self.symmetries = symmetries(self.n)
        self.classes = [self.number_classes(size) for size in range(5)]
        self.tier_start = {}
        total = 0
        for stones in self.tiers:
            self.tier_start[stones] = total
            total += len(self.classes[stones // 2]) * self.row_length(stones)
        require(total == slots, f"{slots} slots, not {total}")

    def number_classes(self, size: int) -> dict[int, int]:
        """The class of each representative with `size` cells, by its pattern."""
        representatives = {
            min(pattern(cells, symmetry) for symmetry in self.symmetries)
            for cells in combinations(range(self.n**2), size)
        }
        return {least: index for index, least in enumerate(sorted(representatives))}

    def row_length(self, stones: int) -> int:
        return comb(self.n**2 - stones // 2, stones - stones // 2)

    def slot(self, mover: Sequence[int], other: Sequence[int]) -> int:
        stones = len(mover) + len(other)
        symmetry = min(self.symmetries, key=lambda symmetry: pattern(mover, symmetry))
        least = pattern(mover, symmetry)
        free = [cell for cell in range(self.n**2) if not least >> cell & 1]
        numbers = sorted(free.index(symmetry[cell]) for cell in other)
        return (
            self.tier_start[stones]
            + self.classes[len(mover)][least] * self.row_length(stones)
            + sum(comb(number, i) for i, number in enumerate(numbers, 1))
        )

    def value(self, mover: Sequence[int], other: Sequence[int]) -> Value | None:
        """The value for the mover, or None if the placement is no legal position."""
        code = self.codes[self.slot(mover, other)]
        return self.legend[code - 1] if code else None


def merit(value: Value) -> tuple[int, int, int]:
    """Sorts values from the worst for the side to move to the best."""
    outcome, points, plies = value
    sign = {"loss": -1, "draw": 0, "win": 1}[outcome]
    return sign, sign * points, -sign * plies


def notation(n: int, mover: Sequence[int], other: Sequence[int], turn: str) -> str:
    letters = dict.fromkeys(mover, turn) | dict.fromkeys(other, "r" if turn == "b" else "b")
    rows = (
        "".join(letters.get(n * column + row, ".") for column in range(n))
        for row in reversed(range(n))
    )
    return f"{'/'.join(rows)} {turn}"


def compare(path: Path, rules: tuple[int, ...] | None = None) -> int:
    """Prints each position on which the file and `teeko query` differ, and counts them."""
    database = Database(path)
    require(rules in (None, database.rules), f"rule bytes {database.rules}, not {rules}")
    rng = random.Random(1)
    cases = []
    for _ in range(POSITIONS_PER_FILE):
        stones = rng.choice((8, rng.choice(database.tiers)))
        cells = rng.sample(range(database.n**2), stones)
        mover, other = cells[: stones // 2], cells[stones // 2 :]
        turn = rng.choice("br") if stones == 8 else "br"[stones % 2]
        cases.append((notation(database.n, mover, other, turn), database.value(mover, other)))

    # Illegal placements are asked too: the command refuses them, and then exits with 2.
    query = subprocess.run(
        ["teeko", "query", "--batch", "--json", "--db", path],
        input="".join(f"{position}\n" for position, _ in cases),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    answers = [json.loads(line) for line in query.stdout.splitlines()]
    require(query.returncode in (0, 2) and len(answers) == len(cases), query.stderr)

    disagreements = 0
    for (position, stored), answer in zip(cases, answers, strict=True):
        told = None
        if "error" not in answer:
            told = (answer["outcome"], answer.get("points") or 0, answer["plies"] or 0)
        if told != stored:
            print(f"{path.name}: {position}: read {stored}, teeko says {told}", file=sys.stderr)
            disagreements += 1
    return disagreements


def main() -> int:
    disagreements = compare(COMMITTED)
    with tempfile.TemporaryDirectory() as folder:
        for index, (flags, rules) in enumerate(RULE_SETS.items()):
            path = Path(folder, f"{index}.teeko")
            solve = ["teeko", "solve", *flags.split(), "--output", str(path)]
            subprocess.run(solve, stdout=subprocess.DEVNULL, check=True)
            disagreements += compare(path, rules)
    files = len(RULE_SETS) + 1
    print(f"{files * POSITIONS_PER_FILE} positions in {files} files: {disagreements} disagreements")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
