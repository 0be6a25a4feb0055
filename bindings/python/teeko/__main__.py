"""`python -m teeko` runs the `teeko` command, which helps when the command is not on the PATH."""

import os
import subprocess
import sys
from importlib import metadata


def main() -> None:
    """Replaces this process with the command that was installed with this package."""
    files = metadata.files("teeko") or []
    found = [str(file.locate()) for file in files if file.name in ("teeko", "teeko.exe")]
    if not found:
        sys.exit("error: an editable install has no teeko command: install without --editable")
    command = [found[0], *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
