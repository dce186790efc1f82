"""`selectors`, and so asyncio, in lockstep: where a selector would block, its thread waits in virtual time."""

from __future__ import annotations

import asyncio
import selectors
import sys
from typing import Any, Callable

from .lockstep import lockstep, to_ms
from .patching import patch
from .surroundings import fence, sockets
from .task import Task

# With a connection to an allowed port, an answer takes real time. Both clocks then move in slices of this length.
_SLICE_SECONDS = 0.05

_waiting: dict[int, Task] = {}


def _in_lockstep(select: Callable[[Any, float], Any]) -> Callable[..., Any]:
    def wait(selector: selectors.BaseSelector, timeout: float | None = None) -> Any:
        ready = sockets.ready(selector, select(selector, 0))
        if ready or (timeout is not None and timeout <= 0):
            lockstep.spin()
            return ready
        _waiting[id(selector)] = lockstep.current
        timeout = sockets.shortened(selector, timeout)
        if fence.watches_allowed_port(selector):
            timeout = _SLICE_SECONDS if timeout is None else min(timeout, _SLICE_SECONDS)
            timeout = 0 if select(selector, timeout) else timeout
        lockstep.wait(None if timeout is None else to_ms(timeout))
        del _waiting[id(selector)]
        return sockets.ready(selector, select(selector, 0))

    return wait


def _wake(loop: Any) -> None:
    """How another thread tells a loop that it has work for it."""
    task = _waiting.get(id(loop._selector))
    if task is not None:
        lockstep.wake(task)


def install() -> None:
    # A set, since `DefaultSelector` is another name for one of them.
    for kind in {value for value in vars(selectors).values() if isinstance(value, type)}:
        if kind is not selectors.BaseSelector and "select" in vars(kind):
            patch(kind, select=_in_lockstep(vars(kind)["select"]))
    patch(asyncio.selector_events.BaseSelectorEventLoop, _write_to_self=_wake)
    if sys.platform == "win32":
        # The default loop there waits on a completion port, out of our reach.
        patch(asyncio, ProactorEventLoop=asyncio.SelectorEventLoop)
        patch(asyncio.get_event_loop_policy(), _loop_factory=asyncio.SelectorEventLoop)
