"""The package's exceptions and warnings."""

from __future__ import annotations

import inspect
import warnings
from typing import TypeVar


class TeekoError(Exception):
    """The base of this package's errors. The message gives the cause and the mend."""

    keyword: str | None = None
    """The argument at fault, if one is."""


class RulesError(TeekoError, ValueError):
    """An option has no such value, or the options make no sense together."""


class InputError(TeekoError, ValueError):
    """A position, move, array or request was refused."""

    index: int | None = None
    """The board at fault, in an array."""
    line: int | None = None
    """The line at fault, from 1, in a text of several."""
    ply: int | None = None
    """The ply at fault, from 1, in a game."""


class DatabaseError(TeekoError, OSError):
    """A database is damaged, or cannot be read or written."""


class MissingDatabaseError(DatabaseError, FileNotFoundError):
    """There is no such file, or a large board has not been solved."""


class OutOfMemoryError(TeekoError, MemoryError):
    """The machine has too little memory for the work."""


class NotationWarning(UserWarning):
    """Text was accepted that could as well be in another notation. `notation=` settles it."""


class StorageWarning(UserWarning):
    """A database was solved but could not be stored."""


Refusal = TypeVar("Refusal", bound=TeekoError)


def refusal(
    kind: type[Refusal], message: str, keyword: str | None, **places: int | None
) -> Refusal:
    """An error with its attributes set. Without a constructor of its own, it pickles whole."""
    error = kind(message)
    vars(error).update(places, keyword=keyword)
    return error


def warn(category: type[Warning], message: str) -> None:
    """Warns as if from the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
