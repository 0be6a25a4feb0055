"""On Linux, the parent of a submission's processes: `python -I -S _keeper.py JOB`.

It starts the host, confined if the job has a policy, and stays outside that confinement itself.
When the host ends, or on SIGTERM, it kills every process that the host started. It runs as a
script, since importing `teeko` would take ten times as long and start threads.
"""

from __future__ import annotations

import marshal
import os
import resource
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import _native
else:
    sys.path.append(os.path.dirname(os.path.dirname(__file__)))
    import _native

AWAITED = {signal.SIGTERM, signal.SIGCHLD}


def confine(policy: dict[str, Any]) -> None:
    # The locks of `multiprocessing` are files in this folder.
    shared_memory = ["/dev/shm"]
    try:
        _native.isolate()
    except OSError:
        shared_memory = shared_memory if policy["may_share_memory"] else []
    _native.confine(policy | {"write_unlisted": shared_memory})
    for kind, most in [
        (resource.RLIMIT_AS, policy["memory_bytes"]),
        (resource.RLIMIT_FSIZE, policy["file_bytes"]),
        (resource.RLIMIT_CORE, 0),
    ]:
        allowed = resource.getrlimit(kind)[1]
        limit = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
        resource.setrlimit(kind, (limit, limit))


def wait_for(host: int) -> int | None:
    """The host's exit code, or None if SIGTERM came first."""
    while signal.sigwait(AWAITED) == signal.SIGCHLD:
        # An orphan that has ended is collected here too.
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == host:
                return os.waitstatus_to_exitcode(ended[1])
    return None


def kill_descendants(host: int) -> None:
    """Kills the host's process group at once, and then each process that has left the group."""
    victims = [-host]
    while victims:
        for victim in victims:
            try:
                os.kill(victim, signal.SIGKILL)
                os.waitpid(victim, 0)
            except (ProcessLookupError, ChildProcessError):
                pass
        # The children of a killed process have now become ours.
        with open(f"/proc/self/task/{os.getpid()}/children", encoding="ascii") as children:
            victims = list(map(int, children.read().split()))


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        command, policy = marshal.load(file)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, AWAITED)
    _native.adopt_orphans()
    if (host := os.fork()) == 0:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, AWAITED)
        os.setsid()
        if policy:
            confine(policy)
        os.execv(command[0], command)
    code = wait_for(host)
    kill_descendants(host)
    if code is not None:
        # As a shell does, report the signal that killed the host by adding 128.
        os._exit(code if code >= 0 else 128 - code)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, AWAITED)
    signal.raise_signal(signal.SIGTERM)


if __name__ == "__main__":
    main()
