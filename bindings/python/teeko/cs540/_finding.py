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
        if not _is_section(item, beside=[item]):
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
        tables = (child for child in item.children if child.name == "grades.csv")
        return item.path == self._report or any("kept_share" in table.text for table in tables)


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


def _owners(folder: Item) -> dict[Item, int]:
    """The members that have a player or the handout's file, with one for all versions of a name.

    Each comes with its class size. To count that again would double the work at every depth.
    """
    by_name: dict[str, Item] = {}
    sizes: dict[Item, int] = {}
    for member in _members(folder):
        if has_player(member) or any(way[-1].name in HANDOUT_NAMES for way in member.walk()):
            sizes[member] = _class_size(member)
            name = _without_version(member.stem) if sizes[member] < 2 else member.name
            if name not in by_name or member.name in HANDOUT_NAMES:
                by_name[name] = member
    owners = [member for name, member in by_name.items() if name] or by_name.values()
    return {owner: sizes[owner] for owner in owners}


def _without_version(name: str) -> str:
    """`game` for `game_old2`, and nothing for `v2` or `tests`."""
    rest = OWN_PART.sub("", SPARE_COPY.sub("", name))
    return name if rest == name else re.sub(r"^[\W\d_]+|[\W\d_]+$", "", rest)


def _is_one_submission(folder: Item) -> bool:
    owners = list(_owners(folder))
    if len(owners) > 1 or _exported(folder) or _class_size(folder) > 1:
        return False
    if owners and owners[0].is_container:
        return _without_version(owners[0].name) in ("", "src") or _is_package(folder)
    if owners and (owners[0].name in HANDOUT_NAMES or _is_package(folder)):
        return True
    files = [member for member in _members(folder) if not member.is_folder]
    return len(files) == 1 and files[0].is_python


def _class_size(folder: Item) -> int:
    """How many students with a player the folder would have, if it were a class."""
    if exported := _exported(folder):
        # An export names its students, so each counts once, whatever their files hold.
        return len(exported)
    owners = _owners(folder)
    inner = [size for owner, size in owners.items() if owner.is_container]
    return inner[0] if len(owners) == len(inner) == 1 else len(owners)


def _is_section(folder: Item, beside: list[Item]) -> bool:
    """Whether a folder of a class plainly holds students. `beside` are the class's other folders."""
    owners = _owners(folder)
    inner = [owner for owner in owners if owner.is_container]
    if _exported(folder) or len(inner) > 1:
        return True
    if len(owners) == len(inner) == 1 and _is_section(inner[0], beside):
        return True
    if not beside:
        # A class one folder down, even if only one of its students has a player.
        folders = [m for m in _members(folder) if m.is_container and _without_version(m.name)]
        return not _is_one_submission(folder) and (len(owners) > 1 or len(folders) > 1)
    # Several files with a player may be several students, or one student's attempts.
    return len(owners) > 1 and not any(map(_has_handout, [folder, *beside]))


def _sections(members: list[Item]) -> list[Item]:
    """The members that hold students, and are not students themselves."""
    folders = [member for member in members if member.is_container]
    sections = [f for f in folders if _is_section(f, [other for other in folders if other != f])]
    others = [folder for folder in folders if folder not in sections]
    # Where there are no students beside the sections, a folder with one student is a section too.
    if len(sections) > 0 and not any(map(_has_handout, others)):
        students = [o for o in others if not _members(o) or _is_one_submission(o)]
        if len(students) <= len(sections):
            return [folder for folder in folders if _members(folder) or folder in sections]
    return sections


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
            folder = entry.origin.parent.name
            is_unclear = counts[entry.name] > 1 or folder in earlier
            is_handout = f"{entry.name}.py" in HANDOUT_NAMES
            base = name = _safe(folder if is_unclear and is_handout else entry.name)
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
