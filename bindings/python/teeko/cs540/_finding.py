"""Finds the students in the paths that a teacher gives, without running any file."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from . import _entry, _exports
from ._entry import HANDOUT_NAMES, SPARE_COPY, Entry, defines_player, has_player
from ._items import Item, Refusal, Unpacker

# Files that are probably someone's submission, but cannot be run as they are.
PACKED = (".tar", ".gz", ".tgz", ".rar", ".7z", ".ipynb")
# Names for the parts of one student's work, which are not the names of students.
OWN_PART = re.compile(
    r"(?<![a-z])(tests?|main|run|play|driver|final|draft|starter|(v|version|part|try) ?\d+)(?![a-z])",
    re.IGNORECASE,
)

MOST_NAME_BYTES = 200


class Finder:
    def __init__(self, scratch: Path, report: Path | None = None) -> None:
        unpacker = Unpacker(scratch)
        self._item = functools.cache(lambda path: Item.given(path, unpacker))
        self._report = report and report.resolve()
        self.left_out: list[Path] = []
        """The files beside the students that belong to none of them."""

    def find(self, path: Path) -> list[Entry]:
        item = self._item(path)
        if item.is_archive and not item.children and item.problem:
            raise Refusal(f"{item.problem}. Unpack it yourself, and give the folder")
        if _class_size(item) < 2:
            beside = _exports.students(self._item(item.origin.parent))
            if owners := [s for s in beside if any(c.origin == item.origin for c in s.children)]:
                return list(map(_entry.of_folder, owners))
        if not item.is_container:
            return [self.find_file(path)]
        return [_entry.of_folder(item)] if _is_one_submission(item) else list(self._class(item))

    def find_file(self, path: Path) -> Entry:
        file = self._item(path)
        folder = top = self._item(file.origin.parent)
        if not (file.is_python or file.problem) and not defines_player(file):
            return _misfit(file)
        others = [c for c in folder.children if c.origin != file.origin and defines_player(c)]
        is_alone = file.name in HANDOUT_NAMES or not others
        if is_alone and _is_package(folder) and any(c.path == file.path for c in folder.children):
            while top.name and _is_package(above := self._item(top.origin.parent)):
                top = above
            return _entry.of_package(file, top)
        return _entry.of_file(file, folder, may_own_data=is_alone)

    def _class(self, folder: Item) -> Iterator[Entry]:
        exported = _exported(folder)
        yield from map(_entry.of_folder, exported)
        taken = {child.origin for student in exported for child in student.children}
        rest = [c for c in folder.children if c.origin not in taken and not self._is_report(c)]
        folder = folder.with_children(folder.name, rest)
        members = _members(folder)
        sections = _sections(members)
        used = list(members)
        for member in members:
            if member in sections:
                yield from self._class(member)
            elif member.is_container:
                yield _entry.of_folder(member)
            elif member.is_python:
                used += _entry.helpers(member, folder)
                yield _entry.of_file(member, folder, may_own_data=False)
            else:
                yield _misfit(member)
        unused = (child for child in rest if child not in used)
        self.left_out += [c.origin for c in unused if c.name != _exports.GRADESCOPE_INDEX]

    def _is_report(self, item: Item) -> bool:
        """Whether the item is the folder of this run's report, or of an earlier run's."""
        if not item.is_folder or any(way[-1].is_python for way in item.walk()):
            return False
        return item.path == self._report or (item.path / "grades.csv").exists()


def _misfit(file: Item) -> Entry:
    problem = file.problem or f"{file.name} is neither a .py file nor a zip archive"
    return Entry(file.name.partition(".")[0], file.origin, problem)


def _is_package(folder: Item) -> bool:
    return any(child.name == "__init__.py" for child in folder.children)


def _has_handout(folder: Item) -> bool:
    return any(child.name in HANDOUT_NAMES for child in folder.children)


def _exported(folder: Item) -> list[Item]:
    """The students of an export. A student's own `log_2023_11_5.txt` does not make one."""
    students = _exports.students(folder)
    enough = 2 if _has_handout(folder) else 1
    return students if sum(map(has_player, students)) >= enough else []


