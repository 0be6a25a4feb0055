"""Finds the submissions in the paths that a teacher gives, without running any file."""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

# The names that the course has given the file.
HANDOUT_NAMES = ("game.py", "teeko_player.py", "teeko2_player.py")
TOOL_FOLDERS = ("__pycache__", "__MACOSX", "node_modules", "site-packages")
# Files that are probably someone's submission, but cannot be run as they are.
PACKED = (".zip", ".tar", ".gz", ".tgz", ".rar", ".7z", ".ipynb")

DEFINES_PLAYER = re.compile(r"^\s*class\s+Teeko2?Player\b", re.MULTILINE)
IMPORTS_PLAYER = re.compile(r"^\s*from\s.*\bimport\b.*\bTeeko2?Player\b", re.MULTILINE)
IMPORT = re.compile(r"^[ \t]*(?:from\s+\.\s+import|from|import)\s+\.?(\w+)", re.MULTILINE)
SPARE_COPY = re.compile(r"(?<![a-z])(copy|old|backup|bak|orig|template)(?![a-z])", re.IGNORECASE)

MOST_SOURCE_BYTES = 1 << 20
MOST_NAME_BYTES = 200


@dataclass(frozen=True)
class Entry:
    """One submission."""

    name: str
    file: Path | None
    """The file with its player. None if its folder has no Python file."""


def find(paths: list[Path], report: Path | None) -> tuple[list[Entry], list[Path]]:
    """The submissions, with distinct names, and the archives and notebooks that were left out."""
    found: list[Path] = []
    packed: list[Path] = []
    for path in map(Path, map(os.path.abspath, paths)):
        members = _members(path) if path.is_dir() else []
        members = [member for member in members if not _is_report(member, report)]
        if path.is_dir() and not _is_one_submission(path, members):
            found += members
            packed += sorted(file for file in path.iterdir() if file.suffix.lower() in PACKED)
        elif not (path.is_dir() and _is_report(path, report)):
            found.append(path)
    entries = [
        Entry(path.name, _player_file(path)) if path.is_dir() else Entry(path.stem, path)
        for path in dict.fromkeys(found)
    ]
    return _with_distinct_names(entries), packed


def is_for_teeko2(entry: Entry) -> bool:
    return entry.file is not None and "class Teeko2Player" in _text(entry.file)


def _members(folder: Path) -> list[Path]:
    """The files and folders that would each be a submission if `folder` held a class.

    A module that another file imports is that file's helper. A file that imports its neighbour
    file and defines no player is a test or a launcher.
    """
    children = sorted(child for child in folder.iterdir() if not _is_tool(child))
    imports = {
        file: set(IMPORT.findall(_text(file))) - {file.stem}
        for file in children
        if file.is_file() and file.suffix.lower() == ".py"
    }
    imported = set().union(*imports.values()) - sys.stdlib_module_names
    stems = {file.stem for file in imports}

    def is_member(child: Path) -> bool:
        if child.is_dir():
            return child.name not in imported
        if child not in imports:
            return False
        is_linked = child.stem in imported or not stems.isdisjoint(imports[child])
        return not is_linked or bool(DEFINES_PLAYER.search(_text(child)))

    return list(filter(is_member, children))


def _is_one_submission(folder: Path, members: list[Path]) -> bool:
    if (folder / "__init__.py").is_file():
        return True
    files = [member for member in members if member.is_file()]
    folders = [member for member in members if member.is_dir() and _has_player(member)]
    if folders:
        return not files and [member.name for member in folders] == ["src"]
    handed_out = next((file for file in files if file.name in HANDOUT_NAMES), None)
    if handed_out is None:
        return len(files) == 1
    others = (file for file in files if file != handed_out and _has_player(file))
    return all(SPARE_COPY.search(file.stem) for file in others)


def _player_file(folder: Path) -> Path | None:
    """The file of a submission's folder that most likely has its player."""

    def rank(file: Path) -> tuple[bool, bool, bool, bool, int]:
        defines = bool(DEFINES_PLAYER.search(_text(file)))
        is_copy = bool(SPARE_COPY.search(str(file.relative_to(folder))))
        is_handout = file.name in HANDOUT_NAMES
        return not _has_player(file), is_copy, not is_handout, not defines, len(file.parts)

    return min(_python_files(folder), key=rank, default=None)


def _has_player(path: Path) -> bool:
    texts = map(_text, _python_files(path) if path.is_dir() else [path])
    return any(DEFINES_PLAYER.search(text) or IMPORTS_PLAYER.search(text) for text in texts)


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_tool(Path(parent, name)))
        files = (Path(parent, name) for name in sorted(names) if name.lower().endswith(".py"))
        yield from (file for file in files if not _is_tool(file) and os.path.isfile(file))


def _is_tool(path: Path) -> bool:
    """Whether an editor, an archiver or Python made the file or folder."""
    is_environment = os.path.exists(path / "pyvenv.cfg")
    return path.name.startswith(".") or path.name in TOOL_FOLDERS or is_environment


def _is_report(path: Path, report: Path | None) -> bool:
    """Whether the path is the folder of this run's report, or of an earlier run's."""
    is_named = report is not None and path.resolve() == report.resolve()
    is_report = is_named or os.path.exists(path / "grades.csv")
    return is_report and not any(_python_files(path))


def _text(file: Path) -> str:
    """Empty if the file cannot be read. Loading it then gives the reason."""
    try:
        with file.open("rb") as source:
            return source.read(MOST_SOURCE_BYTES).decode("utf-8-sig", "replace")
    except OSError:
        return ""


def _with_distinct_names(entries: list[Entry]) -> list[Entry]:
    """Names that are safe as file names, and differ even where letter case is ignored."""
    counts = Counter(entry.name for entry in entries)
    taken: set[str] = set()
    named = []
    for entry in entries:
        base = entry.name
        # As in `teeko-cs540 */game.py`, where only the folders tell the students apart.
        if counts[base] > 1 and entry.file and entry.file.name in HANDOUT_NAMES:
            base = entry.file.parent.name if entry.file.stem == base else base
        base = "".join(letter if letter.isprintable() else "_" for letter in base)
        base = base.encode()[:MOST_NAME_BYTES].decode(errors="ignore") or "submission"
        name, number = base, 1
        while name.casefold() in taken:
            number += 1
            name = f"{base} ({number})"
        taken.add(name.casefold())
        named.append(replace(entry, name=name))
    return named
