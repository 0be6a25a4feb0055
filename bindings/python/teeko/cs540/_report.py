"""The folder of `--report`: the feedback for each submission, and the table of grades."""

from __future__ import annotations

import csv
import io
import tempfile
from pathlib import Path

from ._feedback import printable
from ._grading import Result

COLUMNS = [
    *("name", "loaded", "legal", "state_kept", "in_time", "beats_random", "game_value"),
    *("kept_share", "kept_margin", "file", "remark"),
]


class Report:
    """Is complete after each call of `add`, so an interrupted run keeps its finished rows."""

    def __init__(self, folder: Path) -> None:
        """Raises OSError at once if the folder cannot be written."""
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        self.folder = folder
        self.table = folder / "grades.csv"
        self._rows: list[dict[str, str]] = []

    def add(self, result: Result, feedback: str) -> None:
        self._write(self.folder / f"{result.entry.name}.txt", feedback)
        self._rows.append(_row(result))
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(sorted(self._rows, key=lambda row: row["name"].casefold()))
        self._write(self.table, text.getvalue())

    def _write(self, file: Path, text: str) -> None:
        partial = self.folder / ".partial"
        try:
            partial.write_text(text, encoding="utf-8")
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)


def _row(result: Result) -> dict[str, str]:
    verdicts = result.criteria().items()
    row = {name: str(passed).lower() for name, passed in verdicts if passed is not None}
    if result.load_error is None:
        row |= {name: f"{result.report[name]:.4f}" for name in ("kept_share", "kept_margin")}
    crash = next((note["crash"] for note in result.notes if "crash" in note), None)
    remark = result.load_error or crash or result.game_value_error or result.load_warning
    texts = {"name": result.entry.name, "file": result.entry.file, "remark": remark}
    return row | {column: _as_text(str(text or "")) for column, text in texts.items()}


def _as_text(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would take for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@", '"')) else text
