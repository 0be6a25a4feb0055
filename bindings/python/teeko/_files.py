"""Opening, solving and proving databases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _arguments, _native
from ._database import Database
from ._errors import InputError, new_error
from ._results import Proof

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import PathLike, RuleKeywords, RulesLike

MOST_THREADS = 1024


def open(
    rules: RulesLike | None = None,
    *,
    db: PathLike | None = None,
    data_dir: PathLike | None = None,
    preload: bool | None = None,
    store: bool = True,
    **options: Unpack[RuleKeywords],
) -> Database:
    """Opens a rule set's database, after solving it if it is missing and no larger than 5×5.

    The rules are a `Rules`, its name, or its keywords, such as `goals="advanced"`. `db` opens one
    file, whose header gives the rules. Without `db`, the database is in the folder that the command
    uses: `data_dir` if given, else TEEKO_DATA_DIR, else the user's cache folder. With
    `store=False`, a missing database is solved into memory, and nothing is written.

    `preload` reads the whole file into memory, which makes look-ups many times faster. It is the
    default for boards up to 5×5, where a file takes 13 MB.
    """
    file = _arguments.path("db", db)
    folder = _arguments.path("data_dir", data_dir)
    preload = None if preload is None else bool(preload)
    return Database(_native.open(rules, options, file, folder, preload, bool(store)), preload)


def solve(
    rules: RulesLike | None = None,
    *,
    output: PathLike | None = None,
    data_dir: PathLike | None = None,
    compact: bool = False,
    threads: int | None = None,
    store: bool = True,
    **options: Unpack[RuleKeywords],
) -> Database:
    """Solves a rule set afresh, on a board of any size, and opens the result.

    The database is written to the file `output`, or else to the folder of databases. `compact`
    makes the file far smaller, but slower to read. `threads` limits how many cores are used.
    Ctrl-C leaves any old file as it was. With `store=False`, the database is kept in memory, and
    nothing is written.
    """
    if threads is not None:
        threads = _arguments.whole_number("threads", threads, 1, MOST_THREADS)
    file = _arguments.path("output", output)
    folder = _arguments.path("data_dir", data_dir)
    if store:
        return open(db=_native.solve(rules, options, file, folder, bool(compact), threads))
    if file or compact:
        keyword = "output" if file else "compact"
        message = f"{keyword}= is for a file, but store=False writes none: leave out one of the two"
        raise new_error(InputError, message, keyword)
    return Database(_native.solve_into_memory(rules, options, threads), None)


def verify(
    rules: RulesLike | None = None,
    *,
    db: PathLike | None = None,
    data_dir: PathLike | None = None,
    store: bool = True,
    **options: Unpack[RuleKeywords],
) -> Proof:
    """Proves every entry of the database that `open` would give, as `teeko verify` does.

    With no rules or file it proves Steele's variants, and compares them with his results. A proof
    that fails raises no exception, so check the result's `ok`.
    """
    file = _arguments.path("db", db)
    folder = _arguments.path("data_dir", data_dir)
    return Proof(_native.verify(rules, options, file, folder, bool(store)), _native.Rules())
