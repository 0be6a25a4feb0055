"""Temporary folders that do not pile up if their process is killed, as a graded program often is."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

if sys.platform != "win32":
    import fcntl

PREFIX = "teeko-cs540-"
# A file that is made once the folder is locked. A folder without it is too new, or is not ours.
MARK = ".scratch"
SHARED_MEMORY = Path("/dev/shm")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder, which is locked for as long as it is in use."""
    with contextlib.ExitStack() as stack:
        made = tempfile.TemporaryDirectory(prefix=PREFIX, dir=_root(), ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(made)).resolve()
        if sys.platform != "win32":
            lock = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_SH)
        (folder / MARK).touch()
        yield folder


def remove_abandoned() -> None:
    """Removes the folders that no process has locked."""
    if sys.platform != "win32":
        for folder in _root().glob(PREFIX + "*"):
            with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
                lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, lock)
                if (folder / MARK).exists():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder)


def _root() -> Path:
    # A confined process sees another `/dev/shm`, or shares it with other submissions.
    root = Path(tempfile.gettempdir()).resolve()
    return Path("/tmp") if root.is_relative_to(SHARED_MEMORY) else root
