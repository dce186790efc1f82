"""Which `on_signal` call a request comes from, also when a pool's thread makes it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Callable

from .call_sites import call_site, handed_over
from .lockstep import lockstep
from .patching import patch

# A list that is emptied when the call returns. A worker task that was started during the first call inherits that
# call's context for good, and its later orders must not be put down to the first signal.
_call: ContextVar[list[str] | None] = ContextVar("call", default=None)

_submit: Callable[..., Any] = ThreadPoolExecutor.submit


def current_origin() -> str | None:
    call = _call.get()
    return call[0] if call else None


@contextmanager
def originating(signal_id: str) -> Iterator[None]:
    call = [signal_id]
    token = _call.set(call)
    try:
        yield
    finally:
        call.clear()
        _call.reset(token)


def adopt(signal_id: str) -> None:
    """For a request to a service. It is never cleared, since a service may answer first and trade later."""
    _call.set([signal_id])


def follow_threads() -> None:
    """A thread that a request starts works for that request."""
    start = threading.Thread.start

    def start_with_origin(thread: threading.Thread) -> None:
        call, run = _call.get(), thread.run

        def run_with_origin() -> None:
            _call.set(call)
            run()

        patch(thread, run=run_with_origin)
        start(thread)

    patch(threading.Thread, start=start_with_origin)


def _submit_with_origin(pool: ThreadPoolExecutor, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    call, site, submitter = _call.get(), tuple(call_site()), lockstep.current

    def work() -> Any:
        _call.set(call)
        with handed_over(site), lockstep.current.working_for(submitter):
            return function(*args, **kwargs)

    return _submit(pool, work)


def install() -> None:
    patch(ThreadPoolExecutor, submit=_submit_with_origin)
