"""Grades CS 540 submissions by the course's criteria, and writes feedback for each student.

Submissions run with your permissions, and not in a sandbox.
"""

from __future__ import annotations

import argparse
import io
import os
import shutil
import signal
import sys
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from .. import Rules, TeekoError, __version__, _files
from .._native import MOST_POSITIONS
from . import _finding
from ._feedback import feedback, printable, summary
from ._finding import Entry
from ._grading import ClassGrader, Result, Stopped
from ._report import Report

EXAMPLES = f"""\
Examples:
  teeko-cs540 game.py
  teeko-cs540 submissions --report grades
  teeko-cs540 submissions --report grades --goals line,hollow-diamond

For the other flags of `teeko grade`, give it the adapter `PYTHON -m teeko.cs540 FILE` as its
command. PYTHON must have this package, as this one does:
  {sys.executable}
"""

INTERRUPTED = 130
STATUS_SECONDS = 0.25


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="teeko-cs540",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog=EXAMPLES,
    )
    add = parser.add_argument
    add(
        "paths", metavar="PATH", nargs="+", type=Path, help="a file, a folder, or a folder of those"
    )
    add("--goals", help="such as line,hollow-diamond for Teeko2 [default: standard]")
    add("--positions", metavar="N", type=int, default=200, help="the suite's size [default: 200]")
    add(
        "--report", metavar="DIR", type=Path, help="write DIR/grades.csv, and DIR/NAME.txt for each"
    )
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def main() -> int:
    """Runs `teeko-cs540`, and returns its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = _parser()
    given = parser.parse_intermixed_args()
    if not 1 <= given.positions <= MOST_POSITIONS:
        parser.error(f"--positions must be from 1 to {MOST_POSITIONS}")
    for path in given.paths:
        if not (path.is_file() or path.is_dir()):
            parser.error(printable(f"there is no file or folder {path}"))
    try:
        rules = Rules(goals=given.goals or "standard")
    except TeekoError as error:
        parser.error(str(error).replace("goals=", "--goals"))
    try:
        entries, packed = _finding.find(given.paths, given.report)
        for file in packed:
            _say(f"warning: {file} is left out: unpack it, or save it as a .py file")
        if not any(entry.file for entry in entries):
            parser.error("no submission was found: give .py files, or folders that hold them")
        if given.goals is None and any(map(_finding.is_for_teeko2, entries)):
            _say(
                "warning: there is a Teeko2Player, but the goals are Standard Teeko's. For Teeko2, "
                "give --goals line,hollow-diamond or --goals line,hollow-square3"
            )
        return _grade_class(entries, rules, given.positions, given.report)
    except (OSError, TeekoError) as error:
        _say(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _grade_class(entries: list[Entry], rules: Rules, positions: int, folder: Path | None) -> int:
    try:
        report = Report(folder) if folder else None
    except OSError as error:
        raise OSError(
            f"cannot write in {folder}: {error.strerror}. Choose another folder"
        ) from None
    grader = ClassGrader(_files.open(rules, preload=False), positions)
    finished = 0

    def record(result: Result) -> None:
        nonlocal finished
        finished += 1
        text = feedback(result, rules)
        if report:
            report.add(result, text)
        _say(f"[{finished}/{len(entries)}] {result.entry.name}: {summary(result)}")
        if not report:
            print(text, flush=True)

    _grade_in_parallel(grader, entries, record)
    if report and finished:
        print(printable(f"The grades are in {report.table}, and the feedback is beside them."))
    if finished < len(entries):
        _say(f"Stopped with {finished} of {len(entries)} submissions graded.")
        return INTERRUPTED
    return 0


def _grade_in_parallel(
    grader: ClassGrader, entries: list[Entry], record: Callable[[Result], None]
) -> None:
    """Records each result as it comes, until all are in or a signal asks to stop."""
    signals: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # A signal that `nohup` has set to be ignored must stay ignored.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: signals.append(caught))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            pending = {pool.submit(grader.grade, entry) for entry in entries}
            while pending and not signals:
                done, pending = wait(pending, STATUS_SECONDS, FIRST_COMPLETED)
                for future in done:
                    if not isinstance(future.exception(), Stopped):
                        record(future.result())
                moves = grader.moves_so_far().items()
                _show_status(", ".join(f"{name}: {count} moves" for name, count in moves))
        finally:
            grader.stop()
            pool.shutdown(cancel_futures=True)
            _show_status("")


def _show_status(text: str) -> None:
    """Rewrites the last line of a terminal."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{text[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)


def _say(line: str) -> None:
    _show_status("")
    print(printable(line), file=sys.stderr, flush=True)
