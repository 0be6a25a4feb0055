"""Grades CS 540 submissions by the course's criteria, and writes feedback for each student.

Each submission runs in a copy of its own files, and confined to that copy.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from .. import Rules, TeekoError, __version__, _files
from .._native import MOST_POSITIONS, cores
from ._confinement import Confinement
from ._entry import Entry
from ._feedback import feedback, printable, summary
from ._finding import Finder, with_distinct_names
from ._grading import ClassGrader, Result
from ._items import Refusal
from ._process import Aborted, Settings
from ._report import Report
from ._scratch import remove_abandoned, scratch_folder

EXAMPLES = f"""\
Examples:
  teeko-cs540 game.py
  teeko-cs540 submissions.zip --report grades
  teeko-cs540 submissions --report grades --goals line,hollow-diamond

For the other flags of `teeko grade`, give it the adapter `PYTHON -m teeko.cs540 FILE` as its
command. PYTHON must have this package, as this one does:
  {sys.executable}
"""

CHOOSE_GOALS = """\
{name} has a Teeko2Player, whose goals have differed from year to year. Give those of your handout:
  --goals line,hollow-diamond    a line, or a diamond whose centre is empty
  --goals line,hollow-square3    a line, or the corners of a 3×3 square whose centre is empty
  --goals standard               a line, or a 2×2 square"""

MOST_JOBS = 256
STATUS_SECONDS = 0.25


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="teeko-cs540",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog=EXAMPLES,
    )
    add = parser.add_argument
    paths = "a submission or a class, as a file, a folder or a zip archive"
    add("paths", metavar="PATH", nargs="+", type=Path, help=paths)
    add("--goals", help="such as line,hollow-diamond for Teeko2 [default: standard]")
    add("--positions", metavar="N", type=int, default=200, help="the suite's size [default: 200]")
    add(
        "--report", metavar="DIR", type=Path, help="write DIR/grades.csv, and DIR/NAME.txt for each"
    )
    jobs = "how many to grade at once [default: %(default)s, the cores that may be used]"
    add("--jobs", metavar="N", type=int, default=min(cores(), MOST_JOBS), help=jobs)
    add("--unconfined", action="store_true", help="run the submissions with your own rights")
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
    if not 1 <= given.jobs <= MOST_JOBS:
        parser.error(f"--jobs must be from 1 to {MOST_JOBS}")
    for path in given.paths:
        if not (path.is_file() or path.is_dir()):
            parser.error(printable(f"there is no file or folder {path}"))
    try:
        rules = Rules(goals=given.goals or "standard")
    except TeekoError as error:
        parser.error(str(error).replace("goals=", "--goals"))
    try:
        remove_abandoned()
        with scratch_folder() as scratch:
            return _grade_class(given, rules, scratch)
    except BrokenPipeError:
        return 0
    except (Refusal, Aborted, OSError, TeekoError) as error:
        for line in f"error: {error}".splitlines():
            _say(line)
        return 2 if isinstance(error, Refusal) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def _grade_class(given: argparse.Namespace, rules: Rules, scratch: Path) -> int:
    private = [path if path.is_dir() else path.parent for path in given.paths]
    private += filter(None, [scratch.parent, given.report])
    confinement = None if given.unconfined else Confinement(private)
    report = Report(given.report) if given.report else None
    finder = Finder(scratch, given.report)
    entries = [entry for path in given.paths for entry in finder.find(path)]
    earlier = report.files_by_name() if report else {}
    entries = with_distinct_names(entries, earlier)
    for entry in entries:
        if (file_before := earlier.get(entry.name, str(entry.origin))) != str(entry.origin):
            _say(f"note: the row {entry.name}, which was graded from {file_before}, is replaced")
    for file in finder.left_out:
        if file.parent != (given.report and given.report.absolute()):
            _say(f"note: {file} is left out, since it seems to be no student's")
    if not entries:
        raise Refusal("no submission was found: give .py files, or folders or zips that hold them")
    if given.goals is None and (teeko2 := [entry for entry in entries if entry.is_teeko2]):
        raise Refusal(CHOOSE_GOALS.format(name=teeko2[0].name))
    if report:
        report.prepare([entry.name for entry in entries])
    stop = threading.Event()
    grader = ClassGrader(_files.open(rules), given.positions, Settings(confinement, stop=stop))
    finished = 0

    def record(result: Result) -> None:
        nonlocal finished
        text = feedback(result, rules)
        if report:
            report.add(result, rules, text)
        finished += 1
        _say(f"[{finished}/{len(entries)}] {result.entry.name}: {summary(result)}")
        if not report:
            print(text, flush=True)

    caught = _grade_in_parallel(grader, entries, given.jobs, stop, record)
    if caught:
        name = signal.Signals(caught).name
        _say(f"error: stopped by {name}, with {finished} of {len(entries)} submissions graded")
        return 128 + caught
    if report:
        print(printable(f"The grades are in {report.table}, and the feedback is beside them."))
    return 0


def _grade_in_parallel(
    grader: ClassGrader,
    entries: list[Entry],
    jobs: int,
    stop: threading.Event,
    record: Callable[[Result], None],
) -> int | None:
    """Records each result as it comes. Returns the signal that ended the grading early, if any."""
    signals: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # A signal that `nohup` has set to be ignored must stay ignored.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: signals.append(caught))
    with ThreadPoolExecutor(jobs) as pool:
        try:
            pending = {pool.submit(grader.grade, entry) for entry in entries}
            while pending:
                done, pending = wait(pending, STATUS_SECONDS, FIRST_COMPLETED)
                # The signal may have reached the submissions too, so these results are not trusted.
                if signals:
                    return signals[0]
                for future in done:
                    record(future.result())
                running = grader.running.copy().items()
                _show_status(", ".join(f"{name}: {len(r.answers)} moves" for name, r in running))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
            _show_status("")
    return None


def _show_status(text: str) -> None:
    """Rewrites the last line of a terminal."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{text[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)


def _say(line: str) -> None:
    # After SIGHUP the terminal is gone.
    with contextlib.suppress(OSError):
        _show_status("")
        print(printable(line), file=sys.stderr, flush=True)
