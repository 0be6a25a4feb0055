"""Makes classes of submissions, and reads their reports."""

import csv
import io
import zipfile
from pathlib import Path

from support import COMMAND, run

CS540 = COMMAND.with_name("teeko-cs540")
GOOD = Path(__file__).with_name("cs540_player.py").read_text()
CRITERIA = ["loaded", "legal", "state_kept", "in_time", "beats_random", "game_value"]


def player(extra):
    return GOOD.replace("# EXTRA", extra)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, text in files.items():
            writer.writestr(name, text)
    return archive.getvalue()


def rows_of(report):
    with (report / "grades.csv").open(encoding="utf-8", newline="") as table:
        return {row["name"]: row for row in csv.DictReader(table)}


def verdicts(row):
    return "".join({"true": "+", "false": "-", "": " "}[row[name]] for name in CRITERIA)


def graded(tmp_path, files, *flags):
    """Each submission's verdicts, and its feedback as one line."""
    report = tmp_path / "report"
    done = run(
        CS540, write(tmp_path / "class", files), "--report", report, "--positions=12", *flags
    )
    assert done.returncode == 0, done.stderr
    rows = rows_of(report)
    assert f"[{len(rows)}/{len(rows)}]" in done.stderr
    feedback = {
        file.stem: " ".join(file.read_text("utf-8").split()) for file in report.glob("*.txt")
    }
    return {name: verdicts(row) for name, row in rows.items()}, feedback
