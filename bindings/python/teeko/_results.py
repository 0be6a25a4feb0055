"""The answers about positions, games and whole tables."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, overload

from ._fields import Field, Report, Result, WordedReport, each
from ._native import Move, Position, Rules
from ._types import Colour, Outcome


class Value(NamedTuple):
    """The result of perfect play from a position, for the side to move."""

    outcome: Outcome
    winner: Colour | None
    plies: int | None
    points: int | None = None


def _rules(name: str, _: Rules) -> Rules:
    return Rules(name)


def _value(fields: dict[str, Any], _: Rules) -> Value:
    return Value(**fields)


class Valued(Result):
    """A position or a move that has a value."""

    outcome: Field[Outcome] = Field('"win", "draw" or "loss", for the side to move.')
    winner: Field[Colour | None] = Field("Who wins. None in a draw.")
    plies: Field[int | None] = Field("Both sides' turns until the game ends. None in a draw.")
    points: Field[int | None] = Field("The winner's points. None in a draw or without scoring.")

    @property
    def value(self) -> Value:
        """The outcome, winner, plies and points together."""
        return Value(self.outcome, self.winner, self.plies, self.points)


class RatedMove(Valued):
    """A legal move. Its value is for the side whose stone it is, and counts the move itself."""

    move = Field("The move.", Move)
    position = Field("The position that it leads to.", Position)
    replies: Field[int | None] = Field("The legal replies, if it draws and the opponent chooses.")
    losing_replies: Field[int | None] = Field("How many of those replies lose.")


class RatedPosition(Valued):
    """A position and its value."""

    position = Field("The position.", Position)
    to_move: Field[Colour] = Field("The side whose stone is dropped or moved next.")
    chooser: Field[Colour] = Field("The side that picks the move.")


class Query(WordedReport, RatedPosition):
    """A position's value and every move's. `str` gives the value in words."""

    rules = Field("The rule set.", _rules)
    moves = Field("Every legal move, best first for the chooser.", each(RatedMove))

    @property
    def best_moves(self) -> tuple[Move, ...]:
        """The moves that have the position's value. Empty in a finished game."""
        value = self.value
        return tuple(rated.move for rated in self.moves if rated.value == value)


class Sample(Report, RatedPosition):
    """A random position, with its value and best moves."""

    rules = Field("The rule set.", _rules)
    best_moves = Field("The moves that have the position's value.", each(Move))


class ReviewedMove(Result):
    """One ply of a game, graded for the side that chose it."""

    ply: Field[int] = Field("The number of the ply, from 1.")
    move = Field("The move played.", Move)
    to_move: Field[Colour] = Field("The side whose stone it was.")
    chooser: Field[Colour] = Field("The side that chose it.")
    mark: Field[str] = Field('"best", "slower" or "blunder".')
    better: Field[Move | None] = Field("A best move. None if the move played was best.", Move)
    before = Field("The value of the best move, for `to_move`.", _value)
    after = Field("The value of the move played, for `to_move`.", _value)
    position = Field("The position that it led to.", Position)


class Tally(Result):
    """The grades of one side's moves."""

    played: Field[int] = Field("How many moves the side chose.")
    best: Field[int] = Field("How many were best moves.")
    slower: Field[int] = Field("How many kept the outcome, but with worse plies or points.")
    blunders: Field[int] = Field("How many changed the outcome.")
    kept: Field[int] = Field("How many kept the outcome and the points.")
    kept_share: Field[float | None] = Field("`kept` divided by `played`. None without moves.")


class Review(Result):
    """A game with every ply graded."""

    number: Field[int] = Field("The game's number in the log, from 1.")
    start = Field("The position before the first move.", Position)
    text: Field[str] = Field("The game in the canonical notation.")
    winner: Field[Colour | None] = Field("Who won, if the game was played to its end.")
    turning_point: Field[int | None] = Field("The ply of the last blunder.")
    repetition_ply: Field[int | None] = Field("The first ply that made a position occur thrice.")
    black = Field("The grades of Black's choices.", Tally)
    red = Field("The grades of Red's choices.", Tally)
    moves = Field("The plies in the order played.", each(ReviewedMove))


class RefusedGame(Result):
    """A game of a log that could not be read."""

    number: Field[int] = Field("The game's number in the log, from 1.")
    line: Field[int | None] = Field("The line at fault.")
    ply: Field[int | None] = Field("The ply at fault.")
    error: Field[str] = Field("What is wrong, and what to do about it.")


class SideSummary(Tally):
    """One side's results and grades over a log."""

    wins: Field[int] = Field("How many games the side won.")


class LogSummary(Result):
    """The totals over a log's games."""

    games: Field[int] = Field("How many games were graded.")
    black = Field("Black's results and grades.", SideSummary)
    red = Field("Red's results and grades.", SideSummary)


class GameSource(Protocol):
    """What `Games` needs from the `Database` that reviewed the log."""

    def _review_one(self, number: int, moves: str) -> Review: ...


