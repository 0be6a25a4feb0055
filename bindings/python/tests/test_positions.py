"""Rules, positions and moves, and the ways to give them."""

import argparse
import copy
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from support import CHECKOUT, LOST_IN_2

import teeko
from teeko import InputError, Move, NotationWarning, Position, Rules, RulesError

LETTERS = [[cell.replace(".", " ") for cell in row] for row in LOST_IN_2[:-2].split("/")]
NUMBERS = [[{"b": 1, "r": -1, " ": 0}[cell] for cell in row] for row in LETTERS]


@pytest.mark.parametrize(
    "thing",
    [
        Rules(),
        Rules(game="dao"),
        Rules(board=7, goals=["line", "xxx/.x."], no_centre=True, drops="alternate"),
        Rules(scoring="tournament"),
        Move("c3"),
        Move("g7-f6"),
        Position(LOST_IN_2),
        Position(rules="dao", moves="a1-a3"),
        Position(rules=Rules(board=6, movement="knight"), moves="f6"),
    ],
    ids=repr,
)
def test_things_compare_hash_pickle_and_print_as_source(thing):
    twins = [pickle.loads(pickle.dumps(thing, protocol)) for protocol in range(6)]
    assert {*twins, copy.deepcopy(thing), eval(repr(thing), vars(teeko))} == {thing}
    assert thing != str(thing)


def test_equality_is_of_meaning():
    assert Rules(goals="line,square2") == Rules("5x5_standard") != Rules(no_centre=True)
    assert Position(moves="c3 b2 d4") == Position(moves="d4 b2 c3") != Position(moves="c3")
    assert Position() != Position(rules="5x5_advanced")
    assert Position(Position(), goals="advanced") == Position(rules="5x5_advanced")
    assert sorted(set(Position().legal_moves)) == Position().legal_moves


@pytest.mark.parametrize(
    ("given", "keywords"),
    [
        (LETTERS, {"turn": "red"}),
        (["".join(row) for row in LETTERS], {"turn": "r"}),
        (tuple(map(tuple, LETTERS)), {"turn": -1}),
        ([[cell.strip() or None for cell in row] for row in LETTERS], {"turn": "red"}),
        (np.array(LETTERS), {"turn": "red"}),
        (NUMBERS, {"turn": np.int8(-1)}),
        (np.array(NUMBERS), {"turn": "red"}),
        (list(np.array(NUMBERS)), {"turn": -1}),
        (np.array(NUMBERS) % 3, {"turn": 2, "marks": (1, 2, 0)}),
        (-np.array(NUMBERS), {"turn": 1, "marks": "-1,1,0"}),
        (LOST_IN_2.replace("b", "O").replace("r", "X"), {"marks": "O,X"}),
        ("R 8 13 17 18 7 10 22 24", {"notation": "numbered"}),
    ],
)
def test_forms_of_a_position(given, keywords):
    assert str(Position(given, **keywords)) == LOST_IN_2


@pytest.mark.filterwarnings("ignore::teeko.NotationWarning")
@pytest.mark.parametrize("name", ["input-forms.jsonl", "notations.jsonl"])
def test_the_commands_forms_of_input(name):
    parser = argparse.ArgumentParser()
    parser.add_argument("position", nargs="?")
    for flag in ("--moves", "--turn", "--notation", "--marks"):
        parser.add_argument(flag)
    for line in (CHECKOUT / "data/expected" / name).read_text("utf-8").splitlines():
        case = json.loads(line)
        keywords = vars(parser.parse_args(case["args"]))
        if "position" in case:
            assert str(Position(**keywords)) == case["position"]
        else:
            with pytest.raises(InputError, match=case.get("names", "--").lstrip("-") or None):
                Position(**keywords)


@pytest.mark.parametrize(
    ("moves", "notation"),
    [
        ("C2 C1", "cs540"),
        ([[(2, 2)], [(1, 2)]], "cs540"),
        ([Move("c3"), "C1"], "cs540"),
        (np.array([13, 8]), "numbered"),
        ("[12, 7]", "numbered-from-0"),
        (iter(["c3", "c4"]), None),
    ],
)
def test_forms_of_a_game(moves, notation):
    assert Position(moves=moves, notation=notation) == Position().play("c3").play(Move("c4"))


