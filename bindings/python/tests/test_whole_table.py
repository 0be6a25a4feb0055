"""`Database.positions`, the script that is built on it, and the books for a draw."""

import csv
import io
import sys

import numpy as np
import pytest
from support import CHECKOUT, COMMAND, command_json, expected, keywords, run

import teeko


@pytest.mark.parametrize("options", [{"board": 4}, {"game": "dao"}])
def test_the_batches_are_the_commands_rows(opened, options):
    db = opened(**options)
    batches = list(db.positions(outcome="loss", batch=1000))
    assert {len(batch) for batch in batches[:-1]} == {1000}
    text = run(COMMAND, "export", "--rules", db.rules, "--outcome=loss").stdout
    rows = [(row["position"], int(row["weight"])) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [
        (str(sample.position), weight) for b in batches for sample, weight in zip(b, b.weights)
    ]
    for batch in batches:
        assert np.array_equal(db.values(batch.boards, batch.to_move).plies, batch.plies)
        assert np.array_equal(db.symmetry_ids(batch.boards, batch.to_move), batch.symmetry_ids)
    assert np.array_equal(batch[::2].weights, batch.weights[::2])


def test_a_batch_may_hold_the_whole_table_or_nothing(opened):
    db = opened(board=4)
    (whole,) = db.positions(batch=10**12)
    assert whole.weights.sum() == sum(row.count for row in db.stats().histogram)
    assert not list(db.positions(stones=3, phase="move"))
    with pytest.raises(teeko.InputError, match="batch"):
        db.positions(batch=0)


def test_the_zugzwangs_are_those_that_another_program_found():
    for flags, rows in expected("zugzwangs.tsv").items():
        done = run(
            sys.executable, CHECKOUT / "examples/zugzwangs.py", teeko.Rules(**keywords(flags))
        )
        printed = [line.split("\t")[:3] for line in done.stdout.splitlines()[1:]]
        assert printed == [list(row.values())[1:] for row in rows], done.stderr


def test_a_draw_has_ranked_moves_and_a_book(db):
    best = db.query().moves[0]
    assert (str(best.move), best.replies, best.losing_replies) == ("c3", 24, 20)
    book = db.strategy(side="red")
    assert book.to_dict() == command_json("strategy", "--as=red")
    assert (book.winner, book.plies, book.entries[0].plies) == (None, None, None)
    with pytest.raises(teeko.InputError, match='side="black"'):
        db.strategy()
    with pytest.raises(teeko.InputError, match="side"):
        db.strategy(side="green")
