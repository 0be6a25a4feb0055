"""The examples in the documentation give what they show."""

import doctest
import re

from support import CHECKOUT

import teeko


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [(CHECKOUT / page).read_text("utf-8") for page in ("README.md", "docs/python.md")]
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for text in [*pages, teeko.__doc__]:
        unfenced = re.sub("^```.*", "", text, flags=re.MULTILINE)
        runner.run(doctest.DocTestParser().get_doctest(unfenced, {}, text[:20], None, 0))
    assert runner.failures == 0 < runner.tries
