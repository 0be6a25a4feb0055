"""Threads, Ctrl-C and workers."""

import os
import sys

import pytest
from support import python, run

import teeko

# The thread can send its signal only while the call has released the GIL.
INTERRUPTED = """
import os, signal, sys, threading, numpy, teeko
db = teeko.open()
many = numpy.broadcast_to(numpy.zeros((5, 5), int), (10**9, 5, 5))
folder = {folder!r}
threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
    print("finished", flush=True)
except KeyboardInterrupt:
    left = [name for name in os.listdir(folder) if not name.startswith("5x5_standard")]
    print("interrupted", left, db.query().outcome)
"""


@pytest.mark.parametrize(
    "call",
    [
        "teeko.solve(board=6, data_dir=folder)",
        "db.sample(10**7)",
        "db.stats(reachable=True)",
        "db.values(many, 1)",
        "db.review_log('c3 b2 a1\\n\\n' * 5_000_000)",
        "teeko.grade(db.choose, db, positions=10_000, games=1000)",
        "teeko.verify(data_dir=folder)",
    ],
)
def test_ctrl_c_stops_a_long_call_and_leaves_nothing(tmp_path, call):
    done = python(INTERRUPTED.format(folder=str(tmp_path), call=call))
    assert (done.stdout, done.returncode) == ("interrupted [] draw\n", 0), done.stderr


WORKERS = """
import multiprocessing, sys, teeko

def work(db, position, folder):
    fresh = teeko.solve(board=4, data_dir=folder)
    samples = db.sample(50, seed=1)
    plies = db.values(samples.boards, samples.to_move).plies.tolist()
    return db.query(position), db.stats(), plies, fresh.verify().ok

def refuse(db):
    db.query("nonsense")

if __name__ == "__main__":
    db = teeko.open(game="dao")
    task = (db, teeko.Position(rules=db.rules, moves="a1-a3"), sys.argv[2])
    here = work(*task)
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        print(pool.starmap(work, [task] * 4) == [here] * 4)
        try:
            pool.apply(refuse, [db])
        except teeko.InputError as error:
            print(error.keyword)
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_started_after_use(tmp_path, method):
    (tmp_path / "workers.py").write_text(WORKERS)
    done = run(sys.executable, tmp_path / "workers.py", method, tmp_path)
    assert done.stdout == "True\nposition\n", done.stderr


FORKED_MID_CALL = """
import os, signal, threading, warnings, teeko
warnings.simplefilter("ignore", DeprecationWarning)
samples = teeko.open().sample(2000, seed=1)
for _ in range(10):
    db = teeko.open(db={path!r})
    def is_right():
        return (db.values(samples.boards, samples.to_move).plies == samples.plies).all()
    thread = threading.Thread(target=is_right)
    thread.start()
    thread.join(0.005)
    if os.fork() == 0:
        signal.alarm(100)
        os._exit(0 if is_right() else 1)
    assert os.wait()[1] == 0
    thread.join()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_child_forked_while_a_thread_fills_the_cache_answers(tmp_path):
    path = teeko.solve(compact=True, output=tmp_path / "compact").path
    done = python(FORKED_MID_CALL.format(path=str(path)))
    assert done.returncode == 0, done.stderr
