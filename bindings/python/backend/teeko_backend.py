"""The build backend for pip: maturin's, with the `teeko` command built first.

Left to itself, `build.rs` builds the command in a folder of its own, and so compiles the library a
second time. Built here, the command leaves its compiled library for the module to use.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Builds the wheel, and returns its name."""
    # Arguments for maturin may choose another target or linker, which only `build.rs` can see.
    if shutil.which("cargo") and not maturin.get_maturin_pep517_args(config_settings):
        os.environ["TEEKO_COMMAND"] = _build_command()
    return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def _build_command() -> str:
    """Builds the command, and returns its path."""
    # Naming both packages gives every dependency the features that the module's build will ask for.
    packages = ["--package=teeko", "--package=teeko-python", "--features=teeko-python/command"]
    cargo = ["cargo", "build", "--release", "--locked", *packages, "--bin=teeko"]
    output = subprocess.check_output([*cargo, "--message-format=json-render-diagnostics"])
    paths = [json.loads(line).get("executable") for line in output.splitlines()]
    return str(next(path for path in paths if path))
