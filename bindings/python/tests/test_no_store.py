"""`store=False`: the same answers, and nothing written."""

import pickle

import pytest

import teeko
from teeko.pettingzoo import raw_env

pytestmark = pytest.mark.filterwarnings("error::teeko.StorageWarning")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder of databases that does not exist yet."""
    monkeypatch.setenv("TEEKO_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.mark.parametrize("make", [teeko.open, teeko.solve])
def test_a_database_in_memory_is_proved_pickled_and_graded_without_a_file(folder, make):
    db = make(board=4, store=False)
    copy = pickle.loads(pickle.dumps(db))
    assert (db.path, copy.path) == (None, None)
    assert db.verify().ok
    assert teeko.grade(db.choose, db, board=4, positions=12, games=0).kept_share == 1
    assert teeko.grade(db.choose, db.rules, db=db, positions=12, games=0).kept_share == 1
    with pytest.raises(teeko.RulesError, match="the database holds 4x4_standard"):
        teeko.grade(db.choose, "dao", db=db)
    assert not folder.exists()
    assert db.stats() == copy.stats() == teeko.open(board=4).stats()


def test_every_call_that_may_solve_takes_store(folder):
    assert teeko.verify(board=4, store=False).ok
    grade = teeko.grade(lambda p: p.legal_moves[0], board=4, store=False, positions=12, games=0)
    assert 0 < grade.kept_share <= 1
    assert raw_env(board=4, store=False).exact_value() == {"outcome": 0, "plies": -1}
    assert not folder.exists()


def test_a_stored_database_is_read_and_never_changed(folder):
    path = teeko.solve(board=4, compact=True).path
    before = path.read_bytes()
    assert teeko.open(board=4, store=False).path == path
    assert teeko.solve(board=4, store=False).path is None
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize("keyword", ["output", "compact"])
def test_a_keyword_that_needs_a_file_is_refused(folder, keyword):
    given = {"output": folder, "compact": True}[keyword]
    with pytest.raises(teeko.InputError, match="store=False") as caught:
        teeko.solve(board=4, store=False, **{keyword: given})
    assert caught.value.keyword == keyword
    assert not folder.exists()
