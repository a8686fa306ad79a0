"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable

Tick = Callable[[float], None]  # called between short steps with the share done; it may raise Cancelled


class Cancelled(Exception):
    """Raised by a tick, to stop the work that called it."""


def quiet(done: float) -> None:
    """The tick of a caller that neither watches nor cancels."""


def part(tick: Tick, start: float, stop: float) -> Tick:
    """The tick for one stage of a longer job."""
    return lambda done: tick(start + (stop - start) * done)