def _members(folder: Item) -> list[Item]:
    """What would each be a student if the folder held a class: not a helper, a test or a note."""
    modules = [child for child in folder.children if child.is_python]
    helpers = [helper for module in modules for helper in _entry.helpers(module, folder)]
    stems = {module.stem for module in modules}

    def is_member(child: Item) -> bool:
        if child in helpers or child.name == "__init__.py":
            return False
        if child.is_container or child.problem or child.suffix in PACKED or defines_player(child):
            return True
        runs_another = not stems.isdisjoint(_entry.imports(child) - {child.stem})
        return child.is_python and not (runs_another and OWN_PART.search(child.stem))

    return list(filter(is_member, folder.children))


def _owners(folder: Item) -> list[Item]:
    """The members that have a player or the handout's file, without spare copies and versions."""

    def is_attempt(member: Item) -> bool:
        return has_player(member) or any(way[-1].name in HANDOUT_NAMES for way in member.walk())

    players = list(filter(is_attempt, _members(folder)))
    distinct = [p for p in players if not (SPARE_COPY.search(p.stem) or OWN_PART.search(p.stem))]
    return distinct or players[:1]


def _is_one_submission(folder: Item) -> bool:
    owners = _owners(folder)
    if len(owners) > 1 or _exported(folder):
        return False
    if owners and owners[0].is_container:
        is_part = owners[0].name == "src" or OWN_PART.search(owners[0].name)
        return bool(is_part) or _is_package(folder)
    files = [member for member in _members(folder) if not member.is_folder]
    if owners and (owners[0].name in HANDOUT_NAMES or _is_package(folder)):
        return True
    return len(files) == 1 and files[0].is_python


def _class_size(folder: Item) -> int:
    """How many students with a player the folder would have, if it were a class or a section."""
    owners = _exported(folder) or _owners(folder)
    inner = [owner for owner in owners if owner.is_container]
    if len(owners) == len(inner) == 1:
        return _class_size(inner[0])
    return 1 if len(inner) < 2 and _has_handout(folder) else len(owners)


def _sections(members: list[Item]) -> list[Item]:
    """The members that hold students, and are not students themselves.

    A folder with two players may be either. So the students that such folders would give are
    weighed against the folders that hold one player's file, and are plainly a student's.
    """
    folders = [member for member in members if member.is_container]
    sizes = {folder: _class_size(folder) for folder in folders}
    plain = [f for f in folders if sizes[f] == 1 and any(map(defines_player, f.children))]
    in_groups = sum(size for size in sizes.values() if size > 1)
    are_sections = in_groups > len(plain) + sum(map(_has_handout, plain))

    def is_section(folder: Item) -> bool:
        inner = _members(folder)
        if sizes[folder] > 1 or not inner:
            return are_sections and bool(inner)
        if _is_one_submission(folder):
            return are_sections and inner[0].is_python and not _has_handout(folder)
        return are_sections or (len(members) == 1 and sum(i.is_container for i in inner) > 1)

    return [folder for folder in folders if _exported(folder) or is_section(folder)]


def with_distinct_names(entries: list[Entry], earlier: dict[str, str]) -> list[Entry]:
    """Gives names that are safe as file names, and differ even where letter case is ignored.

    `earlier` has the file of each name in the report. A file that is graded again keeps its name.
    """
    entries = list({(entry.name, entry.origin): entry for entry in entries}.values())
    counts = Counter([entry.name for entry in entries] + list(earlier))
    origins = Counter(entry.origin for entry in entries if entry.files)
    names: dict[int, str] = {}
    for index, entry in enumerate(entries):
        own = [name for name, file in earlier.items() if file == str(entry.origin)]
        if len(own) == 1 and entry.files and origins[entry.origin] == 1:
            names[index] = _safe(own[0])
    taken = {name.casefold() for name in names.values()}
    for index, entry in enumerate(entries):
        if index not in names:
            # As in `teeko-cs540 */game.py`, where only the folders tell the students apart.
            is_common = counts[entry.name] > 1 and f"{entry.name}.py" in HANDOUT_NAMES
            base = name = _safe(entry.origin.parent.name if is_common else entry.name)
            number = 1
            while name.casefold() in taken:
                number += 1
                name = f"{base} ({number})"
            taken.add(name.casefold())
            names[index] = name
    return [replace(entry, name=names[index]) for index, entry in enumerate(entries)]


def _safe(name: str) -> str:
    name = "".join(c if c.isprintable() and c not in '/\\:*?"<>|' else "_" for c in name)
    return name.encode()[:MOST_NAME_BYTES].decode(errors="ignore") or "submission"
