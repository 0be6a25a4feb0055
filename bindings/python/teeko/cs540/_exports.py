"""Tells the students apart in a folder that Canvas, Moodle or Gradescope has exported."""

from __future__ import annotations

import contextlib
import json
import re
from collections import defaultdict
from pathlib import Path

from ._entry import SUPERSEDED
from ._items import Item

# As in `leeann_LATE_102_9002_game-1.py`, or `leeann_102_text.html` for an answer without a file.
CANVAS = re.compile(
    r"(?P<name>.+?)_(?:LATE_)?(?P<id>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>[^.].*)|(?:text|link)\.html)",
    re.IGNORECASE,
)
# Canvas adds `-1` to a name that it has seen, and a browser adds ` (1)`.
RESUBMITTED = re.compile(r"(-\d+| ?\(\d+\)){1,2}(?=\.\w+$)")
# As in `Ann Lee_102_assignsubmission_file_`, which is a folder or the start of a file's name.
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>[^.].*)?")

GRADESCOPE_INDEX = "submission_metadata.yml"
GRADESCOPE_FIELD = re.compile(r"  (?P<opens>- |  ):(?P<key>\w+):(?P<value>.*)")


def students(folder: Item) -> list[Item]:
    """A folder for each student that the export names, with the files as the student named them."""
    return _gradescope(folder) or _by_prefix(folder)


def id_in(path: str) -> str:
    """The student's id in the path of a file from Canvas or Moodle, or else nothing."""
    matches = (MOODLE.fullmatch(name) or CANVAS.fullmatch(name) for name in Path(path).parts[::-1])
    return next((match["id"] for match in matches if match), "")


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
    if len(uploads) == 1 and len(set(numbers)) < len(numbers):
        return []
    return [
        folder.with_children(name, _latest(files), key) for (name, key), files in uploads.items()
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
    submitters: list[dict[str, str]] = []
    submission = section = ""
    with index.path.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in map(str.rstrip, lines):
            submission = line[:-1] if line.startswith("submission_") else submission
            # Earlier submissions and test results have names too, in other sections.
            section = line if line.startswith("  :") else section
            if section == "  :submitters:" and (field := GRADESCOPE_FIELD.fullmatch(line)):
                if field["opens"] == "- " or not submitters:
                    submitters.append({"folder": submission})
                submitters[-1][field["key"]] = _unquoted(field["value"].strip())
    return [
        folder.with_children(
            each.get("name") or each["folder"],
            [children[each["folder"]]] if each["folder"] in children else [],
            each.get("sid") or each.get("email") or each["folder"],
        )
        for each in submitters
    ]


def _unquoted(text: str) -> str:
    """The value of a YAML scalar."""
    if text.startswith('"'):
        with contextlib.suppress(ValueError):
            return str(json.loads(text.replace("\\x", "\\u00")))
    return text[1:-1].replace("''", "'") if text.startswith("'") else text
