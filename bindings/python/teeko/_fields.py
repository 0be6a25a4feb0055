"""Typed views of the command's JSON, so that Python has the same fields under the same names."""

from __future__ import annotations

import copy
import json
import reprlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

from ._native import Rules

T = TypeVar("T")
Convert = Callable[[Any, Rules], T]


class Field(Generic[T]):
    """A read-only attribute that is one field of the JSON. A null or absent field is None."""

    def __init__(self, doc: str, convert: Convert[T] = lambda value, _: value) -> None:
        self.__doc__ = doc
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Field[T]: ...
    @overload
    def __get__(self, result: Result, owner: type) -> T: ...
    def __get__(self, result: Result | None, owner: type) -> Any:
        if result is None:
            return self
        value = result._fields.get(self._name)
        return None if value is None else self._convert(value, result._rules)

    def __set__(self, result: Result, value: None) -> None:
        raise AttributeError(f"{self._name} is read-only")


def each(convert: Convert[T]) -> Convert[tuple[T, ...]]:
    """Converts a list, item by item."""
    return lambda items, rules: tuple(convert(item, rules) for item in items)


class Result:
    """An answer, or a part of one. It compares, hashes and pickles by its fields."""

    def __init__(self, fields: dict[str, Any], rules: Rules) -> None:
        self._fields = fields
        self._rules = rules

    def to_dict(self) -> dict[str, Any]:
        """A new copy of the object that the command prints with `--json`."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return (self._rules, self._fields) == (other._rules, other._fields)

    def __hash__(self) -> int:
        return hash(json.dumps(self._fields))

    def __repr__(self) -> str:
        def brief(value: object) -> str:
            if isinstance(value, list):
                return f"<{len(value)} items>"
            return repr(value) if isinstance(value, str) else reprlib.repr(value)

        fields = ", ".join(f"{name}={brief(value)}" for name, value in self._fields.items())
        return f"{type(self).__name__}({fields})"


class Report(Result):
    """A whole answer. Its JSON is parsed when a field is first read."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._text = text
        self._rules = rules

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """A new copy of the object that the command prints with `--json`."""
        fields: dict[str, Any] = json.loads(self._text)
        return fields


class WordedReport(Report):
    """A report that `str` describes in words."""

    def __init__(self, text: str, words: str, rules: Rules) -> None:
        super().__init__(text, rules)
        self._words = words

    def __str__(self) -> str:
        return self._words
