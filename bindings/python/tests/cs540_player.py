"""A submission that meets every criterion. The tests and the benchmark make their classes of it."""

import random

LINES = [
    [(row + n * down, column + n * right) for n in range(4)]
    for row in range(5)
    for column in range(5)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + 3 * down < 5 and 0 <= column + 3 * right < 5
]
SQUARES = [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r in range(4) for c in range(4)]
GOALS = [set(goal) for goal in LINES + SQUARES]
CELLS = [(row, column) for row in range(5) for column in range(5)]


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class TeekoPlayer:
    def __init__(self):
        self.my_piece, self.opp = random.sample("br", 2)

    def game_value(self, state):
        for piece, value in ((self.my_piece, 1), (self.opp, -1)):
            if {(r, c) for r, c in CELLS if state[r][c] == piece} in GOALS:
                return value
        return 0

    def make_move(self, state):
        # EXTRA
        mine = {(r, c) for r, c in CELLS if state[r][c] == self.my_piece}
        free = {(r, c) for r, c in CELLS if state[r][c] == " "}
        usable = mine | free
        goal = max(GOALS, key=lambda goal: (goal <= usable, len(goal & mine)))
        if len(free) > 17:
            return [min(goal & free or free)]
        steps = [[to, at] for at in mine for to in free if distance(to, at) == 1]

        def cost(step):
            way = min((distance(step[0], cell) for cell in goal - mine), default=0)
            return step[1] in goal, way + random.random()

        return min(steps, key=cost)
