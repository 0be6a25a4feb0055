"""What a submission may use: its environment, its memory, and the paths that it can read or write."""

from __future__ import annotations

import contextlib
import glob
import os
import shutil
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .. import _native
from .._command import find_command
from ._items import Refusal
from ._scratch import SHARED_MEMORY

# The limits on each of a submission's processes, and on each file that it writes.
MEMORY_BYTES = 2 << 30
FILE_BYTES = 256 << 20

# All of `/etc`, `/proc` or `/usr` would include secrets, other processes and `/usr/src/app`.
SYSTEM = (
    *("/bin", "/lib*", "/usr/bin", "/usr/lib*", "/usr/share", "/usr/local/bin", "/usr/local/lib*"),
    *("/nix/store", "/etc/ld.so.*", "/etc/python*", "/etc/localtime", "/etc/os-release"),
    *("/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/host*", "/etc/mime.types"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system", "/sys/fs/cgroup"),
)
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")


def environment(temporary: Path) -> dict[str, str]:
    """The whole environment of a submission."""
    needed = ("LD_LIBRARY_PATH", "SYSTEMROOT")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(temporary)),
        # A thread or a heap for each core would use up the memory limit on a large machine.
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX"), "1"),
        **({"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }


class Confinement:
    """Lets a submission read the system and Python's packages, but for `teeko` and `private`."""

    def __init__(self, private: Iterable[Path]) -> None:
        """Raises Refusal if this system cannot confine a process."""
        try:
            if sys.platform == "linux":
                _native.check_confinement()
            else:
                raise OSError("this is not Linux")
        except OSError as error:
            raise Refusal(
                f"submissions cannot be confined here ({error}): that needs Linux 6.2 or later, "
                "with Landlock. Give --unconfined to run them with your own rights, which is safe "
                "only in a container or a virtual machine that holds nothing of value"
            ) from None
        user_site = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
        packages = [sysconfig.get_path("stdlib"), *site.getsitepackages(), *user_site]
        python = [sys.executable, f"{sys.prefix}/pyvenv.cfg"]
        python += [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
        system = [path for pattern in SYSTEM for path in glob.glob(pattern)]
        roots = {Path(path).resolve() for path in (*packages, *python, *system)}

        ours = [Path(__file__).parents[1], *(root / "teeko" for root in roots)]
        ours += map(Path, filter(None, [shutil.which("teeko"), os.environ.get("TEEKO_DATA_DIR")]))
        with contextlib.suppress(OSError):
            ours.append(Path(find_command()))
        hidden = {path.resolve() for path in (*filter(os.path.exists, ours), *private)}
        self._listed = packages
        self._read = [str(path) for root in roots for path in _without(root, hidden)]
        self._may_share_memory = not any(path.is_relative_to(SHARED_MEMORY) for path in hidden)

    def policy(self, read: list[Path], write: list[Path]) -> dict[str, Any]:
        """What `_keeper` needs to confine a process that may also use these folders."""
        return {
            "list": self._listed,
            "read": [*self._read, *map(str, read), "/proc/self"],
            "write": [*DEVICES, *map(str, write)],
            "may_share_memory": self._may_share_memory,
            "memory_bytes": MEMORY_BYTES,
            "file_bytes": FILE_BYTES,
        }


def _without(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Paths that cover `path` but not `hidden`. Landlock can only allow, and has no exceptions."""
    prefix = os.path.join(path, "")
    if not any(str(other).startswith(prefix) for other in hidden):
        if path not in hidden:
            yield path
    elif path not in hidden:
        for child in path.iterdir():
            # To allow a link is to allow its target, which may be hidden.
            if not child.is_symlink():
                yield from _without(child, hidden)
