"""Counts the zugzwangs of the move phase: the positions that are lost only by having to move.

    python3 zugzwangs.py [RULES]

RULES is a rule set's name, such as 5x5_advanced. It needs the Python package teeko.
"""

import sys

import numpy as np

import teeko

db = teeko.open(sys.argv[1] if len(sys.argv) > 1 else None)
found: dict[str, list[tuple[teeko.Position, int]]] = {"draw": [], "loss": []}

# Black is to move in every listed position, so ask what Red would get with the move.
for lost in db.positions(phase="move", outcome="loss", plies=(1, None)):
    if_red_moved = db.values(lost.boards, -1).outcome
    for index in np.flatnonzero(if_red_moved < 1).tolist():
        outcome = "draw" if if_red_moved[index] == 0 else "loss"
        found[outcome].append((lost[index].position, int(lost.weights[index])))

print("if_the_other_side_moved\tplacements\tclasses\texample")
for outcome, classes in found.items():
    placements = sum(weight for _, weight in classes)
    print(outcome, placements, len(classes), classes[0][0] if classes else "-", sep="\t")
