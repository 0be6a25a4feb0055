"""The files, folders and zip archives that a teacher gives, as one tree that is read on demand."""

from __future__ import annotations

import copy
import errno
import os
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

TOOL_FOLDERS = ("__pycache__", "__MACOSX", "node_modules", "site-packages")

MOST_SOURCE_BYTES = 1 << 20
# The limits on one submission, and on an archive inside a folder or another archive.
MOST_FILES = 5_000
MOST_MEGABYTES = 100
# The limits on all the archives of a run together.
MOST_UNPACKED_FILES = 100_000
MOST_UNPACKED_MEGABYTES = 2_000
MOST_NESTED_ARCHIVES = 3
MOST_NESTED_FOLDERS = 30


class Refusal(Exception):
    """What was given cannot be graded at all. The text says why, and what to do."""


class Unpacker:
    """Unpacks archives into a scratch folder, within the limits of one run."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._archives = self._files = self._bytes = 0

    def unpack(self, item: Item) -> Path:
        """Raises ValueError if the fault is in this archive alone."""
        if item.archives_above == MOST_NESTED_ARCHIVES:
            raise ValueError(f"it is inside {MOST_NESTED_ARCHIVES} other archives")
        self._archives += 1
        folder = self._scratch / str(self._archives)
        folder.mkdir()
        try:
            with zipfile.ZipFile(item.path) as archive:
                # The standard library keeps each file inside the folder and within its stated size.
                archive.extractall(folder, self._admit(item, archive.infolist()))
        except Refusal:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            raise ValueError(str(error).replace(str(folder), item.name)) from error
        return folder

    def _admit(self, item: Item, listed: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
        for member in listed:
            member.filename = member.filename.replace("\\", "/")
            if member.filename.count("/") > MOST_NESTED_FOLDERS:
                raise ValueError(f"its folders are more than {MOST_NESTED_FOLDERS} deep")
        members = [m for m in listed if set(m.filename.split("/")).isdisjoint(TOOL_FOLDERS)]
        size = sum(member.file_size for member in members)
        if not item.is_given and (excess := too_large(len(members), size)):
            raise ValueError(excess)
        self._files += len(members)
        self._bytes += size
        if self._files > MOST_UNPACKED_FILES or self._bytes > MOST_UNPACKED_MEGABYTES * 10**6:
            raise Refusal(
                f"with {item.origin}, the archives hold more than {MOST_UNPACKED_FILES:,} files or "
                f"{MOST_UNPACKED_MEGABYTES:,} MB. Unpack it yourself, or grade the class in parts"
            )
        return members


def too_large(files: int, size: int) -> str | None:
    """What a submission of this many files and bytes is told, if it is past a limit."""
    if files > MOST_FILES or size > MOST_MEGABYTES * 10**6:
        return f"it holds more than {MOST_FILES:,} files or {MOST_MEGABYTES} MB"
    return None


class Item:
    """A file, a folder or an archive. A link is never followed, unless the teacher gave it."""

    def __init__(self, path: Path, origin: Path, unpacker: Unpacker, archives_above: int = 0):
        self.path = path
        """Where it can be read, which may be in the scratch folder."""
        self.origin = origin
        """Where the teacher finds it, which may be in an archive."""
        self.name = origin.name
        self.unpacker = unpacker
        self.archives_above = archives_above
        self.is_given = False
        self.student_id = ""
        """The id of the student whose folder this is, if an export gives one."""
        self.problem: str | None = None
        if os.path.islink(path):
            self.problem = f"{self.name} is a link, and only a link given as a path is followed"
        elif not (os.access(path, os.R_OK) and (path.is_file() or path.is_dir())):
            self.problem = f"{self.name} cannot be read"
        self.is_folder = not self.problem and path.is_dir()
        self.is_archive = not (self.problem or self.is_folder) and self.suffix == ".zip"

    @classmethod
    def given(cls, path: Path, unpacker: Unpacker) -> Item:
        item = cls(path.resolve(), Path(os.path.abspath(path)), unpacker)
        item.is_given = True
        return item

    def with_children(self, name: str, children: list[Item], student_id: str = "") -> Item:
        """A folder in the place of this one, with another name and only these children."""
        folder = copy.copy(self)
        folder.name, folder.children, folder.student_id = name, children, student_id
        folder.is_folder, folder.is_archive = True, False
        return folder

    def renamed(self, name: str) -> Item:
        item = copy.copy(self)
        item.name = name
        return item

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def stem(self) -> str:
        return self.name if self.is_folder else os.path.splitext(self.name)[0]

    @property
    def is_container(self) -> bool:
        return self.is_folder or self.is_archive

    @property
    def is_python(self) -> bool:
        return self.suffix == ".py" and not (self.is_folder or self.problem)

    @cached_property
    def children(self) -> list[Item]:
        """What a folder or an archive holds, but for what an editor, an archiver or Python made."""
        if not self.is_container:
            return []
        try:
            folder = self.unpacker.unpack(self) if self.is_archive else self.path
        except ValueError as error:
            self.problem = f"{self.origin.name} cannot be unpacked: {error}"
            return []
        above = self.archives_above + self.is_archive
        paths = (path for path in sorted(folder.iterdir()) if not _is_tool(path))
        return [Item(path, self.origin / path.name, self.unpacker, above) for path in paths]

    @cached_property
    def text(self) -> str:
        """The start of a file. Empty for anything else."""
        if self.is_container or self.problem:
            return ""
        with self.path.open("rb") as source:
            return source.read(MOST_SOURCE_BYTES).decode("utf-8-sig", "replace")

    def walk(self, into_archives: bool = True) -> Iterator[list[Item]]:
        """The way down to this item and to each one beneath it, as a list that starts here."""
        yield [self]
        for child in self.children:
            ways = child.walk(into_archives) if into_archives or child.is_folder else [[child]]
            yield from ([self, *way] for way in ways)


def _is_tool(path: Path) -> bool:
    is_environment = os.path.exists(path / "pyvenv.cfg") and not any(path.glob("*.py"))
    return path.name.startswith(".") or path.name in TOOL_FOLDERS or is_environment
