"""The types of arguments and fields."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

from ._native import Move, Position, Rules


class Array(Protocol):
    """A NumPy array, or anything else that has `tolist`."""

    def tolist(self) -> Any: ...


class HasMove(Protocol):
    """A result that is about one move."""

    @property
    def move(self) -> Move: ...


# These are unions, because stubtest wrongly rejects an alias of one Literal with several values.
# ruff: noqa: PYI030
Colour: TypeAlias = Literal["black"] | Literal["red"]
Outcome: TypeAlias = Literal["win"] | Literal["draw"] | Literal["loss"]
Notation: TypeAlias = (
    Literal["standard"] | Literal["cs540"] | Literal["numbered"] | Literal["numbered-from-0"]
)
Marks: TypeAlias = str | Sequence[str | int]
Turn: TypeAlias = str | SupportsIndex
PathLike: TypeAlias = str | os.PathLike[str]
RulesLike: TypeAlias = Rules | str
PositionLike: TypeAlias = Position | str | Sequence[Any] | Array
MoveLike: TypeAlias = Move | HasMove | str | SupportsIndex | Sequence[Any]
MovesLike: TypeAlias = str | Iterable[MoveLike]
Span: TypeAlias = int | range | tuple[int | None, int | None]


class RuleKeywords(TypedDict, total=False):
    """The command's rule flags."""

    goals: str | Iterable[str] | None
    drops: str | None
    no_centre: bool | None
    movement: str | None
    board: int | None
    scoring: str | None
    game: str | None


class ReadingKeywords(TypedDict, total=False):
    """How to read a position: its side to move, and the conventions that it is written in."""

    turn: Turn | None
    notation: Notation | None
    marks: Marks | None


class PositionKeywords(ReadingKeywords, total=False):
    """How to read a position, and moves to play from it."""

    moves: MovesLike | None
