"""How far a long request has got, for whoever is answering it to pass on to the page."""

from collections.abc import Callable
from contextvars import ContextVar
from itertools import count

Listener = Callable[[int, int], object]  # the steps done, and how many there are

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def begin(steps: int) -> Callable[[], object]:
    """Gives what to call after each step."""
    tell, done = listener.get() or (lambda done, steps: None), count(1)
    tell(0, steps)
    return lambda: tell(next(done), steps)
