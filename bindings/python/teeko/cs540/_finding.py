"""Finds the students in the paths that a teacher gives, without running any file."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from . import _entry, _exports
from ._entry import HANDOUT_NAMES, Entry, defines_player, has_player
from ._items import Item, Refusal, Unpacker

# Files that are probably someone's submission, but cannot be run as they are.
PACKED = (".tar", ".gz", ".tgz", ".rar", ".7z", ".ipynb")
# In a class of single files, these are what a student sent in place of a program.
DOCUMENTS = (".pdf", ".doc", ".docx", ".java")
# Words for a version or a part of one student's work, which are not the names of students.
OWN_PART = re.compile(
    r"(?<![a-z])(tests?|main|run|play|driver|starter|template|src|code|docs?|data|report|handout"
    r"|readme|extra.?credit|teeko|project|submission|unzipped|unpacked|cs.?540|(v|version|part|try) ?\d\d?(?!\d)"
    r"|(final|draft|copy|old|backup|bak|orig|hw|homework|assignment)( ?\d\d?(?!\d))?)(?![a-z])",
    re.IGNORECASE,
)
SECTION = re.compile(r"(late|sec|section|lec|lecture)[ _-]?\d*", re.IGNORECASE)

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
        if not _holds_students(item):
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
        if names := {_own_name(m) for m in members if m.is_python} - {"game"}:
            documents = (c for c in rest if c.suffix in DOCUMENTS and c not in members)
            members += [d for d in documents if _own_name(d) not in ("", *names)]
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
    return students if len(students) >= enough and any(map(has_player, students)) else []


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


def _own_name(item: Item) -> str:
    """What of a name could be a student's: `ann` of `ann_hw9_old`, and nothing of `v2`."""
    return re.sub(r"^[\W_]+|[\W_]+$", "", OWN_PART.sub("", item.stem)).casefold()


def _has_work(item: Item) -> bool:
    return has_player(item) or any(way[-1].name in HANDOUT_NAMES for way in item.walk())


def _owners(members: list[Item]) -> list[Item]:
    """The members that have a player or the handout's file, with one for all versions of a name."""
    by_name: dict[str, Item] = {}
    for member in filter(_has_work, members):
        if _own_name(member) not in by_name or member.name in HANDOUT_NAMES:
            by_name[_own_name(member)] = member
    return [member for name, member in by_name.items() if name] or list(by_name.values())


def _holds_students(folder: Item) -> bool:
    """Whether a folder is an export or has two students' folders, perhaps in one folder more."""
    members = _members(folder)
    owners = _owners(members)
    if _exported(folder) or sum(owner.is_container for owner in owners) > 1:
        return True
    inner = filter(_has_work, members) if all(owner.is_container for owner in owners) else []
    return any(map(_holds_students, inner))


def _may_hold_students(folder: Item) -> bool:
    """Whether a folder could as well hold two students as one student's files or attempts."""
    named = [member for member in _members(folder) if _own_name(member)]
    has_two = len(set(map(_own_name, named))) > 1
    return has_two and any(map(_has_work, named)) and not _has_handout(folder)


def _is_plainly_one(item: Item) -> bool:
    """Whether no name on the way down to the player could be another student's."""
    if not item.is_container or _has_handout(item) or _is_package(item):
        return True
    owners = _owners(_members(item))
    names = ("", _own_name(item))
    return bool(owners) and all(_own_name(o) in names and _is_plainly_one(o) for o in owners)


def _is_one_submission(folder: Item) -> bool:
    """Whether a path that the teacher gives is one student's, and is not a class of one or more."""
    members = _members(folder)
    owners = _owners(members)
    if len(owners) > 1 or _holds_students(folder):
        return False
    if owners and (owners[0].name in HANDOUT_NAMES or _is_package(folder)):
        return True
    if owners and owners[0].is_container:
        is_part = _own_name(owners[0]) in ("", _own_name(folder))
        return is_part and _is_one_submission(owners[0])
    files = [member for member in members if not member.is_folder]
    return len(files) == 1 and files[0].is_python


def _sections(members: list[Item]) -> list[Item]:
    """The members of a class that hold students. An unclear folder is taken for what most are."""
    folders = [member for member in members if member.is_container and _members(member)]
    if len(members) == len(folders) == 1:
        return [] if _is_one_submission(folders[0]) else folders
    sure = [folder for folder in folders if _holds_students(folder)]
    others = [member for member in members if member not in sure]
    students = [member for member in others if _has_work(member) and _is_plainly_one(member)]
    unclear = [folder for folder in folders if folder not in sure + students]
    likely = sum(map(_may_hold_students, unclear))
    if len(sure) + likely > len(students) and (sure or 2 * likely >= len(unclear)):
        return sure + unclear
    return sure + [folder for folder in unclear if SECTION.fullmatch(folder.stem)]


def with_distinct_names(entries: list[Entry], earlier: dict[str, str]) -> list[Entry]:
    """Gives names that are safe as file names, and differ even where letter case is ignored.

    `earlier` has the file of each name in the report. A file that is graded again keeps its name.
    """
    entries = list({(e.name, e.student_id, e.origin): e for e in entries}.values())
    entries = _with_namesakes_apart(entries, earlier)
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


def _with_namesakes_apart(entries: list[Entry], earlier: dict[str, str]) -> list[Entry]:
    """Adds the export's id to a name that another student has, in this run or in the report."""
    students = {(entry.name, entry.student_id) for entry in entries}
    students |= {(name, _exports.id_in(file)) for name, file in earlier.items()}
    counts = Counter(name for name, student_id in students if student_id)

    def name_of(entry: Entry) -> str:
        with_id = f"{entry.name} ({entry.student_id})"
        has_own_row = _exports.id_in(earlier.get(entry.name, "")) == entry.student_id
        is_shared = counts[entry.name] > 1 or any(n.startswith(f"{entry.name} (") for n in earlier)
        return with_id if entry.student_id and is_shared and not has_own_row else entry.name

    return [replace(entry, name=name_of(entry)) for entry in entries]


def _safe(name: str) -> str:
    name = "".join(c if c.isprintable() and c not in '/\\:*?"<>|' else "_" for c in name)
    return name.encode()[:MOST_NAME_BYTES].decode(errors="ignore") or "submission"