def test_moves_in_other_notations():
    step = Move([(1, 0), (1, 1)], notation="cs540")
    assert str(step) == "b4-a4"
    assert Position(LOST_IN_2).play("7 6", notation="numbered") == Position(LOST_IN_2, moves=[step])
    assert Move("A0", Rules(board=6), notation="cs540") == Move("a6")


def test_doubtful_text_warns_at_the_callers_line(db):
    for read in (lambda text: db.query(moves=text), db.review, db.review_log):
        with pytest.warns(NotationWarning, match='notation="cs540"') as caught:
            read("C2 C1")
        assert [warning.filename for warning in caught] == [__file__]
    assert db.review_log("C2 C1", notation="cs540").games[0].text == "c3 c4"


def test_text_that_needs_its_notation_is_refused(db):
    rows_from_zero = "0:\n1:   r\n2:     b\n3:\n4:"
    for position, moves in [(None, "13 7"), (rows_from_zero, "d1"), (rows_from_zero, ["d1"])]:
        with pytest.raises(InputError, match="notation="):
            db.query(position, moves=moves)


def test_a_log_may_be_a_table_and_is_refused_under_other_rules_than_its_own(db):
    log = db.review_log("id,moves\n1,c3 b2\n2,c3 a1")
    assert [game.text for game in log.games] == ["c3 b2", "c3 a1"]
    log = db.review_log("# To grade, give this to: teeko review --goals advanced\nc3 b2")
    assert not log.games
    assert "5x5_advanced" in log.refused[0].error


def test_a_position_tells_the_state_of_the_game():
    position = Position(LOST_IN_2)
    assert (position.rows, position.stones) == (NUMBERS, 8)
    assert (position.is_over, position.winner, position.result) == (False, None, None)
    won = position.play("b4-a4").play("c4-b3")
    assert (won.is_over, won.winner, won.legal_moves, won.result.plies) == (True, "black", [], 0)
    chosen = Position(rules=Rules(drops="alternate"))
    assert (chosen.to_move, chosen.chooser) == ("black", "red")


def test_a_position_carries_over_to_other_rules_on_the_same_board():
    position = Position(LOST_IN_2)
    assert Position(position, goals="advanced", turn="red") == Position(LOST_IN_2, "5x5_advanced")
    for keywords, cause in [({"board": 6}, "board=5"), ({"turn": "black"}, "Red is to move")]:
        with pytest.raises(InputError, match=cause) as caught:
            Position(position, **keywords)
        assert caught.value.keyword == "position"
    with pytest.raises(InputError, match="already holds"):
        Position(Position("b.b../r..../b.b../...../r.r.r b"), goals="advanced")


def test_a_position_draws_itself():
    picture = ElementTree.fromstring(Position(rules="dao")._repr_svg_())
    assert len(picture.findall("{http://www.w3.org/2000/svg}circle")) == 16
    playing, won = (Position(text)._repr_svg_() for text in ("5/5/2b2/5/5", "bbbb./rrr../5/5/5"))
    assert "Red to move" in playing and "stroke=" not in playing
    assert "Black has won" in won and won.count("stroke=") == 4


