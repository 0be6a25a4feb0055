"""A submission's feedback, in the terms of its own code: `state`, (row, col), "b" and "r"."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from .. import Move, Position, Rules
from . import _boards
from ._boards import Board, Cells
from ._grading import MOVE_SECONDS, Note, Result

CRITERIA = {
    "legal": "makes only legal moves, and never crashes",
    "state_kept": "make_move does not change state",
    "in_time": f"every move takes less than {MOVE_SECONDS} seconds",
    "beats_random": "wins two games in three against random play",
    "game_value": "game_value gives 1, -1 and 0 rightly",
}
VERDICTS = {True: "pass", False: "FAIL", None: "none"}

HOW_TO_LOAD = """\
The file must run without an error, and define a class TeekoPlayer or Teeko2Player that can be made
without arguments. Keep any code that plays a game under `if __name__ == "__main__":`."""

WIDTH = 100
EXAMPLES_SHOWN = 3


def feedback(result: Result, rules: Rules) -> str:
    """The whole text for the student."""
    file = result.entry.file.name if result.entry.file else "none"
    paragraphs = [f"Feedback for {result.entry.name}\nFile: {file}\nGoals: {rules.goals}"]
    if result.load_error is not None:
        paragraphs.append(f"It could not be loaded, so nothing was tested:\n  {result.load_error}")
        paragraphs.append(HOW_TO_LOAD)
    else:
        verdicts = result.criteria()
        lines = (f"  {VERDICTS[verdicts[name]]}  {words}" for name, words in CRITERIA.items())
        paragraphs.append("\n".join(lines))
        if result.load_warning:
            paragraphs.append(f"Your file loaded only in part:\n  {result.load_warning}")
        paragraphs += _faults(result, rules)
        paragraphs += _game_value(result)
        paragraphs += _strength(result, rules)
    return "\n".join(map(printable, "\n\n".join(paragraphs).split("\n"))) + "\n"


def summary(result: Result) -> str:
    """One line for the teacher."""
    if result.load_error is not None:
        return printable(f"not loaded: {result.load_error}")
    failed = [name for name, passed in result.criteria().items() if passed is False]
    verdict = f"fails {', '.join(failed)}" if failed else "passes"
    return f"{verdict}; kept {_share(result)}"


def printable(text: str) -> str:
    """Replaces the control characters in a submission's text, which a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _share(result: Result) -> str:
    return f"{result.report['kept_share']:.1%} ± {result.report['kept_margin']:.1%}"


def _faults(result: Result, rules: Rules) -> Iterator[str]:
    for failure in result.report["failures"]:
        position = Position(failure["position"], rules)
        count = failure["in_suite"] + failure["in_games"]
        times = "once" if count == 1 else f"{count} times. The first time"
        if failure["kind"] == "crash":
            crashes = (note["crash"] for note in result.notes if "crash" in note)
            text = f"It crashed {times}: {next(crashes, failure['example'])}"
        elif failure["kind"] == "timeout":
            text = (
                f"It ran out of time {times}: make_move did not return within {MOVE_SECONDS} "
                "seconds. Search less deeply, or look for a loop that never ends."
            )
        else:
            text = f"It made an illegal move {times}: {_illegal(result, position)}."
        yield _example(text, position)
    if result.report["given_up"]:
        yield "The grading stopped early, and the positions that were left count as wrong."
    if result.slowest_seconds >= MOVE_SECONDS and not result.failure("timeout"):
        yield f"Its slowest move took {result.slowest_seconds:.1f} seconds. Search less deeply."
    if changed := next((answer for answer in result.answers if answer["changed_state"]), None):
        text = "make_move changed its argument state. Try moves on copy.deepcopy(state) instead."
        yield _example(text, Position(changed["position"], rules))


def _illegal(result: Result, position: Position) -> str:
    board = _boards.board_of(position)
    for answer in result.answers:
        if answer["position"] == str(position):
            cells = answer["cells"] and [tuple(cell) for cell in answer["cells"]]
            if why := _boards.why_illegal(board, cells, _boards.piece_to_move(position)):
                return f"make_move returned {cells or answer['returned']}, but {why}"
    return "its answer was not one legal move"


def _game_value(result: Result) -> Iterator[str]:
    if result.game_value_error:
        yield f"game_value could not be tested:\n  {result.game_value_error}"
    # One example for each kind of mistake.
    kinds = {wrong.remark: wrong for wrong in result.wrong_values}
    for wrong in list(kinds.values())[:EXAMPLES_SHOWN]:
        text = f"game_value returned {wrong.returned}, not {wrong.expected}: {wrong.remark}."
        yield _board_example(text, wrong.board, wrong.piece)


def _strength(result: Result, rules: Rules) -> Iterator[str]:
    lines = []
    for opponent in ("random", "perfect"):
        if games := result.games_against(opponent):
            outcomes = ("won", "drawn", "lost", "forfeited")
            counts = (f"{games.count(name)} {name}" for name in outcomes if name in games)
            lines.append(f"Games against {opponent} play: {', '.join(counts)}.")
    lines.append(f"Its slowest move computed for {result.slowest_seconds:.2f} seconds.")
    yield "\n".join(lines)

    lines = [
        f"It kept the win or the draw in {_share(result)} of the test positions.",
        f"Random play keeps it in {result.report['random_share']:.1%}.",
        '"Win in 3" means that it can win within three moves, counting those of both sides.',
    ]
    for score in result.report["skills"]:
        lines.append(f"  {score['skill']:<14}{score['kept']:>4} of {score['positions']}")
    yield "\n".join(lines)

    for mistake in result.report["mistakes"][:EXAMPLES_SHOWN]:
        played, right = (_cells(mistake[name], rules) for name in ("played", "right"))
        text = f"It could {mistake['skill']} with {right}, but it returned {played}."
        yield _example(text, Position(mistake["position"], rules))


def _cells(rated: Note, rules: Rules) -> Cells:
    # An action's number holds the cell that the move leaves, if any, and the cell that it goes to.
    source, destination = divmod(rules.action(Move(rated["move"])), _boards.SIZE**2)
    numbers = [destination, source - 1] if source else [destination]
    return [divmod(number, _boards.SIZE) for number in numbers]


def _example(text: str, position: Position) -> str:
    return _board_example(text, _boards.board_of(position), _boards.piece_to_move(position))


def _board_example(text: str, board: Board, piece: str) -> str:
    """Text above a board that the student can paste into a test."""
    rows = ",\n           ".join(map(repr, board))
    return f"{textwrap.fill(text, WIDTH)}\n  my_piece = {piece!r}\n  state = [{rows}]"