class Games(Sequence[Review]):
    """The games of a log. Each is graded when it is asked for, so a long log needs little memory."""

    def __init__(self, games: list[str], database: GameSource) -> None:
        self._games = games
        self._database = database

    def __len__(self) -> int:
        return len(self._games)

    @overload
    def __getitem__(self, index: int) -> Review: ...
    @overload
    def __getitem__(self, index: slice) -> Games: ...
    def __getitem__(self, index: int | slice) -> Review | Games:
        if isinstance(index, slice):
            return Games(self._games[index], self._database)
        number, _, moves = self._games[index].partition(" ")
        return self._database._review_one(int(number), moves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Games, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(own == game for own, game in zip(self, other))

    def __repr__(self) -> str:
        return f"<{len(self)} games>"


class LogReview(Result):
    """Any number of games, graded."""

    rules = Field("The rule set.", _rules)
    refused = Field("The games that could not be read.", each(RefusedGame))
    summary = Field("The totals for each colour.", LogSummary)

    def __init__(self, text: bytearray, rules: Rules, database: GameSource) -> None:
        super().__init__(_parse_interruptibly(text), rules)
        self._database = database

    @property
    def games(self) -> Sequence[Review]:
        """The games that could be read. Each is made when it is asked for."""
        return Games(self._fields["games"], self._database)

    def to_dict(self) -> dict[str, Any]:
        """A new copy of the object that the command prints with `--json`."""
        return super().to_dict() | {"games": [game._fields for game in self.games]}


def _parse_interruptibly(text: bytearray) -> dict[str, Any]:
    # Python handles Ctrl-C only while it runs Python code, such as this hook.
    fields: dict[str, Any] = json.loads(text, object_hook=lambda parsed: parsed)
    return fields


class HistogramRow(Result):
    """How many placements with one number of stones have one value."""

    stones: Field[int] = Field("The stones on the board.")
    outcome: Field[Outcome] = Field("For the side to move.")
    plies: Field[int | None] = Field("None in a draw.")
    points: Field[int | None] = Field("None in a draw or without scoring.")
    count: Field[int] = Field("How many placements, counting symmetric ones separately.")


class PerfectMatch(Result):
    """The end of a scored match between perfect players."""

    games: Field[int] = Field("The games played.")
    first_player: Field[int] = Field("The points of whoever moves first in the first game.")
    second_player: Field[int] = Field("The other player's points.")


class Reachable(Result):
    """How many positions can arise in play from the start, finished games included."""

    positions: Field[int] = Field("Each is a placement with its colours and its side to move.")
    classes: Field[int] = Field("The positions up to rotation and reflection.")


class Stats(Report):
    """Counts over a whole table."""

    rules = Field("The rule set.", _rules)
    start_value = Field("The starting position and its value.", RatedPosition)
    histogram = Field(
        "Sorted from the most stones down, then worst value first.", each(HistogramRow)
    )
    openings = Field("Every first move, best first.", each(RatedMove))
    longest = Field("Up to ten of the longest wins.", each(RatedPosition))
    match: Field[PerfectMatch | None] = Field("None without scoring.", PerfectMatch)
    reachable: Field[Reachable | None] = Field("None unless it was asked for.", Reachable)


class StrategyEntry(Result):
    """A position where the strategy's side chooses, and its choice."""

    position = Field("The position. Its rotations and mirror images are not listed.", Position)
    move = Field("One of its best moves.", Move)
    plies: Field[int | None] = Field("The plies to the end, with this move. None in a draw.")


class Strategy(Report):
    """How a side wins, or holds a draw through the drops, whatever the other side does."""

    rules = Field("The rule set.", _rules)
    position = Field("The position that the strategy starts from.", Position)
    winner: Field[Colour | None] = Field("The side that wins. None in a draw.")
    plies: Field[int | None] = Field("The plies to the win against the best defence.")
    entries = Field("One for each symmetry class where that side chooses.", each(StrategyEntry))


class PublishedResult(Result):
    """The value that Guy Steele gives for the start."""

    winner: Field[Colour | None] = Field("None in a draw.")
    plies: Field[int | None] = Field("None in a draw.")


class WrongEntry(Result):
    """An entry that disagrees with the rules or with its children."""

    slot: Field[int] = Field("The entry's index in the table.")
    position: Field[Position | None] = Field("None if the placement is illegal.", Position)
    stored: Field[Value | None] = Field("What the database holds.", _value)
    derived: Field[Value | None] = Field("What the database should hold.", _value)


class VariantProof(Result):
    """The proof of one rule set's database."""

    rules = Field("The rule set.", _rules)
    ok: Field[bool] = Field("Whether every entry is right, and the start agrees with Steele.")
    error: Field[str | None] = Field("What is wrong. None if `ok`.")
    outcome: Field[Outcome | None] = Field("Black's outcome from the start. None unless proved.")
    winner: Field[Colour | None] = Field("Who wins from the start. None in a draw or if unproved.")
    plies: Field[int | None] = Field("The length of that win. None in a draw or if unproved.")
    points: Field[int | None] = Field("The winner's points, under scoring.")
    entries: Field[int | None] = Field("How many entries there are. None unless proved.")
    steele: Field[PublishedResult | None] = Field("Steele's result, if published.", PublishedResult)
    wrong: Field[int | None] = Field("How many entries are wrong, if any is.")
    faults: Field[tuple[WrongEntry, ...] | None] = Field("Up to 50 examples.", each(WrongEntry))


def _variant(fields: dict[str, Any], _: Rules) -> VariantProof:
    return VariantProof(fields, Rules(fields["rules"]))


class Proof(Report):
    """The proofs of some databases. It counts as true if every proof holds."""

    ok: Field[bool] = Field("Whether every proof holds.")
    variants = Field("One for each rule set.", each(_variant))

    def __bool__(self) -> bool:
        return self.ok
