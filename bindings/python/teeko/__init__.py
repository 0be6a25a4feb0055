"""John Scarne's Teeko, solved: the exact value of any position, one at a time or in arrays.

>>> import teeko
>>> db = teeko.open(goals="advanced")
>>> print(db.query())
Black wins in 13 plies (7 Black turns)
"""

from . import _native
from ._arrays import Batch, MoveValues, Samples, Values
from ._database import Database
from ._errors import (
    DatabaseError,
    InputError,
    MissingDatabaseError,
    NotationWarning,
    OutOfMemoryError,
    RulesError,
    StorageWarning,
    TeekoError,
)
from ._files import open as open
from ._files import solve, verify
from ._grading import Grade, grade
from ._native import Move, Position, Rules
from ._results import (
    LogReview,
    Proof,
    Query,
    RatedMove,
    Review,
    Sample,
    Stats,
    Strategy,
    Value,
)

__version__ = _native.VERSION

# `open` is left out, so that `from teeko import *` does not hide Python's own `open`.
__all__ = [
    "Batch",
    "Database",
    "DatabaseError",
    "Grade",
    "InputError",
    "LogReview",
    "MissingDatabaseError",
    "Move",
    "MoveValues",
    "NotationWarning",
    "OutOfMemoryError",
    "Position",
    "Proof",
    "Query",
    "RatedMove",
    "Review",
    "Rules",
    "RulesError",
    "Sample",
    "Samples",
    "Stats",
    "StorageWarning",
    "Strategy",
    "TeekoError",
    "Value",
    "Values",
    "grade",
    "solve",
    "verify",
]

# Make tracebacks, help() and pickles name `teeko`, and not a private module that may be renamed.
for _public in [open, *map(globals().get, __all__)]:
    if _public.__module__ != __name__:
        _public.__module__ = __name__
