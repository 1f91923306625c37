"""Replay, check, score and explain records of Spades, Minibridge and bridge.

The names in `__all__` are the public API, with `handrec.testing`. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from handrec.version import __version__

if TYPE_CHECKING:
    from handrec.api import Result, dumps, iter_validate, parse, read, render, validate
    from handrec.live import Table, robot
    from handrec.model.problems import HandrecError, Problem
    from handrec.model.record import Record
    from handrec.robots.bot import Advice
    from handrec.robots.public import View

__all__ = [
    "Advice",
    "HandrecError",
    "Problem",
    "Record",
    "Result",
    "Table",
    "View",
    "__version__",
    "dumps",
    "iter_validate",
    "parse",
    "read",
    "render",
    "robot",
    "validate",
]
_HOMES = {
    "Table": "live",
    "View": "robots.public",
    "robot": "live",
    "Advice": "robots.bot",
    "HandrecError": "model.problems",
    "Problem": "model.problems",
    "Record": "model.record",
}

if not TYPE_CHECKING:  # loaded on first use, so that the command and the pytest plugin start quickly

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'handrec' has no attribute {name!r}")
        return getattr(import_module(f"handrec.{_HOMES.get(name, 'api')}"), name)

    def __dir__():
        return __all__
