"""Finds the `teeko` command."""

import shutil
from importlib import metadata


def find_command() -> str:
    """The command that was installed with this package, which need not be on the PATH."""
    try:
        files = metadata.files("teeko") or []
    except metadata.PackageNotFoundError:
        files = []
    installed = (str(file.locate()) for file in files if file.name in ("teeko", "teeko.exe"))
    command = next(installed, None) or shutil.which("teeko")
    if command is None:
        raise OSError("an editable install has no teeko command: install without --editable")
    return command
