"""Asks a submission for moves: as the course's own loop does in a game, or in any one position."""

from __future__ import annotations

import contextlib
import zlib
from dataclasses import dataclass

from .. import Position
from . import _boards
from ._boards import Board, Cells, Played
from ._process import Crash
from ._submission import Submission

# The handout's limit on a move.
MOVE_SECONDS = 5


@dataclass(frozen=True)
class Answer:
    """What one call of `make_move` did."""

    position: Position
    returned: str
    """The start of what it returned, as Python shows it."""
    cells: Cells | None
    """None unless it returned a list of tuples of two whole numbers."""
    why_illegal: str | None
    changed_state: bool
    seconds: float


class Player:
    def __init__(self, submission: Submission, seed: int = 0) -> None:
        self._submission = submission
        self._seed = seed
        self._last: Answer | None = None

    def answer(self, position: Position, rehearse: bool = False) -> Answer:
        """The same player answers if the position follows from its last move by one reply."""
        last, self._last = self._last, None
        board, piece = _boards.board_of(position), _boards.piece_to_move(position)
        if last and last.cells and not last.why_illegal:
            left = _boards.after(_boards.board_of(last.position), last.cells, piece)
            reply = _boards.move_between(left, board, _boards.other(piece))
            if reply and last.position.to_move == position.to_move:
                played = [(last.cells, piece), (reply, _boards.other(piece))]
                self._last = self._ask(played, board, position)
                return self._last
        self._last = self.answer_afresh(position, rehearse)
        return self._last

    def answer_afresh(self, position: Position, rehearse: bool = False) -> Answer:
        """A new player answers, once it has been told of drops that would give the position.

        In a rehearsal it is also asked for a move before each of its own drops. A player that
        counts its turns needs that, and shows it by an illegal drop.
        """
        self._last = None
        board, piece = _boards.board_of(position), _boards.piece_to_move(position)
        self._submission.new_player(piece)
        so_far = _boards.empty_board()
        untold: list[Played] = []
        for cells, dropped in _boards.drops_to(board):
            if rehearse and dropped == piece:
                # The drops are made up, and may even have ended the game, so a crash is no fault.
                try:
                    self._ask(untold, so_far, position)
                except Crash:
                    if not self._submission.has_player:
                        raise
                untold = []
            untold.append((cells, dropped))
            so_far = _boards.after(so_far, cells, dropped)
        answer = self._ask(untold, board, position)
        if not rehearse and answer.why_illegal and len(answer.cells or []) == 1:
            return self.answer_afresh(position, rehearse=True)
        return answer

    def _ask(self, untold: list[Played], board: Board, position: Position) -> Answer:
        submission = self._submission
        submission.call("tell", moves=untold)
        # The seed depends only on the position, and not on the positions before it.
        seed = zlib.crc32(f"{self._seed} {position}".encode())
        reply = submission.call("move", MOVE_SECONDS, rows=board, seed=seed)
        cells = None
        # The reply comes from the submission's process, which may have tampered with it.
        with contextlib.suppress(KeyError, TypeError, ValueError, OverflowError):
            cells = [(int(row), int(column)) for row, column in reply["cells"]]
        why = _boards.why_illegal(board, cells, _boards.piece_to_move(position))
        returned = " ".join(str(reply.get("returned"))[:200].split())
        changed = bool(reply.get("changed_state"))
        return Answer(position, returned, cells, why, changed, submission.seconds)
