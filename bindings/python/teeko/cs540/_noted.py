"""The program that `teeko-cs540` has the grader run: `python -m teeko.cs540._noted check|play`.

It runs in a scratch folder, where it reads its job from one file and adds its notes to another.
Each note is a line of JSON, with a fact that the player protocol has no room for.
"""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path
from typing import Any

from ._adapter import Adapter
from ._submission import Crash, LoadError, Submission

JOB = "job.json"
BOARDS = "boards.json"
NOTES = "notes.jsonl"


def note(**fields: object) -> None:
    with open(NOTES, "a", encoding="ascii") as notes:
        notes.write(json.dumps(fields) + "\n")


def check(submission: Submission, boards: list[Any]) -> None:
    """Notes whether the submission loads, and what its `game_value` gives as each colour."""
    started = time.monotonic()
    try:
        submission.load()
    except LoadError as error:
        note(load_error=str(error))
        return
    note(load_seconds=time.monotonic() - started, load_warning=submission.load_warning)
    try:
        values = {}
        for piece in "br":
            submission.new_player(piece)
            values[piece] = submission.call("game_values", boards=boards)["values"]
        note(game_values=values)
    except (Crash, LoadError) as crash:
        note(game_value_crash=str(crash))


def main() -> None:
    file = Path(json.loads(Path(JOB).read_bytes())["file"])
    submission = Submission(file, seed=0, verbose=False)
    if sys.argv[1] == "play":
        Adapter(submission, note=note).run(file.name)
    check(submission, json.loads(Path(BOARDS).read_bytes()))
    submission.close()


if __name__ == "__main__":
    main()
