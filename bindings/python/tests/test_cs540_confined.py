"""What a submission can and cannot do, tried on files and a server that the tests make."""

import ctypes
import os
import socket
import struct
import subprocess
import sys

import pytest
from cs540_support import CS540, GOOD, graded, write
from support import COMMAND, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")

START = "...../...../...../...../..... b"


@pytest.fixture
def load(tmp_path):
    """Gives what the adapter says of a submission that begins with some code: nothing if it loads."""

    def said(code, *flags):
        write(tmp_path, {"class/ann/game.py": f"import os\n{code}\n{GOOD}"})
        file = tmp_path / "class/ann/game.py"
        return run(sys.executable, "-m", "teeko.cs540", file, *flags, stdin=START).stderr

    return said


@pytest.mark.parametrize(
    "code",
    [
        "open({other!r}).read()",
        "open({other!r}, 'a')",
        "os.truncate({other!r}, 0)",
        "os.remove({other!r})",
        "os.listdir({folder!r})",
        "os.mkdir({folder!r} + '/new')",
        "os.symlink({other!r}, 'link'); open('link')",
        "import teeko",
        "import subprocess; subprocess.run([{command!r}, '--version'])",
        "open({database!r}, 'rb')",
        "open('/proc/{test}/environ')",
    ],
)
def test_what_is_not_its_own_is_out_of_reach(tmp_path, load, db, code):
    other = write(tmp_path, {"class/bo/game.py": GOOD}) / "class/bo/game.py"
    paths = {"other": other, "folder": other.parent, "command": COMMAND, "database": db.path}
    code = code.format(test=os.getpid(), **{name: str(path) for name, path in paths.items()})
    assert "PermissionError" in load(code)
    assert (os.listdir(other.parent), other.read_text()) == (["game.py"], GOOD)
    assert load(code, "--unconfined") == ""


def test_it_gets_no_connection(load):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()})"
        assert "did not load" in load(code)
        assert load(code, "--unconfined") == ""


def test_its_memory_is_limited(load):
    lift = (
        "import resource as r\ntry: r.setrlimit(r.RLIMIT_AS, (-1, -1))\nexcept ValueError: pass\n"
    )
    assert "MemoryError" in load(lift + "bytes(3 << 30)")
    assert load("bytes(1 << 30)") == ""


WORKERS = """import multiprocessing, numpy, tempfile
from concurrent.futures import ThreadPoolExecutor
tempfile.TemporaryFile().close()
open("log.txt", "w").close()
assert list(ThreadPoolExecutor(32).map(numpy.linalg.det, [numpy.eye(99)] * 99)) == [1] * 99
for method in ("fork", "spawn"):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
"""


def test_numpy_threads_processes_and_its_own_files_work(tmp_path, load):
    assert load(WORKERS) == ""
    assert os.listdir(tmp_path / "class/ann") == ["game.py"]


def test_a_class_survives_its_accidents(tmp_path):
    files = {
        "ann.py": "import glob, os; [os.remove(name) for name in glob.glob('*')]\n" + GOOD,
        "bo.py": "import copy; copy.deepcopy(1)\n" + GOOD,
        "copy.py": GOOD,
        "di.py": "from ann import TeekoPlayer",
        "essay.txt": "Keep me.",
    }
    found, feedback = graded(tmp_path, files)
    assert found == {"ann": "++++++", "bo": "++++++", "copy": "++++++", "di": "-     "}
    assert "No module named 'ann'" in feedback["di"]
    assert {file.name: file.read_text() for file in (tmp_path / "class").iterdir()} == files


def test_copies_do_not_pile_up_when_the_grader_kills_the_adapter(tmp_path, monkeypatch):
    write(tmp_path, {"ann/game.py": "while True: pass", "bo/game.py": GOOD, "scratch/kept": ""})
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    for name, seconds in (("ann", 0.7), ("bo", 60)):
        program = f'"{sys.executable}" -m teeko.cs540 "{tmp_path / name / "game.py"}"'
        run(COMMAND, "grade", program, f"--time={seconds}", "--positions=2", "--games=0")
    assert os.listdir(tmp_path / "scratch") == ["kept"]


def without_landlock():
    """Makes the system call `landlock_create_ruleset` fail, as it does on an old kernel."""
    steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (0x06, 0, 0, 0x50026), (0x06, 0, 0, 0x7FFF0000)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    libc = ctypes.CDLL(None)
    assert libc.prctl(no_new_privileges, 1, 0, 0, 0) == 0
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    assert libc.prctl(set_seccomp, filter_mode, program, 0, 0) == 0


@pytest.mark.parametrize(
    "command", [[CS540, "--positions=1"], [sys.executable, "-m", "teeko.cs540"]]
)
def test_a_system_that_cannot_confine_refuses(tmp_path, command):
    file = write(tmp_path, {"game.py": GOOD}) / "game.py"
    options = {"input": "", "text": True, "capture_output": True, "preexec_fn": without_landlock}
    refused = subprocess.run([*command, file], check=False, **options)
    assert refused.returncode == 2 and "Landlock. Give --unconfined" in refused.stderr
    subprocess.run([*command, file, "--unconfined"], check=True, **options)
