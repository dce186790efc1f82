"""
Virtual time. One thread runs at a time, until it waits. When every thread waits, the turn passes to the driver, which
moves the simulation on to the next thing that concerns the bot. So the order of threads is the same in every run.
"""

from __future__ import annotations

import heapq
import itertools
import math
from _thread import allocate_lock, get_ident
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from os import _exit
from typing import Any, Callable, NoReturn

from .wire import Wire

# A loop that polls without ever waiting is charged time in steps. They start small and rare, so that honest work is
# hardly charged, and grow with the time spun, so that a busy hour does not take an hour.
_POLLS_PER_STEP = 1000
_POLLS_PER_STEP_ONCE_SPINNING = 50
_SPINNING_AFTER_MS = 100
_STEP_SHARE = 0.02
_LONGEST_STEP_MS = 250


def to_ms(seconds: float) -> int:
    """Rounded up, so that a wait is never short; 0.1 + 0.2 seconds are still 300 ms."""
    return max(math.ceil(round(min(seconds, 1e12) * 1000, 6)), 1) if seconds > 0 else 0


class Task:
    """One thread of the bot."""

    def __init__(self) -> None:
        self.ident = 0
        self.gate = allocate_lock()
        self.gate.acquire()
        # Numbers the wait under way, so that the timer of an earlier wait cannot end it; 0 while there is none.
        self.wait = 0
        self.timed_out = False
        self.answer: dict[str, Any] = {}
        self.polls = 0
        self.spun_ms = 0


class Lockstep:
    def __init__(self) -> None:
        self.now_ms = 0
        self.wall_ms = 0
        self.current = Task()
        self.on_request: Callable[[dict[str, Any]], None] = lambda _request: None
        self._wire: Wire | None = None
        self._ready: deque[Task] = deque()
        self._timers: list[tuple[int, int, Task]] = []
        self._callers: dict[int, Task] = {}
        self._told: list[dict[str, Any]] = []
        self._numbers = itertools.count(1)
        self._switching = False

    def begin(self, wire: Wire, now_ms: int, wall_ms: int) -> None:
        self._wire, self.now_ms, self.wall_ms = wire, now_ms, wall_ms
        self.current.ident = get_ident()
        self.current.polls = 0
        self._told.clear()

    def tell(self, op: dict[str, Any]) -> None:
        """Goes to the driver at the end of this turn, before time moves."""
        self._told.append(op)

    def call(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        number, task = next(self._numbers), self.current
        self._callers[number] = task
        self.tell({"op": "call", "id": number, "name": name, "arguments": arguments})
        self.wait()
        return task.answer

    def wait(self, timeout_ms: int | None = None) -> bool:
        """Lets others run until this thread is woken, which gives True, or the time has passed."""
        task = self.current
        if task.ident != get_ident():
            raise RuntimeError("only threads started through `threading` can wait or call MetaTrader5 under fillproof")
        task.wait = next(self._numbers)
        task.timed_out = False
        task.polls = task.spun_ms = 0
        if timeout_ms is not None:
            heapq.heappush(self._timers, (self.now_ms + timeout_ms, task.wait, task))
        following = self._next()
        if following is not task:
            following.gate.release()
            task.gate.acquire()
        return not task.timed_out

    def wake(self, task: Task) -> None:
        if task.wait:
            task.wait = 0
            self._ready.append(task)

    def spin(self) -> None:
        """Counts one look at something that only the passing of time, or another thread, can change."""
        task = self.current
        task.polls += 1
        if task.polls >= (_POLLS_PER_STEP if task.spun_ms < _SPINNING_AFTER_MS else _POLLS_PER_STEP_ONCE_SPINNING):
            self.charge()

    def charge(self) -> None:
        """Takes one step of a busy loop's time."""
        task = self.current
        # A finalizer can run in the middle of a switch, and a library can read the clock before the run begins.
        if self._switching or task.ident != get_ident():
            return
        spun_ms = task.spun_ms
        step_ms = min(1 + int(spun_ms * _STEP_SHARE), _LONGEST_STEP_MS)
        self.wait(step_ms)
        task.spun_ms = spun_ms + step_ms

    @contextmanager
    def free_of_charge(self) -> Iterator[None]:
        task = self.current
        polls, task.polls = task.polls, -(2**62)
        try:
            yield
        finally:
            task.polls = polls

    def admit(self, task: Task) -> None:
        """Queues a new thread, which must take its gate before it does anything."""
        self._ready.append(task)

    def withdraw(self, task: Task) -> None:
        """For a thread that could not be started."""
        self._ready.remove(task)

    def retire(self) -> None:
        """The last act of a thread."""
        self._next().gate.release()

    def end(self, op: dict[str, Any]) -> NoReturn:
        """Tells the driver why this life is over, and waits to be killed."""
        self.tell(op)
        while True:
            self._pass_turn(None)

    def _next(self) -> Task:
        self._switching = True
        timers = self._timers
        while not self._ready:
            while timers and timers[0][2].wait != timers[0][1]:
                heapq.heappop(timers)
            for event in self._pass_turn(timers[0][0] if timers else None):
                caller = self._callers.pop(event["id"]) if event["type"] == "answer" else None
                if caller is None:
                    self.on_request(event)
                else:
                    caller.answer = event
                    self.wake(caller)
            while timers and timers[0][0] <= self.now_ms:
                _, number, task = heapq.heappop(timers)
                if task.wait == number:
                    task.timed_out = True
                    self.wake(task)
        self.current = self._ready.popleft()
        self._switching = False
        return self.current

    def _pass_turn(self, wake_at_ms: int | None) -> list[dict[str, Any]]:
        assert self._wire is not None
        told, self._told = self._told, []
        self._wire.send({"ops": told, "wakeAtMs": wake_at_ms})
        turn = self._wire.receive()
        if turn is None:
            _exit(1)
        self.now_ms, self.wall_ms = turn["nowMs"], turn["wallMs"]
        events: list[dict[str, Any]] = turn["events"]
        return events


lockstep = Lockstep()
