"""Every answer equals the command's, and the expected values."""

import inspect
import pickle

import numpy as np
import pytest
from support import GAME, LOST_IN_2, command_json, command_lines, expected, keywords

import teeko
from teeko._fields import Field, Result

POSITIONS = expected("positions.tsv")


@pytest.mark.parametrize("flags", POSITIONS)
def test_expected_positions(flags):
    db, rows = teeko.open(**keywords(flags)), POSITIONS[flags]
    texts = [row["position"] for row in rows]
    answers = [db.query(text) for text in texts]
    printed = command_lines("query", "--batch", *flags.split(), stdin="\n".join(texts))
    assert [answer.to_dict() for answer in answers] == printed

    boards = [answer.position.rows for answer in answers]
    to_move = [1 if answer.to_move == "black" else -1 for answer in answers]
    values, moves = db.values(boards, to_move), db.move_values(boards, to_move)
    for at, (row, answer) in enumerate(zip(rows, answers)):
        plies, points = (
            None if row[name] == "-" else int(row[name]) for name in ("plies", "points")
        )
        assert (answer.winner or "draw", answer.plies, answer.points) == (
            row["winner"],
            plies,
            points,
        )
        assert db.value(answer.position) == answer.value
        assert as_numbers(answer) == (values.outcome[at], values.plies[at], values.points[at])
        assert {db.rules.action(rated.move): as_numbers(rated) for rated in answer.moves} == {
            action: (moves.outcome[at, action], moves.plies[at, action], moves.points[at, action])
            for action in np.flatnonzero(moves.legal[at])
        }
        assert set(map(db.rules.move, np.flatnonzero(moves.best[at]))) == set(answer.best_moves)


def as_numbers(valued):
    outcome = {"win": 1, "draw": 0, "loss": -1}[valued.outcome]
    return outcome, -1 if valued.plies is None else valued.plies, valued.points or 0


def test_reports_equal_the_commands(opened):
    db, flags = opened(scoring="tournament"), ["--scoring", "tournament"]
    log = f"{GAME}\n\nc3 c3\n\nc3 a1"
    assert db.stats().to_dict() == command_json("stats", *flags)
    assert db.strategy(moves="c3 a1").to_dict() == command_json("strategy", "--moves=c3 a1", *flags)
    assert db.review(GAME).to_dict() == command_json("review", GAME, *flags)["games"][0]
    assert (
        db.review_log(log).to_dict()["summary"]
        == command_json("review", "-", *flags, stdin=log)["summary"]
    )
    assert [(game.number, game.ply) for game in db.review_log(log).refused] == [(2, 2)]
    assert db.verify().to_dict() == command_json("verify", *flags)
    assert db.rules.to_dict() == command_json("rules", *flags)
    samples = db.sample(30, outcome="win", plies=range(3, 10), phase="move", seed=7)
    filters = ["--outcome=win", "--plies=3-9", "--phase=move", "--seed=7", "--count=30"]
    assert [sample.to_dict() for sample in samples] == command_lines("sample", *filters, *flags)


def parts(result):
    """A result and those within it, having read every field of each."""
    yield result
    for name, _ in inspect.getmembers(type(result), lambda member: isinstance(member, Field)):
        value = getattr(result, name)
        assert (value is None) == (result.to_dict().get(name) is None), name
        for item in value[:2] if type(value) is tuple else [value]:
            assert not isinstance(item, (dict, list)), name
            if isinstance(item, Result):
                yield from parts(item)


def test_results_are_typed_throughout_and_compare_hash_and_pickle(opened):
    db = opened(scoring="tournament")
    log, proof = db.review_log(f"{GAME}\n\nz9"), opened(goals="advanced").verify()
    grade = teeko.grade(lambda position: "a1", db, positions=30, games=1)
    for whole in [
        db.query(),
        db.stats(),
        db.strategy(LOST_IN_2),
        log,
        db.sample(1)[0],
        proof,
        grade,
    ]:
        for part in parts(whole):
            assert {pickle.loads(pickle.dumps(part))} == {part}
            assert repr(part).startswith(type(part).__name__)
    assert db.query() != db.query(moves="c3")


def test_a_result_cannot_be_changed(db):
    answer = db.query(LOST_IN_2)
    answer.to_dict()["moves"].clear()
    answer.moves[0].to_dict().clear()
    assert answer.to_dict() == db.query(LOST_IN_2).to_dict()
    assert (str(answer), answer.moves[0].plies) == ("Black wins in 2 plies (1 Black turn)", 2)
    with pytest.raises(AttributeError):
        answer.outcome = "win"


def test_a_review_finds_the_blunder(db):
    review = db.review(["c3", teeko.Move("a1")])
    last = review.moves[-1]
    assert (review.turning_point, last.mark, last.after) == (
        2,
        "blunder",
        ("loss", "black", 12, None),
    )
    assert db.review("b4-a4", LOST_IN_2).start == teeko.Position(LOST_IN_2)


def test_perfect_play_takes_the_stated_plies(opened):
    db = opened(goals="advanced")
    assert teeko.Position(rules=db.rules, moves=db.main_line()).winner == "black"
    position, plies = teeko.Position(rules=db.rules), 0
    while move := db.choose(position, seed=plies):
        assert plies < 13
        position, plies = position.play(move), plies + 1
    assert (position.winner, plies) == ("black", 13)
    assert len({db.choose(level="beginner", seed=seed) for seed in range(20)}) > 1


def test_steeles_variants_are_proved():
    proof = teeko.verify()
    assert proof
    assert proof.to_dict() == command_json("verify")


def test_reachable_positions_are_counted_only_when_asked(opened):
    db = opened(board=4)
    stats = db.stats(reachable=True)
    assert (stats.reachable.positions, stats.reachable.classes) == (2_400_087, 301_114)
    assert stats.to_dict() == command_json("stats", "--board", "4", "--reachable")
    assert db.stats().reachable is None
