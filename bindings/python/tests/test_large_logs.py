"""`review_log` on logs whose reviews are large."""

import sys

import pytest
from support import GAME, python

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


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_a_lack_of_memory_is_an_exception():
    done = python(f"""
import resource, teeko
db = teeko.open()
text = "{GAME}\\n\\n" * 500_000
db.review_log("c3")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150_000_000,) * 2)
try:
    db.review_log(text)
except teeko.OutOfMemoryError as error:
    print(error.keyword, db.review_log("{GAME}").summary.games)
""")
    assert done.stdout == "text 1\n", done.stderr
