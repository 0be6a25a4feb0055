"""What `teeko-cs540` itself costs for each submission, on a class of players that think little.

Run it in the checkout, with a release wheel installed: python bindings/python/benches/cs540.py
"""

import os
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

SUBMISSIONS = 10
PLAYER = (Path(__file__).parents[1] / "tests" / "cs540_player.py").read_text()
CLASSES = {
    "legal players": PLAYER,
    "syntax errors": "def (",
    # Each illegal drop is followed by a rehearsal.
    "players that only drop": PLAYER.replace("if len(free) > 17", "if True"),
}


def measure(name: str, source: str) -> None:
    command = Path(sysconfig.get_path("scripts")) / "teeko-cs540"
    with tempfile.TemporaryDirectory() as folder:
        for number in range(SUBMISSIONS):
            Path(folder, f"student{number}.py").write_text(source)
        before = os.times()
        started = time.perf_counter()
        arguments = [folder, "--report", str(Path(folder, "report"))]
        subprocess.run([command, *arguments], check=True, capture_output=True)
        wall = (time.perf_counter() - started) / SUBMISSIONS
        after = os.times()
    cpu = after.children_user + after.children_system - before.children_user
    cpu = (cpu - before.children_system) / SUBMISSIONS
    print(f"{name}: {wall:.2f} s a submission, and {cpu:.2f} s of processor time")


if __name__ == "__main__":
    for name, source in CLASSES.items():
        measure(name, source)
