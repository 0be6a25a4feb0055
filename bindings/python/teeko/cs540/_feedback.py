"""A submission's feedback, in the terms of its own code: `state`, (row, col), "b" and "r"."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from .. import Grade, Move, Position, Rules
from . import _boards
from ._boards import Board, Cells
from ._grading import Result, Suite
from ._player import MOVE_SECONDS

CRITERIA = {
    "legal": "makes only legal moves, and never crashes",
    "state_kept": "make_move does not change state",
    "in_time": f"every move takes less than {MOVE_SECONDS} seconds",
    "beats_random": "wins two games in three against random play",
    "game_value": "game_value gives 1, -1 and 0 rightly",
}
VERDICTS = {True: "pass", False: "FAIL", None: "none"}
FAULTS = {
    "illegal": "It made an illegal move {times}: {detail}.",
    "crash": "It crashed {times}: {detail}",
    "timeout": "It ran out of time {times}: {detail}. Search less deeply, or look for a loop that "
    "never ends.",
}
GAMES_ONLY = "judged by its games alone"

HOW_TO_LOAD = """\
A .py file must run without an error, and define a class TeekoPlayer or Teeko2Player that can be made
without arguments. Keep any code that plays a game under `if __name__ == "__main__":`. It can use its
own files and Python's packages, but not teeko, a classmate's files or the network."""

WIDTH = 100
EXAMPLES_SHOWN = 3


def feedback(result: Result, rules: Rules) -> str:
    """The whole text for the student."""
    entry = result.entry
    file = entry.player.name or "none"
    paragraphs = [f"Feedback for {entry.name}\nFile: {file}\nGoals: {rules.goals}"]
    if entry.passed_over:
        paragraphs.append(f"Only one player is graded. {_passed_over(result)}")
    if result.load_error is not None:
        paragraphs.append(f"It could not be loaded, so nothing was tested:\n  {result.load_error}")
        paragraphs.append(HOW_TO_LOAD)
    else:
        verdicts = result.criteria()
        lines = (f"  {VERDICTS[verdicts[name]]}  {words}" for name, words in CRITERIA.items())
        paragraphs.append("\n".join(lines))
        paragraphs += _faults(result)
        paragraphs += _game_value(result)
        paragraphs += _strength(result, rules)
    return "\n".join(map(printable, "\n\n".join(paragraphs).split("\n"))) + "\n"


def summary(result: Result) -> str:
    """One line for the teacher."""
    if result.load_error is not None:
        verdict = f"not loaded: {result.load_error}"
    else:
        failed = [name for name, passed in result.criteria().items() if passed is False]
        verdict = f"fails {', '.join(failed)}" if failed else "passes"
        verdict += (
            f"; kept {_share(result.suite_grade)}" if result.suite_grade else f"; {GAMES_ONLY}"
        )
    return printable(". ".join(filter(None, [verdict, _passed_over(result)])))


def remark(result: Result) -> str:
    """What the table's verdicts leave unsaid."""
    crash = next((fault.detail for fault in result.faults_of("crash")), None)
    fault = result.load_error or crash or result.game_value_error
    games_only = GAMES_ONLY if result.suite is Suite.LEFT_OUT else None
    return ". ".join(filter(None, [fault, games_only, _passed_over(result)]))


def printable(text: str) -> str:
    """Replaces the control characters in a submission's text, which a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _passed_over(result: Result) -> str:
    names = ", ".join(result.entry.passed_over)
    return names and f"Passed over: {names}"


def _share(grade: Grade) -> str:
    return f"{grade.kept_share:.1%} ± {grade.kept_margin:.1%}"


def _faults(result: Result) -> Iterator[str]:
    for kind, words in FAULTS.items():
        if faults := result.faults_of(kind):
            times = "once" if len(faults) == 1 else f"{len(faults)} times. The first time"
            text = words.format(times=times, detail=faults[0].detail)
            yield _example(text, faults[0].position)
    if result.given_up:
        yield "The grading stopped early. The positions and games that were left count as lost."
    if changed := next((answer for answer in result.answers if answer.changed_state), None):
        text = "make_move changed its argument state. Try moves on copy.deepcopy(state) instead."
        yield _example(text, changed.position)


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
    if not result.answers:
        return
    slowest = max(answer.seconds for answer in result.answers)
    lines.append(f"The slowest move that it finished took {slowest:.2f} seconds.")
    yield "\n".join(lines)

    grade = result.suite_grade
    if grade is None:
        yield (
            "It relies on the memory of its own moves, so it cannot be put into a test position.\n"
            f"It was {GAMES_ONLY}, which is no fault."
        )
        return
    lines = [
        f"It kept the win or the draw in {_share(grade)} of the test positions.",
        f"Random play keeps it in {grade.random_share:.1%}.",
        '"Win in 3" means that it can win within three moves, counting those of both sides.',
    ]
    lines += (f"  {score.skill:<14}{score.kept:>4} of {score.positions}" for score in grade.skills)
    yield "\n".join(lines)

    for mistake in grade.mistakes[:EXAMPLES_SHOWN]:
        played, right = (_cells(rated.move, rules) for rated in (mistake.played, mistake.right))
        text = f"It could {mistake.skill} with {right}, but it returned {played}."
        yield _example(text, mistake.position)


def _cells(move: Move, rules: Rules) -> Cells:
    # An action's number holds the cell that the move leaves, if any, and the cell that it goes to.
    source, destination = divmod(rules.action(move), _boards.SIZE**2)
    numbers = [destination, source - 1] if source else [destination]
    return [divmod(number, _boards.SIZE) for number in numbers]


def _example(text: str, position: Position) -> str:
    return _board_example(text, _boards.board_of(position), _boards.piece_to_move(position))


def _board_example(text: str, board: Board, piece: str) -> str:
    """Text above a board that the student can paste into a test."""
    rows = ",\n           ".join(map(repr, board))
    return f"{textwrap.fill(text, WIDTH)}\n  my_piece = {piece!r}\n  state = [{rows}]"
