"""Grades submissions to the Teeko assignment of the course CS 540.

`python -m teeko.cs540` adapts one submission to `teeko grade`, and `teeko-cs540` grades a class.
There are up to four processes for each submission, each started by the one before:

    _cli, _grading    teeko-cs540, which reads the grader's JSON and the adapter's notes
    teeko grade       asks the positions, keeps the time, and kills what the submission leaves
    _adapter          speaks the player protocol, and runs none of the submission's code
    _host             runs the submission, which it loads afresh or forks for each position
"""

from ._adapter import main as main

__all__: list[str] = []
