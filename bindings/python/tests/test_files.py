"""Solving, the shared folder, damaged files, and the command in the wheel."""

import signal
import subprocess
import sys
import threading
import urllib.request
from importlib import metadata

import numpy as np
import pytest
from support import COMMAND, command_json, python, run

import teeko
from teeko import DatabaseError, MissingDatabaseError, StorageWarning


def test_the_folder_is_the_commands(tmp_path, monkeypatch):
    monkeypatch.setenv("TEEKO_DATA_DIR", str(tmp_path))
    db = teeko.open(board=4)
    assert [file["path"] for file in command_json("db", "list")["databases"]] == [str(db.path)]
    run(COMMAND, "solve", "--game=dao", "--compact")
    assert teeko.open(game="dao").path.stat().st_size < 50_000


def test_solve_writes_what_the_command_writes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    compact = teeko.solve(board=4, output="mine", compact=True, threads=1)
    run(COMMAND, "solve", "--board=4", "--compact", "--output=theirs")
    assert (tmp_path / "theirs").read_bytes() == compact.path.read_bytes()
    dense = teeko.solve("4x4_standard", data_dir="folder")
    assert dense.path == tmp_path / "folder/4x4_standard.teeko"
    samples = dense.sample(500)
    for other in (teeko.open(db="mine"), teeko.open(db=dense.path, preload=False)):
        assert np.array_equal(other.values(samples.boards, samples.to_move).plies, samples.plies)


def test_a_large_board_is_solved_only_on_request():
    with pytest.raises(MissingDatabaseError, match=r'teeko.solve\(board=6, goals="advanced"\)'):
        teeko.open(board=6, goals="advanced")


def test_what_cannot_be_stored_is_answered_from_memory(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(StorageWarning, match="from memory"):
        db = teeko.open(board=4, data_dir=tmp_path / "file")
    assert (db.path, db.query().outcome) == (None, "draw")


def test_a_damaged_file_is_an_error_whose_mend_works(tmp_path):
    path = teeko.solve(board=4, output=tmp_path / "a 'b\".teeko").path
    whole = path.read_bytes()
    path.write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    proof = teeko.verify(db=path)
    assert not proof
    assert "checksum" in proof.variants[0].error
    with pytest.raises(DatabaseError, match="checksum"):
        teeko.open(db=path).stats()
    path.write_bytes(whole[:100_000])
    with pytest.raises(DatabaseError, match="damaged") as caught:
        teeko.open(db=path)
    assert eval(str(caught.value).partition("Rebuild it with ")[2]).verify().ok


@pytest.mark.parametrize(("preload", "printed"), [(None, "draw"), (False, "DatabaseError")])
def test_a_file_cut_short_while_open_leaves_the_interpreter_alive(tmp_path, preload, printed):
    done = python(f"""
import os, teeko
db = teeko.open(data_dir={str(tmp_path)!r}, preload={preload})
os.truncate(db.path, 0)
try:
    print(db.query(moves="c3 c4 b3").outcome)
except teeko.TeekoError as error:
    print(type(error).__name__)
""")
    assert (done.returncode, done.stdout.strip()) == (0, printed)


def test_the_wheel_is_one_for_all_pythons_and_has_the_commands_version():
    assert "Tag: cp310-abi3-" in metadata.distribution("teeko").read_text("WHEEL")
    assert run(COMMAND, "--version").stdout.split() == ["teeko", teeko.__version__]
    for command in ([COMMAND], [sys.executable, "-m", "teeko"]):
        assert run(*command, "query", "nonsense").returncode == 2


def test_the_command_serves_until_ctrl_c():
    with subprocess.Popen(
        [COMMAND, "serve", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as server:
        # Killing a server that hangs ends the waits below.
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        try:
            (url,) = (word for word in server.stdout.readline().split() if word.startswith("http"))
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(url) as page:
                assert b"<title>" in page.read()
            server.send_signal(signal.SIGINT)
            server.wait()
        finally:
            watchdog.cancel()
            server.kill()
    assert server.returncode == 0
