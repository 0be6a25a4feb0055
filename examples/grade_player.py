"""Grades a simple Teeko player against the solved game. Needs `teeko` on the PATH."""

import json
import random
import subprocess
from collections.abc import Callable
from typing import Any

Board = list[list[str]]  # rows from the top, of "b", "r" and " "
Player = Callable[[Board, str], str]

GAMES = 50
MAX_PLIES = 60


def my_player(board: Board, colour: str) -> str:
    """Replace this with your program. It crowds the centre, and looks no further."""
    cells = [(row, column) for row in range(5) for column in range(5)]
    empty = [cell for cell in cells if board[cell[0]][cell[1]] == " "]

    def name(cell: tuple[int, int]) -> str:
        return "abcde"[cell[1]] + str(5 - cell[0])

    def distance(a: tuple[int, int], b: tuple[int, int] = (2, 2)) -> int:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    if len(empty) > 25 - 8:
        return name(min(empty, key=distance))
    mine = [cell for cell in cells if board[cell[0]][cell[1]] == colour]
    steps = [(start, end) for start in mine for end in empty if distance(start, end) == 1]
    start, end = min(steps, key=lambda step: distance(step[1]) - distance(step[0]))
    return f"{name(start)}-{name(end)}"


def ask(teeko: "subprocess.Popen[str]", position: str) -> dict[str, Any]:
    """Writes one position and reads its answer."""
    assert teeko.stdin and teeko.stdout
    print(position, file=teeko.stdin, flush=True)
    answer: dict[str, Any] = json.loads(teeko.stdout.readline())
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer


def grade(teeko: "subprocess.Popen[str]", player: Player, colour: str) -> list[bool]:
    """Plays a random opponent. Says of each of the player's moves whether it kept the outcome."""
    kept = []
    answer = ask(teeko, "...../...../...../...../.....")
    for _ in range(MAX_PLIES):
        if not answer["moves"]:
            break
        rows, to_move = answer["position"].split()
        if to_move == colour:
            board = [list(row.replace(".", " ")) for row in rows.split("/")]
            legal = {move["move"]: move for move in answer["moves"]}
            move = legal[player(board, colour)]  # a KeyError is an illegal move
            kept.append(move["outcome"] == answer["outcome"])
        else:
            move = random.choice(answer["moves"])
        answer = ask(teeko, move["position"])
    return kept


def main() -> None:
    random.seed(1)
    command = ["teeko", "query", "--batch", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as teeko:
        kept = [ok for game in range(GAMES) for ok in grade(teeko, my_player, "br"[game % 2])]
    print(f"{sum(kept)} of {len(kept)} moves kept the value ({sum(kept) / len(kept):.0%})")


if __name__ == "__main__":
    main()
