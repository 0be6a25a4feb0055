"""One run of the host on a new copy of a submission's files, and the lines that go to and from it."""

from __future__ import annotations

import contextlib
import json
import marshal
import math
import os
import shutil
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._clock import Clock
from ._confinement import Confinement, environment
from ._entry import Entry
from ._scratch import scratch_folder

SAMPLE_SECONDS = 0.05
MOST_REPLY_BYTES = 1 << 20

Reply = dict[str, Any]


class Crash(Exception):
    """The submission raised an exception, or ended its process."""


class Timeout(Exception):
    """The submission did not reply in time, and has been killed."""


class Aborted(BaseException):
    """The grading must stop, and the submission is not at fault. No grader may catch this."""


@dataclass(frozen=True)
class Settings:
    """How submissions are run."""

    confinement: Confinement | None
    seed: int = 0
    verbose: bool = False
    stop: threading.Event | None = None
    """Once it is set, every call raises Aborted. None under `teeko grade`, which stops us."""


class HostProcess:
    def __init__(self, entry: Entry, settings: Settings) -> None:
        self._settings = settings
        self._cleanup = contextlib.ExitStack()
        self._closed = threading.Event()
        self._was_killed = False
        self._timing: tuple[Clock, float] | None = None
        self.seconds = 0.0
        """The time that the last reply took."""
        try:
            self._start(entry)
        except OSError as error:
            self.close()
            raise Aborted(f"cannot start the submission of {entry.name}: {error}") from None

    def _start(self, entry: Entry) -> None:
        scratch = self._cleanup.enter_context(scratch_folder())
        host, self._copy, temporary = (scratch / name for name in ("host", "copy", "tmp"))
        # The host's own files are copied, since a submission may not read this package.
        files = {host / name: Path(__file__).with_name(name) for name in ("_host.py", "_source.py")}
        files |= {self._copy / place: source for place, source in entry.files.items()}
        for target, source in files.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        temporary.mkdir()

        settings = self._settings
        command = [sys.executable, "-B", str(host / "_host.py"), str(self._copy / entry.player)]
        command += [str(settings.seed), "verbose" if settings.verbose else "quiet"]
        if sys.platform == "linux":
            confinement = settings.confinement
            policy = confinement.policy([host], [self._copy, temporary]) if confinement else None
            (scratch / "job").write_bytes(marshal.dumps((command, policy)))
            keeper = Path(__file__).with_name("_keeper.py")
            command = [sys.executable, "-I", "-S", str(keeper), str(scratch / "job")]
        self._process = subprocess.Popen(
            command,
            cwd=temporary,
            env=environment(temporary),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if settings.verbose else subprocess.STDOUT,
            # On macOS, `teeko grade` kills only the processes in its program's group.
            start_new_session=sys.platform == "linux" or settings.stop is not None,
        )
        self._cleanup.callback(self._end)
        assert self._process.stdout
        said = b"it ended at once"
        while (line := self._process.stdout.readline()) != b"ready\n":
            if not line:
                raise OSError(said.decode(errors="replace").strip())
            said = line
        if settings.stop:
            threading.Thread(target=self._watch, args=[settings.stop], daemon=True).start()

    def ask(self, request: Reply, seconds: float) -> Reply:
        """Sends a request and reads the reply. After an exception, the process must be closed."""
        process, stop = self._process, self._settings.stop
        assert process.stdin and process.stdout
        clock = Clock(process.pid)
        self._timing = clock, seconds
        # If the host has ended, the read finds that.
        with contextlib.suppress(OSError):
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
        if not (line := process.stdout.readline(MOST_REPLY_BYTES)):
            process.wait()
        self._timing = None
        self.seconds = clock.charged()
        if stop and stop.is_set():
            raise Aborted("the grading was stopped")
        if self._was_killed or (stop and self.seconds >= seconds):
            raise Timeout(f"it did not finish within {seconds:g} seconds")
        if not line:
            if sys.platform == "linux" and process.returncode < 0:
                raise Aborted(f"a process of the grader was killed by signal {-process.returncode}")
            raise ended(process.returncode)
        # The scratch folder has another name in each run, so messages leave it out.
        folder = json.dumps(str(self._copy) + os.sep)[1:-1]
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line.replace(folder.encode(), b"")), dict):
                return reply
        raise Crash("it wrote into the pipe by which it is graded")

    def close(self) -> None:
        """Kills the submission's processes, and removes the copy."""
        self._closed.set()
        self._cleanup.close()

    def _watch(self, stop: threading.Event) -> None:
        """Ends a wait for a reply, by killing the host, once the time is up or `stop` is set."""
        while not self._closed.wait(SAMPLE_SECONDS):
            clock, seconds = self._timing or (None, math.inf)
            if clock:
                clock.sample()
            if stop.is_set() or (clock and clock.charged() >= seconds):
                self._was_killed = True
                self._kill()
                return

    def _kill(self) -> None:
        process = self._process
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        elif sys.platform == "linux":
            process.terminate()
        else:
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()

    def _end(self) -> None:
        if self._process.poll() is None or sys.platform == "darwin":
            self._kill()
        # Leaving the block closes the pipes.
        with contextlib.suppress(OSError), self._process:
            pass
        self._process.wait()


def ended(code: int) -> Crash:
    if code < 0 or 128 < code <= 128 + signal.NSIG:
        return Crash(f"its process was killed by signal {abs(code) % 128}")
    return Crash(f"it ended its process, with exit code {code}")
