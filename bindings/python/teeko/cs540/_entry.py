"""One student's submission: which files are theirs, and which of them has the player."""

from __future__ import annotations

import itertools
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from ._items import MOST_FILES, Item, too_large

# The names that the course has given the file.
HANDOUT_NAMES = ("game.py", "teeko_player.py", "teeko2_player.py")
# What is put before the name of a file that the student has since uploaded again.
SUPERSEDED = "superseded "

# A quotation mark starts each line of code in a notebook.
DEFINES_PLAYER = re.compile(r'^[ \t"]*class\s+Teeko2?Player\b', re.MULTILINE)
IMPORTS_PLAYER = re.compile(r"^[ \t]*from\s.*\bimport\b.*\bTeeko2?Player\b", re.MULTILINE)
IS_TEEKO2 = re.compile(r"^[ \t]*(class|from\s.*\bimport)\b[^#\n(]*\bTeeko2Player\b", re.MULTILINE)
IMPORT = re.compile(
    r"(?:(?:^|[;:])[ \t]*(?:from\s+([\w.]+)\s+)?import\s|__import__\(|import_module\()([^#;\n]*)",
    re.MULTILINE,
)
SPARE_COPY = re.compile(
    r"(?<![a-z])(copy|old|backup|bak|orig|template|extra)(?![a-z])", re.IGNORECASE
)


@dataclass(frozen=True)
class Entry:
    name: str
    origin: Path
    """The file with the player or, if there is none, the student's folder."""
    problem: str | None = None
    """Why there is nothing to grade."""
    player: Path = Path()
    """The file with the player, as one of the keys of `files`."""
    files: dict[Path, Path] = field(default_factory=dict)
    """Each file's place in the copy, and where it is read from."""
    passed_over: tuple[str, ...] = ()
    """The student's other files that define a player."""
    is_teeko2: bool = False
    student_id: str = ""
    """What tells namesakes apart in an export."""


def of_folder(folder: Item) -> Entry:
    """The submission of a student who has a folder or an archive to themselves."""

    def rank(way: list[Item]) -> tuple[bool, bool, bool, bool, int]:
        file = way[-1]
        is_copy = any(SPARE_COPY.search(item.name) for item in way[1:])
        is_handout = file.name in HANDOUT_NAMES
        return not has_player(file), is_copy, not is_handout, not defines_player(file), len(way)

    ways = list(folder.walk())
    latest = (way for way in ways if not any(item.name.startswith(SUPERSEDED) for item in way))
    best = min((way for way in latest if way[-1].is_python), key=rank, default=None)
    imported = imports(best[-1]) if best else set()
    passed_over = tuple(
        way[-1].origin.relative_to(folder.origin).as_posix()
        for way in ways
        if way is not best and defines_player(way[-1]) and way[-1].stem not in imported
    )
    if best is None:
        items = [way[-1] for way in ways]
        names = ", ".join(item.name for item in items[1:6] if not item.is_container)
        lack = f"there is no .py file, only {names}" if names else "there is no file"
        problem = next((item.problem for item in items if item.problem), lack)
        # The folder of a student in an export is the whole class's.
        origin = items[1].origin if len(items) > 1 else folder.origin
        return Entry(
            folder.stem, origin, problem, passed_over=passed_over, student_id=folder.student_id
        )
    # The player's own archive is copied unpacked, and any other archive as the file that it is.
    top = max((depth for depth, item in enumerate(best) if item.is_archive), default=0)
    return replace(
        _entry(folder.stem, best[top:]), passed_over=passed_over, student_id=folder.student_id
    )


def of_file(file: Item, folder: Item, may_own_data: bool) -> Entry:
    """The submission that is one file of a folder which may also hold other people's files."""
    if file.problem:
        return Entry(file.stem, file.origin, file.problem)
    own = folder.with_children(folder.stem, [file, *helpers(file, folder, may_own_data)])
    return _entry(file.stem, [own, file])


def of_package(file: Item, package: Item) -> Entry:
    """The submission that is a whole Python package, with its player in `file`."""
    ways = package.walk(into_archives=False)
    return _entry(file.stem, next(way for way in ways if way[-1].origin == file.origin))


def _entry(name: str, way: list[Item]) -> Entry:
    def place(way: list[Item]) -> Path:
        top = re.sub(r"^\.|[^\w .-]", "_", way[0].stem)[:50] or "submission"
        return Path(top, *(item.name for item in way[1:]))

    ways = (way for way in way[0].walk(into_archives=False) if not way[-1].is_folder)
    plain = (way for way in ways if way[1:] and (way[-1].is_archive or not way[-1].problem))
    files = {place(way): way[-1].path for way in itertools.islice(plain, MOST_FILES + 1)}
    problem = too_large(len(files), sum(path.stat().st_size for path in files.values()))
    is_teeko2 = bool(IS_TEEKO2.search(way[-1].text))
    return Entry(name, way[-1].origin, problem, place(way), files, is_teeko2=is_teeko2)


def helpers(file: Item, folder: Item, may_own_data: bool = False) -> list[Item]:
    """The neighbours that a file imports, those that they import, and any data that they name.

    Only a file with the handout's name owns a neighbour that has a player, or that would hide one
    of Python's modules. Beside any other file, such a neighbour is a classmate's.
    """
    is_handout = file.name in HANDOUT_NAMES
    found = [file]
    for helper in found:
        for source in [way[-1] for way in helper.walk(False) if way[-1].is_python]:
            imported = imports(source) - (set() if is_handout else sys.stdlib_module_names)
            quoted = re.findall(r"""(?:["']|[}.]/)([\w .-]+)(?=["'/\\])""", source.text)
            for other in folder.children:
                is_module = (other.is_python or other.is_folder) and other.stem in imported
                is_named = is_module or (may_own_data and other.name in quoted)
                is_new = is_named and all(other.origin != known.origin for known in found)
                if is_new and (is_handout or not has_player(other)):
                    found.append(other)
    return found[1:]


def imports(file: Item) -> set[str]:
    """The names in the file's import statements. It is not parsed, since it may be broken."""
    statements = " ".join(" ".join(parts) for parts in IMPORT.findall(file.text))
    return set(re.findall(r"(?<!\bas )\b\w+", statements))


def defines_player(file: Item) -> bool:
    """Whether a file has the player's class, even if it is not named as a Python file."""
    may_be_code = ".py" in file.name.lower() or file.suffix in ("", ".txt", ".ipynb")
    return may_be_code and bool(DEFINES_PLAYER.search(file.text))


def has_player(item: Item) -> bool:
    texts = (way[-1].text for way in item.walk() if way[-1].is_python)
    return any(DEFINES_PLAYER.search(text) or IMPORTS_PLAYER.search(text) for text in texts)
