"""`python -m teeko` runs the `teeko` command, which helps when the command is not on the PATH."""

import os
import subprocess
import sys

from ._command import find_command


def main() -> None:
    """Replaces this process with the command that was installed with this package."""
    try:
        command = [find_command(), *sys.argv[1:]]
    except OSError as error:
        sys.exit(f"error: {error}")
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
