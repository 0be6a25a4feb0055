"""Checks the arguments that are plain numbers, names and paths, and names any that is wrong."""

from __future__ import annotations

import operator
import os
from pathlib import Path
from typing import Any

from ._errors import InputError, refusal
from ._types import PathLike, Span

LARGEST_SEED = 2**64 - 1


def whole_number(keyword: str, given: Any, least: int, most: int) -> int:
    """Python's or NumPy's integer, within limits."""
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise TypeError(f"{keyword} must be a whole number, not {type(given).__name__}")
    number = operator.index(given)
    if not least <= number <= most:
        message = f"{keyword}={number} is beyond the limits: it runs from {least} to {most}"
        raise refusal(InputError, message, keyword)
    return number


def seed(given: int | None) -> int:
    """A fresh one unless one is given."""
    if given is None:
        return int.from_bytes(os.urandom(8), "little")
    return whole_number("seed", given, 0, LARGEST_SEED)


def one_of(keyword: str, given: str | None, *names: str) -> str | None:
    """A name, in either letter case."""
    if given is None:
        return None
    if str(given).lower() not in names:
        message = f"{keyword}= has no value {given!r}: choose from {', '.join(names)}"
        raise refusal(InputError, message, keyword)
    return given.lower()


def span(keyword: str, given: Span | None, most: int) -> tuple[int, int] | None:
    """The least and the most of a number, a range, or a pair whose ends may be open."""
    if given is None:
        return None
    if isinstance(given, range) and given.step == 1:
        given = (given.start, min(given.stop - 1, most))
    ends = given if isinstance(given, tuple) else (given, given)
    if len(ends) != 2 or isinstance(given, (str, range, list)):
        raise TypeError(f"{keyword} must be such as 5, range(5, 10), (5, 9) or (5, None)")
    first, last = (
        open_end if end is None else whole_number(keyword, end, 0, most)
        for end, open_end in zip(ends, (0, most))
    )
    if first > last:
        raise refusal(InputError, f"{keyword}= is an empty range: give its least first", keyword)
    return first, last


def path(keyword: str, given: PathLike | None) -> Path | None:
    """Absolute, so that it means the same in another process or after a change of folder."""
    if given is None:
        return None
    if not isinstance(given, (str, bytes, os.PathLike)):
        raise TypeError(f"{keyword} must be a path, not {type(given).__name__}")
    if not (text := os.fsdecode(given)):
        raise refusal(InputError, f"{keyword}= is empty: give a path, or leave it out", keyword)
    return Path(os.path.expanduser(text)).absolute()
