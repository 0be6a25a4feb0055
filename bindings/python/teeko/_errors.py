"""The package's exceptions and warnings."""

from __future__ import annotations

import inspect
import warnings
from typing import TypeVar


class TeekoError(Exception):
    """The base of this package's errors. The message says what went wrong and what to do."""

    keyword: str | None = None
    """The name of the argument at fault, if any."""


class RulesError(TeekoError, ValueError):
    """An option was given an unknown value, or the options conflict."""


class InputError(TeekoError, ValueError):
    """A position, move, array or request was refused."""

    index: int | None = None
    """The index of the board at fault, in an array of boards."""
    line: int | None = None
    """The line at fault, counted from 1, if the text has several lines."""
    ply: int | None = None
    """The ply at fault, counted from 1, if the input is a game."""


class DatabaseError(TeekoError, OSError):
    """A database is damaged, or cannot be read or written."""


class MissingDatabaseError(DatabaseError, FileNotFoundError):
    """There is no such file, or a large board has not been solved."""


class OutOfMemoryError(TeekoError, MemoryError):
    """The machine has too little memory for the work."""


class NotationWarning(UserWarning):
    """Text was read in one notation but fits another too. Give `notation=` to say which."""


class StorageWarning(UserWarning):
    """A database was solved but could not be stored."""


E = TypeVar("E", bound=TeekoError)


def new_error(kind: type[E], message: str, keyword: str | None, **location: int | None) -> E:
    """An error with its attributes set. The classes have no `__init__`, so they pickle as usual."""
    error = kind(message)
    vars(error).update(location, keyword=keyword)
    return error


def warn(category: type[Warning], message: str) -> None:
    """Gives a warning that points at the line that called the package."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, category, stacklevel=level)
