"""Threads and locks in lockstep. Events, conditions, timers, queues and futures are all built on these."""

from __future__ import annotations

import _thread
import threading
from collections import deque
from typing import Any, Callable

from .lockstep import lockstep, to_ms
from .patching import patch
from .task import Task


class Lock:
    """Handed straight to the longest waiter, so that no thread can starve another."""

    def __init__(self) -> None:
        self._held = False
        self._waiters: deque[Task] = deque()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        lockstep.spin()
        if not self._held:
            self._held = True
            return True
        if not blocking or timeout == 0:
            return False
        task = lockstep.current
        self._waiters.append(task)
        if lockstep.wait(None if timeout < 0 else to_ms(timeout)):
            return True
        if task in self._waiters:
            self._waiters.remove(task)
        return False

    def release(self) -> None:
        if not self._held:
            raise RuntimeError("release unlocked lock")
        while self._waiters:
            waiter = self._waiters.popleft()
            # One whose time ran out at this same instant is on its way, and will say that it failed.
            if waiter.wait or not waiter.timed_out:
                lockstep.wake(waiter)
                return
        self._held = False

    def locked(self) -> bool:
        lockstep.spin()
        return self._held

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_exception: object) -> None:
        self.release()

    def _at_fork_reinit(self) -> None:
        self._held = False
        self._waiters.clear()


_start = threading.Thread.start
_is_set = threading.Event.is_set
_bootstrap: Callable[[threading.Thread], None] = vars(threading.Thread)["_bootstrap"]
_running: dict[int, tuple[Task, threading.Event]] = {}


def _start_in_turn(thread: threading.Thread) -> None:
    if thread.ident is not None:
        raise RuntimeError("threads can only be started once")
    task = Task()
    _running[id(thread)] = (task, threading.Event())
    lockstep.admit(task)
    try:
        _start(thread)
    except Exception:
        lockstep.withdraw(task)
        del _running[id(thread)]
        raise


def _run_in_turn(thread: threading.Thread) -> None:
    task, _ = _running[id(thread)]
    task.gate.acquire()
    task.ident = _thread.get_ident()
    try:
        _bootstrap(thread)
    finally:
        _mark_ended(thread)
        lockstep.retire()


def _mark_ended(thread: threading.Thread) -> None:
    _running.pop(id(thread))[1].set()


def _join(thread: threading.Thread, timeout: float | None = None) -> None:
    if thread.ident is None:
        raise RuntimeError("cannot join thread before it is started")
    if thread is threading.current_thread():
        raise RuntimeError("cannot join current thread")
    if id(thread) in _running:
        _running[id(thread)][1].wait(timeout)


def _is_alive(thread: threading.Thread) -> bool:
    lockstep.spin()
    return id(thread) in _running


def _polled_is_set(event: threading.Event) -> bool:
    lockstep.spin()
    return _is_set(event)


def _start_new_thread(function: Callable[..., object], args: Any, kwargs: Any = None) -> int | None:
    thread = threading.Thread(target=function, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return thread.ident


def join_all() -> None:
    """What the interpreter does when the main thread ends."""
    for callback in reversed(vars(threading)["_threading_atexits"]):
        callback()
    _mark_ended(threading.main_thread())
    while pending := [thread for thread in threading.enumerate() if not thread.daemon and thread.is_alive()]:
        pending[0].join()


def install() -> None:
    patch(threading, Lock=Lock, _allocate_lock=Lock, _CRLock=None)
    patch(threading.Thread, start=_start_in_turn, _bootstrap=_run_in_turn, join=_join, is_alive=_is_alive)
    patch(threading.Event, is_set=_polled_is_set)
    patch(_thread, start_new_thread=_start_new_thread)
    _running[id(threading.main_thread())] = (lockstep.current, threading.Event())

    import queue

    patch(queue, SimpleQueue=vars(queue)["_PySimpleQueue"])
