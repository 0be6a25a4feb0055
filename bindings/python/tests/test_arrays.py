"""Many boards at once."""

import pickle

import numpy as np
import pytest

from teeko import InputError, Move, Position, Rules
from teeko._arrays import CHUNK

INTEGERS = ["i1", "i2", "i4", "i8", ">i2", ">i8"]


@pytest.fixture(scope="module")
def samples(db):
    return db.sample(2 * CHUNK + 77, seed=1)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "backwards": lambda array: array[::-1].copy()[::-1],
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "unaligned and read-only": unaligned,
}


@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_dtype_and_layout(db, samples, dtype, layout):
    boards, to_move = (LAYOUTS[layout](a.astype(dtype)) for a in (samples.boards, samples.to_move))
    values = db.values(boards, to_move)
    assert np.array_equal(values.outcome, samples.outcome)
    assert np.array_equal(values.plies, samples.plies)


def test_each_stretch_answers_its_own_boards(db, samples):
    moves = db.move_values(samples.boards[-9000:], samples.to_move[-9000:])
    assert np.array_equal(np.where(moves.legal, moves.outcome, -2).max(1), samples.outcome[-9000:])
    assert (moves.plies[~moves.legal] == -1).all()
    for at in (0, CHUNK - 1, CHUNK, -1):
        assert (samples[at].plies or -1) == samples.plies[at]


@pytest.mark.parametrize("dtype", ["u1", "u2", "u8"])
def test_unsigned_boards_have_no_red(db, dtype):
    boards = np.zeros((2, 5, 5), dtype)
    boards[:, 2, 2] = 1
    assert db.values(boards, -1).plies.tolist() == [-1, -1]
    boards[1, 0, 0] = np.iinfo(dtype).max
    with pytest.raises(InputError, match=r"boards\[1\].*1, -1 or 0"):
        db.values(boards, -1)


@pytest.mark.parametrize("none", [[], np.zeros((0, 5, 5), int)])
def test_no_boards(db, none):
    assert db.values(none, 1).outcome.shape == db.symmetry_ids(none, []).shape == (0,)
    assert db.move_values(none, -1).legal.shape == (0, 650)
    assert db.sample(0).boards.shape == (0, 5, 5)


def with_cells(*cells):
    return np.array([*cells] + [0] * (25 - len(cells))).reshape(5, 5)


@pytest.mark.parametrize("method", ["values", "move_values", "symmetry_ids"])
@pytest.mark.parametrize(
    ("board", "turn", "cause"),
    [
        (with_cells(2), -1, "1, -1 or 0"),
        (with_cells(257), -1, "1, -1 or 0"),
        (with_cells(-(2**63)), 1, "1, -1 or 0"),
        (with_cells(1, 1, 1, 1, 1), 1, "5 black stones"),
        (with_cells(-1), 1, "cannot arise"),
        (with_cells(1), 1, "Red's drop"),
        (with_cells(1, 1, 1, 1, 0, -1, -1, -1, 0, -1), 1, "already holds"),
        (with_cells(), 0, "to_move"),
        (with_cells(), 257, "to_move"),
    ],
)
def test_an_illegal_board_is_named_by_its_index(db, method, board, turn, cause):
    index = 4321 if method == "move_values" else CHUNK + 321
    boards, to_move = np.zeros((index + 9, 5, 5), int), np.ones(index + 9, int)
    boards[index], to_move[index] = board, turn
    with pytest.raises(InputError, match=rf"\[{index}\]") as caught:
        getattr(db, method)(boards, to_move)
    assert cause in str(caught.value)
    assert caught.value.index == index


EMPTY = with_cells().tolist()


@pytest.mark.parametrize(
    ("boards", "to_move", "keyword", "index"),
    [
        (EMPTY, 1, "boards", 0),
        (np.zeros((3, 4, 4), int), 1, "boards", 0),
        (np.zeros((3, 25), int), 1, "boards", 0),
        (np.zeros((3, 5, 5, 1), int), 1, "boards", 0),
        (np.zeros((0, 4, 4), int), 1, "boards", None),
        ([EMPTY, EMPTY, EMPTY[:4]], 1, "boards", 2),
        ([EMPTY, [*EMPTY[:4], [0]]], 1, "boards", 1),
        ([Position()], 1, "boards", 0),
        (None, 1, "boards", None),
        ("text", 1, "boards", None),
        ([EMPTY] * 3, [1, 1], "to_move", None),
        ([EMPTY] * 2, [[1], [1]], "to_move", None),
        ([EMPTY] * 2, [1, [1]], "to_move", None),
        ([EMPTY], 2, "to_move", None),
    ],
)
def test_a_wrong_shape(db, boards, to_move, keyword, index):
    with pytest.raises(InputError, match=keyword) as caught:
        db.values(boards, to_move)
    assert (caught.value.keyword, caught.value.index) == (keyword, index)


@pytest.mark.parametrize("dtype", [float, bool, str, object])
def test_only_integers_are_read(db, dtype):
    with pytest.raises(TypeError, match="boards must hold integers"):
        db.values(np.array([EMPTY], dtype), 1)
    with pytest.raises(TypeError, match="to_move must hold integers"):
        db.values([EMPTY], np.array(1, dtype))


def test_the_numbering_of_actions():
    rules = Rules()
    numbers = {"a5": 0, "c3": 12, "e1": 24, "a5-b5": 26, "c4-b3": 25 * (7 + 1) + 11}
    assert {text: rules.action(text) for text in numbers} == numbers
    assert [rules.move(number) for number in numbers.values()] == list(map(Move, numbers))
    assert [Rules(board=size).action_count for size in range(4, 8)] == [272, 650, 1332, 2450]


def test_ids_are_shared_by_symmetric_positions_alone(db):
    samples = db.sample(3000, phase="move", outcome="loss", plies=(30, None), seed=2)
    boards, to_move = samples.boards, samples.to_move
    images = [np.rot90(b, turns, (1, 2)) for b in (boards, boards[:, ::-1]) for turns in range(4)]
    for image in images:
        assert np.array_equal(db.symmetry_ids(image, to_move), samples.symmetry_ids)
        assert np.array_equal(db.symmetry_ids(-image, -to_move), samples.symmetry_ids)
    classes = [min((b[at] * to_move[at]).tobytes() for b in images) for at in range(len(samples))]
    ids = samples.symmetry_ids.tolist()
    assert len(set(classes)) == len(set(ids)) == len(set(zip(classes, ids))) < len(samples)


def test_distinct_samples_by_count_of_stones(db):
    samples = db.sample(904, stones=3, distinct=True)
    assert len(set(samples.symmetry_ids)) == 904
    assert (np.abs(samples.boards).sum((1, 2)) == 3).all()
    with pytest.raises(InputError, match="only 904 distinct"):
        db.sample(10**15, stones=3, distinct=True)
    assert {sample.position.stones for sample in db.sample(200, stones=range(1, 3), seed=1)} == {
        1,
        2,
    }


def test_samples_repeat_by_seed_and_slice_and_pickle(db):
    samples = db.sample(20, seed=np.int64(3))
    assert list(samples) == list(db.sample(20, seed=3)) != list(db.sample(20))
    assert list(samples[samples.outcome == 1]) == [s for s in samples if s.outcome == "win"]
    assert list(pickle.loads(pickle.dumps(samples[5:9]))) == list(samples)[5:9]
