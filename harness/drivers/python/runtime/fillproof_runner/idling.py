"""Ways to wait that would block in the operating system, and so hold up every thread and the clock."""

from __future__ import annotations

import multiprocessing
import queue
import select
import signal
import threading
import time
from typing import Any, NoReturn

from .lockstep import lockstep
from .patching import patch

_select = select.select


def _for_ever() -> NoReturn:
    while True:
        lockstep.wait()


def _select_or_sleep(reads: Any, writes: Any, errors: Any, timeout: float | None = None) -> Any:
    if reads or writes or errors or timeout is None:
        return _select(reads, writes, errors, timeout)
    time.sleep(timeout)
    return [], [], []


class _Queue(queue.Queue[Any]):
    def close(self) -> None:
        """There is no pipe behind it, and no thread that feeds one."""

    join_thread = cancel_join_thread = close


def install() -> None:
    patch(select, select=_select_or_sleep)
    if hasattr(signal, "pause"):
        patch(signal, pause=_for_ever)
    # A bot cannot start processes, but loggers use these between its threads.
    between_threads = {"Queue": _Queue, "SimpleQueue": _Queue, "Event": threading.Event, "Lock": threading.Lock}
    patch(multiprocessing, **between_threads)
    patch(multiprocessing.context.BaseContext, **between_threads)
