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


def rust_rate() -> float:
    """Positions a second, by the library's own benchmark."""
    command = ["cargo", "bench", "--quiet", "--bench", "library", "--", "probe, many at once"]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    (millions,) = re.findall(r"thrpt: +\[\S+ \S+ (\S+) Melem/s", printed)
    return float(millions) * 1e6


def seconds(work: Callable[[], object]) -> float:
    """The median of nine runs."""
    return statistics.median(timeit.repeat(work, number=1, repeat=9))


def main() -> None:
    rust = rust_rate()
    print(f"Rust's Database::values: {rust / 1e6:.1f} million a second")
    with tempfile.TemporaryDirectory() as folder:
        db = teeko.open(data_dir=folder)
        samples = db.sample(BOARDS, seed=1)
        for dtype in (np.int8, np.int64):
            rate = BOARDS / seconds(
                partial(db.values, samples.boards.astype(dtype), samples.to_move)
            )
            share = f"{rate / rust:.0%} of Rust's"
            print(f"values of {dtype.__name__}: {rate / 1e6:.1f} million a second, {share}")

        few = samples[:QUERIES]
        texts = [str(sample.position) for sample in few]
        for name, work in {
            "query": lambda: [db.query(text) for text in texts],
            "query, and its outcome": lambda: [db.query(text).outcome for text in texts],
            "value": lambda: [db.value(text) for text in texts],
            "move_values": lambda: db.move_values(few.boards, few.to_move),
        }.items():
            print(f"{name}: {seconds(work) / QUERIES * 1e6:.1f} µs a position")


if __name__ == "__main__":
    main()
