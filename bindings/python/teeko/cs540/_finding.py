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
    r"|readme|extra.?credit|teeko|project|cs.?540|(v|version|part|try) ?\d\d?(?!\d)"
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
        if not _is_section(item, files_are_students=False):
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
        if names := {_own_name(m).casefold() for m in members if m.is_python} - {"game"}:
            documents = (c for c in rest if c.suffix in DOCUMENTS and c not in members)
            members += [d for d in documents if _own_name(d).casefold() not in ("", *names)]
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
    return re.sub(r"^[\W_]+|[\W_]+$", "", OWN_PART.sub("", item.stem))


def _has_work(item: Item) -> bool:
    return has_player(item) or any(way[-1].name in HANDOUT_NAMES for way in item.walk())


def _owners(members: list[Item]) -> list[Item]:
    """The members that have a player or the handout's file, with one for all versions of a name."""
    by_name: dict[str, Item] = {}
    for member in filter(_has_work, members):
        if _own_name(member) not in by_name or member.name in HANDOUT_NAMES:
            by_name[_own_name(member)] = member
    return [member for name, member in by_name.items() if name] or list(by_name.values())


def _is_section(folder: Item, files_are_students: bool) -> bool:
    """Whether a folder holds several students, at any depth."""
    members = _members(folder)
    owners = _owners(members)
    named = [member for member in members if member.is_container and _own_name(member)]
    if _exported(folder) or sum(owner in named for owner in owners) > 1:
        return True
    if not all(owner.is_container for owner in owners):
        return files_are_students and len(owners) > 1
    # A folder beside a student's is a classmate's, even if it has nothing to grade.
    if len(set(map(_own_name, named))) > 1 and any(map(_has_work, named)):
        return True
    return any(_is_section(member, files_are_students) for member in filter(_has_work, members))


def _is_one_submission(folder: Item) -> bool:
    """Whether a path that the teacher gives is one student's, and is not a class of one or more."""
    members = _members(folder)
    owner = next(iter(_owners(members)), None)
    if _is_section(folder, files_are_students=True):
        return False
    if owner and (owner.name in HANDOUT_NAMES or _is_package(folder)):
        return True
    if owner and owner.is_container:
        return not _own_name(owner) and _is_one_submission(owner)
    files = [member for member in members if not member.is_folder]
    return len(files) == 1 and files[0].is_python


def _sections(members: list[Item]) -> list[Item]:
    """The members of a class that hold students, and are not students themselves."""
    folders = [member for member in members if member.is_container]
    if len(members) == len(folders) == 1 and not _own_name(folders[0]):
        return folders
    # Where students have folders, several files with a player are one student's attempts.
    files_are_students = len(folders) == 1 or not any(map(_has_handout, folders))
    sections = [
        folder
        for folder in folders
        if _is_section(folder, files_are_students)
        or (SECTION.fullmatch(folder.stem) and _members(folder) and not _has_handout(folder))
    ]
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