@pytest.mark.parametrize(
    ("call", "kind", "keyword"),
    [
        ("teeko.open(goals='advnced')", RulesError, "goals"),
        ("teeko.open(board=8)", RulesError, "board"),
        ("teeko.open(board=-5)", RulesError, "board"),
        ("teeko.open(board=4, no_centre=True)", RulesError, "no_centre"),
        ("teeko.open(game='dao', movement='king')", RulesError, "movement"),
        ("teeko.open('advanced')", RulesError, "rules"),
        ("db.query(no_centre=True)", RulesError, "no_centre"),
        ("db.query(notation=1)", RulesError, "notation"),
        ("db.sample(10**18)", MemoryError, "count"),
        ("db.rules.move(10**30)", InputError, "action"),
        ("teeko.open('mine.teeko')", RulesError, "rules"),
        ("teeko.open('dao', goals='advanced')", RulesError, "goals"),
        ("teeko.open(db=db.path, goals='advanced')", RulesError, "goals"),
        ("teeko.open('dao', db=db.path)", RulesError, "rules"),
        ("teeko.open(db='no such file')", FileNotFoundError, "db"),
        ("teeko.open(db='')", InputError, "db"),
        ("teeko.solve(threads=0)", InputError, "threads"),
        ("teeko.solve(output=db.path.parent)", OSError, "output"),
        ("db.query('c3 b2')", InputError, "position"),
        ("db.query('\\ud800')", InputError, "position"),
        ("db.query([[2] * 5] * 5)", InputError, "position"),
        ("db.query(LETTERS)", InputError, "turn"),
        ("db.query(Position(rules='dao'))", InputError, "position"),
        ("db.query(moves='c3 c3')", InputError, "moves"),
        ("db.query(moves=['c3', 'z9'])", InputError, "moves"),
        ("db.query(moves='A0 C2')", InputError, "moves"),
        ("db.query(turn='green')", InputError, "turn"),
        ("db.query(turn='red')", InputError, "turn"),
        ("db.query(notation='chess')", RulesError, "notation"),
        ("db.query(marks='a,a')", RulesError, "marks"),
        ("db.choose(level='expert')", RulesError, "level"),
        ("teeko.grade(print, time=0)", InputError, "time"),
        ("teeko.grade(print, db, goals='advanced')", RulesError, "goals"),
        ("db.review('')", InputError, "moves"),
        ("db.strategy()", InputError, "position"),
        ("db.sample(-1)", InputError, "count"),
        ("db.sample(seed=-1)", InputError, "seed"),
        ("db.sample(phase='end')", InputError, "phase"),
        ("db.sample(stones=9)", InputError, "stones"),
        ("db.sample(plies=(9, 5))", InputError, "plies"),
        ("db.sample(outcome='win', plies=4)", InputError, "plies"),
        ("db.rules.move(650)", InputError, "action"),
        ("db.rules.action(Move('f6'))", InputError, "move"),
        ("Position().play('a1-a2')", InputError, "move"),
    ],
)
def test_an_error_names_its_keyword_and_no_flag(db, call, kind, keyword):
    with pytest.raises(kind, match=keyword) as caught:
        eval(call)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), str(error), error.keyword) == (caught.type, str(caught.value), keyword)
    assert isinstance(error, teeko.TeekoError)
    assert "--" not in str(error)


@pytest.mark.parametrize(
    ("call", "keyword"),
    [
        ("teeko.open(goal='advanced')", "goal"),
        ("teeko.open(5)", "rules"),
        ("teeko.open(db=5)", "db"),
        ("db.query(object())", "position"),
        ("db.query(b'bytes')", "position"),
        ("db.query(move='c3')", "move"),
        ("db.query(moves=13)", "moves"),
        ("db.query(moves=[12, 7])", "moves"),
        ("db.sample(stones=[2, 4])", "stones"),
        ("db.review_log(['c3'])", "text"),
        ("teeko.grade('python player.py')", "function"),
        ("db.sample(1.5)", "count"),
        ("db.sample(plies=range(1, 9, 2))", "plies"),
        ("db.rules.move('c3')", "action"),
        ("Position().play(np.int64(12))", "move"),
    ],
)
def test_a_wrong_type_names_its_keyword(db, call, keyword):
    with pytest.raises(TypeError) as caught:
        eval(call)
    assert keyword in str(caught.value)


def test_a_bad_game_gives_its_line_and_ply():
    with pytest.raises(InputError) as caught:
        Position(moves="c3 b2\nd4 d4")
    assert (caught.value.line, caught.value.ply) == (2, 4)


def test_rows_without_a_side_to_move_are_told_its_keyword(db):
    rows = teeko.Position(LOST_IN_2).rows
    with pytest.raises(teeko.InputError, match='add turn="black" or turn="red"') as caught:
        db.query(rows)
    assert caught.value.keyword == "turn"
    with pytest.raises(TypeError, match="as turn="):
        db.query(rows, to_move=-1)
