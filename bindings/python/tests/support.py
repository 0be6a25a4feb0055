"""The wheel's own command, and the project's expected values."""

import csv
import json
import subprocess
import sys
import sysconfig
from collections import defaultdict
from pathlib import Path

CHECKOUT = Path(__file__).parents[3]
COMMAND = Path(sysconfig.get_path("scripts")) / "teeko"
LOST_IN_2 = "...../.rb.r/..b../.bb../.r.r. r"
GAME = "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2 b4-a4 c4-b3"


def run(*words, stdin=""):
    words = list(map(str, words))
    return subprocess.run(
        words, input=stdin, capture_output=True, text=True, timeout=120, check=False
    )


def command_lines(*arguments, stdin=""):
    done = run(COMMAND, *arguments, "--json", stdin=stdin)
    assert done.stdout, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def command_json(*arguments, stdin=""):
    (only,) = command_lines(*arguments, stdin=stdin)
    return only


def python(source):
    return run(sys.executable, "-c", source)


def keywords(flags):
    pairs = (flag.split() for flag in flags.split("--")[1:])
    return {name.replace("-", "_"): value[0] if value else True for name, *value in pairs}


def expected(name):
    """The rows of a table by their rule flags, for the boards that solve at once."""
    by_rules = defaultdict(list)
    for folder in ("expected", "expected/shapes"):
        if not (file := CHECKOUT / "data" / folder / name).exists() and by_rules:
            continue
        with file.open() as table:
            for row in csv.DictReader(table, delimiter="\t"):
                if int(keywords(row["rules"]).get("board", 5)) <= 5:
                    by_rules[row["rules"]].append(row)
    return by_rules
