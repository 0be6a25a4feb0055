"""Tells the students apart in a folder that Canvas, Moodle or Gradescope has exported."""

from __future__ import annotations

import contextlib
import json
import re
from collections import Counter, defaultdict

from ._entry import SUPERSEDED
from ._items import Item

# As in `leeann_LATE_102_9002_game-1.py`, or `leeann_102_text.html` for an answer without a file.
CANVAS = re.compile(
    r"(?P<name>.+?)_(?:LATE_)?(?P<id>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>[^.].*)|(?:text|link)\.html)",
    re.IGNORECASE,
)
RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")
# As in `Ann Lee_102_assignsubmission_file_`, which is a folder or the start of a file's name.
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>[^.].*)?")

GRADESCOPE_INDEX = "submission_metadata.yml"
GRADESCOPE_LINE = re.compile(r"(?P<folder>submission_\d+):|  (?:- |  ):name: (?P<name>.+)")


def students(folder: Item) -> list[Item]:
    """A folder for each student that the export names, with the files as the student named them."""
    return _gradescope(folder) or _by_prefix(folder)


def _by_prefix(folder: Item) -> list[Item]:
    uploads: dict[tuple[str, str], list[tuple[int, Item]]] = defaultdict(list)
    for child in folder.children:
        if found := MOODLE.fullmatch(child.name):
            number, name = 0, found["file"]
        elif not child.is_folder and (found := CANVAS.fullmatch(child.name)):
            number, name = int(found["upload"] or 0), RESUBMITTED.sub("", found["file"] or "")
        else:
            continue
        name = name if name and not name.startswith(".") else child.name
        uploads[found["name"], found["id"]].append((number, child.renamed(name)))
    # Canvas gives each file a number of its own, which `hw_2023_11_ann.py` and its like lack.
    numbers = [number for files in uploads.values() for number, _ in files if number]
    if len(uploads) == 1 and len(numbers) > 1 and len(set(numbers)) == 1:
        return []
    namesakes = Counter(name for name, _ in uploads)
    return [
        folder.with_children(f"{name} ({key})" if namesakes[name] > 1 else name, _latest(files))
        for (name, key), files in uploads.items()
    ]


def _latest(uploads: list[tuple[int, Item]]) -> list[Item]:
    """The files, with each one that was uploaded again later renamed as old."""
    files: dict[str, Item] = {}
    for _, file in sorted(uploads, key=lambda upload: -upload[0]):
        name = SUPERSEDED + file.origin.name if file.name in files else file.name
        files[name] = file.renamed(name)
    return list(files.values())


def _gradescope(folder: Item) -> list[Item]:
    children = {child.name: child for child in folder.children}
    index = children.get(GRADESCOPE_INDEX)
    if index is None or index.problem or index.is_folder:
        return []
    found = []
    submission = section = ""
    with index.path.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in map(str.rstrip, lines):
            # Earlier submissions and test results have names too, in other sections.
            section = line if line.startswith("  :") else section
            if match := GRADESCOPE_LINE.fullmatch(line):
                submission = match["folder"] or submission
                if match["name"] and section == "  :submitters:":
                    files = [children[submission]] if submission in children else []
                    found.append(folder.with_children(_unquoted(match["name"]), files))
    return found


def _unquoted(text: str) -> str:
    """The value of a YAML scalar."""
    if text.startswith('"'):
        with contextlib.suppress(ValueError):
            return str(json.loads(text.replace("\\x", "\\u00")))
    return text[1:-1].replace("''", "'") if text.startswith("'") else text
