"""Checks arguments that are numbers, names or paths. Each error names the keyword at fault."""

from __future__ import annotations

import operator
import os
from pathlib import Path
from typing import Any

from ._errors import InputError, new_error
from ._types import PathLike, Span

LARGEST_SEED = 2**64 - 1


def whole_number(keyword: str, given: Any, least: int, most: int) -> int:
    """Checks that a Python or NumPy integer lies from `least` to `most`."""
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise TypeError(f"{keyword} must be a whole number, not {type(given).__name__}")
    number = operator.index(given)
    if not least <= number <= most:
        message = f"{keyword}={number} is out of range: give a number from {least} to {most}"
        raise new_error(InputError, message, keyword)
    return number


def seed(given: int | None) -> int:
    """The given seed, or a random seed if none is given."""
    if given is None:
        return int.from_bytes(os.urandom(8), "little")
    return whole_number("seed", given, 0, LARGEST_SEED)


def one_of(keyword: str, given: str | None, *names: str) -> str | None:
    """Checks that `given` is one of `names` in any letter case, and returns it in lower case."""
    if given is None:
        return None
    if str(given).lower() not in names:
        message = f"{keyword}= has no value {given!r}: choose from {', '.join(names)}"
        raise new_error(InputError, message, keyword)
    return given.lower()


def span(keyword: str, given: Span | None, most: int) -> tuple[int, int] | None:
    """The first and last value of a number, a range, or a pair in which None means no limit."""
    if given is None:
        return None
    if isinstance(given, range) and given.step == 1:
        given = (given.start, min(given.stop - 1, most))
    ends = given if isinstance(given, tuple) else (given, given)
    if len(ends) != 2 or isinstance(given, (str, range, list)):
        examples = "5, range(5, 10), (5, 9) or (5, None)"
        raise TypeError(f"{keyword} must be a number or a range, such as {examples}")
    first = 0 if ends[0] is None else whole_number(keyword, ends[0], 0, most)
    last = most if ends[1] is None else whole_number(keyword, ends[1], 0, most)
    if first > last:
        raise new_error(
            InputError, f"{keyword}= is an empty range: give the smaller number first", keyword
        )
    return first, last


def path(keyword: str, given: PathLike | None) -> Path | None:
    """An absolute path, which stays valid in another process or after `os.chdir`."""
    if given is None:
        return None
    if not isinstance(given, (str, bytes, os.PathLike)):
        raise TypeError(f"{keyword} must be a path, not {type(given).__name__}")
    if not (text := os.fsdecode(given)):
        raise new_error(InputError, f"{keyword}= is empty: give a path, or leave it out", keyword)
    return Path(os.path.expanduser(text)).absolute()
