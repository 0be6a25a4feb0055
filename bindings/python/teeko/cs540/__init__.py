"""Grades submissions to the Teeko assignment of the course CS 540.

`teeko-cs540` (`_cli`) grades a class, and `python -m teeko.cs540` (`_adapter`) adapts one
submission to `teeko grade`. In both, a submission is a private copy of its files, run confined:

    _finding, _exports, _items    turn folders and archives into each student's files
    _grading, _player             decide what to ask the submission's player
    _submission, _process         copy the files, start the host on them, and time its replies
    _keeper, _confinement         confine the host, and kill the processes that it leaves
    _host, _source                load the submission, in the only process that runs its code
"""

from ._adapter import main as main

__all__: list[str] = []
