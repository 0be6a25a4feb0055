"""Which table a database answers from, when it is copied or its file is replaced."""

import copy
import pickle
import struct
import weakref
import zlib

import pytest

import teeko

HEADER = 4096
BLOCK = 1 << 16


def with_a_wrong_entry(sound):
    """A dense file whose checksums all hold, by the offsets of docs/file-format.md."""
    file = bytearray(sound)
    block = file[HEADER : HEADER + BLOCK]
    codes = sorted(set(block) - {0})
    file[HEADER + block.index(codes[0])] = codes[1]
    (directory,) = struct.unpack_from("<Q", file, 48)
    struct.pack_into("<I", file, directory + 8, zlib.crc32(file[HEADER : HEADER + BLOCK]))
    return file


@pytest.mark.parametrize("store", [True, False])
def test_copies_share_one_table_and_release_it(tmp_path, store):
    db = teeko.open(board=4, goals="line", data_dir=tmp_path, store=store)
    copies = [copy.deepcopy(db), pickle.loads(pickle.dumps(db))]
    table = weakref.ref(db._native)
    assert all(each._native is table() for each in copies)
    del db, copies
    assert table() is None


def test_a_copy_reads_a_file_that_has_changed(tmp_path):
    db = teeko.solve(board=4, output=tmp_path / "db")
    (tmp_path / "db").write_text("no database")
    with pytest.raises(teeko.DatabaseError, match="damaged"):
        copy.deepcopy(db)


@pytest.mark.parametrize("preload", [True, False])
def test_verify_covers_both_the_table_in_use_and_the_file(tmp_path, preload):
    sound = teeko.solve(board=4, output=tmp_path / "sound").path.read_bytes()
    wrong = with_a_wrong_entry(sound)
    damaged = sound[:5000] + bytes([sound[5000] ^ 1]) + sound[5001:]

    def put(contents):
        (tmp_path / "next").write_bytes(contents)
        return (tmp_path / "next").replace(tmp_path / "db")

    def verify(opened, replaced_by):
        db = teeko.open(db=put(opened), preload=preload)
        put(replaced_by)
        return db.verify().variants[0]

    assert verify(sound, replaced_by=sound).ok
    assert verify(wrong, replaced_by=sound).wrong > 0
    assert verify(sound, replaced_by=wrong).wrong > 0
    assert "checksum" in verify(sound, replaced_by=damaged).error
