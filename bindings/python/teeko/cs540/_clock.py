"""Times a submission fairly while other submissions share the machine's cores."""

from __future__ import annotations

import contextlib
import os
import time
from pathlib import Path

from .._native import cores

# A submission is always charged at least this share of the time by the wall clock.
LEAST_SHARE = 0.2
# Limits the work of one sample, in case a submission forks without end.
MOST_PROCESSES = 256
CORES = cores()


class Clock:
    """The time by the wall clock, less what the process would have saved on an idle machine.

    Only Linux tells how long a thread waited for a core. Elsewhere this is the wall clock.
    """

    def __init__(self, process: int) -> None:
        self._process = process
        self._started = time.monotonic()
        self._saved = 0.0
        self._last: dict[Path, tuple[float, float]] | None = None

    def sample(self) -> None:
        last, self._last = self._last, _thread_times(self._process)
        if last is None or not self._last:
            return
        ran, runnable = [], []
        for thread, (running, waiting) in self._last.items():
            was_running, was_waiting = last.get(thread, (0, 0))
            ran.append(running - was_running)
            runnable.append(running - was_running + waiting - was_waiting)
        # Even on an idle machine, threads wait for each other if they outnumber the cores.
        self._saved += max(0, max(runnable) - max(*ran, sum(ran) / CORES))

    def charged(self) -> float:
        elapsed = time.monotonic() - self._started
        return max(elapsed - self._saved, LEAST_SHARE * elapsed)


def _thread_times(process: int) -> dict[Path, tuple[float, float]]:
    """How long each thread of a process and its descendants has run, and has waited for a core."""
    times = {}
    processes = [str(process)]
    for number in processes:
        with contextlib.suppress(OSError, ValueError):
            for name in os.listdir(f"/proc/{number}/task"):
                thread = Path("/proc", number, "task", name)
                running, waiting, _ = (thread / "schedstat").read_bytes().split()
                times[thread] = int(running) / 1e9, int(waiting) / 1e9
                if len(processes) < MOST_PROCESSES:
                    processes += (thread / "children").read_text().split()
    return times
