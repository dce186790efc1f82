"""Ways to wait that would block in the operating system, and so hold up every thread and the clock."""

from __future__ import annotations

import ast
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


def keep_alive(is_endless: bool) -> None:
    """One time round `while ...: pass`, by which a main thread lets its other threads work."""
    if not is_endless:
        lockstep.charge()
    elif len(vars(threading)["_active"]) > 1:
        _for_ever()


class EmptyLoops(ast.NodeTransformer):
    """Such a loop never waits, so without this no other thread would ever get its turn."""

    def visit_While(self, loop: ast.While) -> ast.AST:
        self.generic_visit(loop)
        if all(isinstance(statement, (ast.Pass, ast.Continue)) for statement in loop.body):
            is_endless = isinstance(loop.test, ast.Constant)
            call = ast.parse(f"__import__('sys').modules[{__name__!r}].keep_alive({is_endless})").body[0]
            for node in ast.walk(call):
                ast.copy_location(node, loop.body[0])
            loop.body = [call]
        return loop


def install() -> None:
    patch(select, select=_select_or_sleep)
    if hasattr(signal, "pause"):
        patch(signal, pause=_for_ever)
    # A bot cannot start processes, but loggers use these between its threads.
    between_threads = {"Queue": _Queue, "SimpleQueue": _Queue, "Event": threading.Event, "Lock": threading.Lock}
    patch(multiprocessing, **between_threads)
    patch(multiprocessing.context.BaseContext, **between_threads)
