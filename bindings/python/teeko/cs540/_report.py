"""The folder of `--report`: the feedback for each submission, and the table of grades.

It replaces only what it wrote itself, and keeps the rows of the students who are not graded again.
"""

from __future__ import annotations

import csv
import io
import os
import re
import tempfile
import zlib
from pathlib import Path

from .. import Rules
from ._feedback import printable, remark
from ._grading import Result
from ._items import Refusal

COLUMNS = [
    *("name", "loaded", "legal", "state_kept", "in_time", "beats_random", "game_value"),
    *("kept_share", "kept_margin", "file", "remark", "goals"),
]
# What a spreadsheet would take for the start of a formula.
FORMULA = r"""(?=\s*[-=+@"])"""

Row = dict[str, str]


class Report:
    """Is complete after each call of `add`, so an interrupted run keeps its finished rows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.table = folder / "grades.csv"

    def files_by_name(self) -> dict[str, str]:
        """The file that each row of an earlier run was graded from."""
        _, rows = self._read_table()
        return {re.sub(f"^'{FORMULA}", "", row["name"]): row["file"] for row in rows}

    def prepare(self, names: list[str]) -> None:
        """Fails now, and not after hours of grading, if a result could not be written."""
        for name in names:
            self._feedback_file(name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            cause = f"cannot write in {self.folder}: {error.strerror}"
            raise OSError(f"{cause}. Choose another folder") from None

    def add(self, result: Result, rules: Rules, feedback: str) -> None:
        columns, rows = self._read_table()
        self._write(self._feedback_file(result.entry.name), _signed(feedback))
        new = _row(result, rules)
        # Any column that the teacher has added keeps its cell.
        if old := next((row for row in rows if row["name"] == new["name"]), None):
            old.update(new)
        else:
            rows.append(new)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(columns + COLUMNS)), lineterminator="\n")
        writer.writeheader()
        writer.writerows(sorted(rows, key=lambda row: row["name"].casefold()))
        self._write(self.table, text.getvalue())

    def _read_table(self) -> tuple[list[str], list[Row]]:
        if not self.table.exists():
            return [], []
        try:
            with self.table.open(encoding="utf-8-sig", newline="") as text:
                reader = csv.DictReader(text, restval="")
                rows, columns = list(reader), list(reader.fieldnames or [])
        except (UnicodeError, csv.Error):
            raise _not_ours(self.table) from None
        is_ours = set(columns) >= set(COLUMNS) - {"goals"} and len(set(columns)) == len(columns)
        if not is_ours or any(None in row for row in rows):
            raise _not_ours(self.table)
        return columns, rows

    def _feedback_file(self, name: str) -> Path:
        file = self.folder / f"{name}.txt"
        if file.exists():
            text = file.read_text("utf-8", "replace")
            if text != _signed(text.rpartition("\nChecksum: ")[0]):
                raise _not_ours(file)
        return file

    def _write(self, file: Path, text: str) -> None:
        partial = self.folder / f".teeko-cs540-{os.getpid()}"
        try:
            partial.write_bytes(text.encode())
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)


def _not_ours(file: Path) -> Refusal:
    return Refusal(
        f"{file} is not as teeko-cs540 wrote it, so it is left alone. "
        "Move it away, or give --report another folder"
    )


def _signed(feedback: str) -> str:
    """Adds a last line, by which a later run can tell whether anyone has edited the text."""
    return f"{feedback}\nChecksum: {zlib.crc32(feedback.encode()):08x}\n"


def _row(result: Result, rules: Rules) -> Row:
    row = dict.fromkeys(COLUMNS, "")
    verdicts = result.criteria().items()
    row |= {name: str(passed).lower() for name, passed in verdicts if passed is not None}
    if grade := result.suite_grade:
        row |= {"kept_share": f"{grade.kept_share:.4f}", "kept_margin": f"{grade.kept_margin:.4f}"}
    entry = result.entry
    texts = {
        "name": entry.name,
        "file": entry.origin,
        "remark": remark(result),
        "goals": rules.goals,
    }
    return row | {
        column: re.sub(f"^{FORMULA}", "'", printable(str(text))) for column, text in texts.items()
    }
