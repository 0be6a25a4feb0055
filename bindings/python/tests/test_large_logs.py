"""`review_log` on logs whose reviews are large."""

import pickle
import sys
import tracemalloc

import pytest
from support import GAME, LOST_IN_2, python

import teeko


def test_a_log_past_the_limit_is_refused(db):
    for text in ("\n" * 64_000_001, "é" * 32_000_001):
        with pytest.raises(teeko.InputError, match="the limit is 64 MB") as caught:
            db.review_log(text)
        assert caught.value.keyword == "text"


def test_the_totals_are_found_whatever_a_refused_game_says(db):
    review = db.review_log(f'{GAME}\n\n],"refused":[\n\n{GAME}')
    assert (review.summary.games, review.refused[0].number) == (2, 2)
    assert [game.number for game in review.games] == [1, 3]


def test_each_game_is_made_when_it_is_asked_for(db):
    review = db.review_log(f"{GAME}\n\nb2 b2\n\n{LOST_IN_2} b4-a4\n\n" * 2000)
    tracemalloc.start()
    assert sum(len(game.moves) for game in review.games) == 2000 * 12
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert (review.games[-1].number, str(review.games[-1].start)) == (6000, LOST_IN_2)
    assert review.games[:1] == (db.review(GAME),)
    assert pickle.loads(pickle.dumps(review)).games[-1] == review.games[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_a_lack_of_memory_is_an_exception():
    done = python(f"""
import resource, teeko
db = teeko.open()
text = "{GAME}\\n\\n" * 500_000
db.review_log("c3")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 15_000_000,) * 2)
try:
    db.review_log(text)
except teeko.OutOfMemoryError as error:
    print(error.keyword, db.review_log("{GAME}").summary.games)
""")
    assert done.stdout == "text 1\n", done.stderr
