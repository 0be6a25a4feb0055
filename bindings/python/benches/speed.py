"""The installed package's speed, beside that of Rust's Database::values in the same run.

Run it in the checkout, with a release wheel installed: python bindings/python/benches/speed.py
"""

import re
import statistics
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import teeko

BOARDS = 1_000_000
QUERIES = 10_000
ROUNDS = 9


def rust_rate() -> float:
    """Positions a second, by the library's own benchmark."""
    command = ["cargo", "bench", "--quiet", "--bench", "library", "--", "probe, many at once"]
    command += ["--warm-up-time", "0.2", "--measurement-time", "0.5"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    (millions,) = re.findall(r"thrpt: +\[\S+ \S+ (\S+) Melem/s", printed)
    return float(millions) * 1e6


def seconds(work: Callable[[], object]) -> float:
    """The median of nine runs."""
    return statistics.median(timeit.repeat(work, number=1, repeat=9))


def compare_values(db: teeko.Database, samples: teeko.Samples) -> None:
    """The rounds alternate, so that other load on the machine slows both languages alike."""
    rust: list[float] = []
    rates: dict[str, list[float]] = {"int8": [], "int64": []}
    for _ in range(ROUNDS):
        rust.append(rust_rate())
        for dtype, measured in rates.items():
            boards = samples.boards.astype(dtype)
            measured.append(BOARDS / seconds(partial(db.values, boards, samples.to_move)))
    print(f"Rust's Database::values: {statistics.median(rust) / 1e6:.1f} million a second")
    for dtype, measured in rates.items():
        shares = np.divide(measured, rust)
        print(
            f"values of {dtype}: {statistics.median(measured) / 1e6:.1f} million a second, "
            f"{np.median(shares):.0%} of Rust's ({shares.min():.0%} to {shares.max():.0%})"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = teeko.open(data_dir=folder)
        samples = db.sample(BOARDS, seed=1)
        compare_values(db, samples)

        batches = list(db.positions())
        listing = seconds(lambda: sum(map(len, db.positions())))
        ratio = listing / seconds(lambda: [db.values(b.boards, b.to_move) for b in batches])
        rate = sum(map(len, batches)) / listing
        print(f"positions: {rate / 1e6:.1f} million a second, {ratio:.1f} times values")

        few = samples[:QUERIES]
        texts = [str(sample.position) for sample in few]
        benchmarks: dict[str, Callable[[], object]] = {
            "query": lambda: [db.query(text) for text in texts],
            "query, and its outcome": lambda: [db.query(text).outcome for text in texts],
            "value": lambda: [db.value(text) for text in texts],
            "move_values": lambda: db.move_values(few.boards, few.to_move),
        }
        for name, work in benchmarks.items():
            print(f"{name}: {seconds(work) / QUERIES * 1e6:.1f} µs a position")


if __name__ == "__main__":
    main()
