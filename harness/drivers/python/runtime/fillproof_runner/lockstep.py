"""
Virtual time. One thread runs at a time, until it waits. When every thread waits, the turn passes to the driver, which
moves the simulation on to the next thing that concerns the bot. So the order of threads is the same in every run.
"""

from __future__ import annotations

import heapq
import itertools
import math
from _thread import get_ident
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from os import _exit
from typing import Any, Callable, NoReturn

from .computing import counts, take_counts
from .task import Task
from .wire import Wire

_MOST_SLEEPS_IN_A_TURN = 1000


def to_ms(seconds: float) -> int:
    """Rounded up, so that a wait is never short; 0.1 + 0.2 seconds are still 300 ms."""
    return max(math.ceil(round(min(seconds, 1e12) * 1000, 6)), 1) if seconds > 0 else 0


class Lockstep:
    def __init__(self) -> None:
        self.now_ms = 0
        self.wall_ms = 0
        self.current = Task()
        self.on_request: Callable[[dict[str, Any]], None] = lambda _request: None
        self.on_stop: Callable[[dict[str, Any]], None] = lambda _request: None
        # The process ids of the bot's other copies.
        self.peers: list[int] = []
        self._wire: Wire | None = None
        self._ready: deque[Task] = deque()
        self._timers: list[tuple[int, int, Task]] = []
        self._callers: dict[int, Task] = {}
        self._told: list[dict[str, Any]] = []
        self._numbers = itertools.count(1)
        self._switching = False
        # Nothing happens in the simulation before this, so a sleep that ends sooner need not pass the turn.
        self._quiet_until_ms = 0
        self._doze_step_ms = 0
        self._sleeps = 0

    def begin(self, wire: Wire, now_ms: int, wall_ms: int) -> None:
        self._wire, self.now_ms, self.wall_ms = wire, now_ms, wall_ms
        self.current.ident = get_ident()
        self.current.polls = 0
        self._told.clear()
        take_counts()

    def tell(self, op: dict[str, Any]) -> None:
        """Goes to the driver at the end of this turn, before time moves."""
        self._told.append(op)
        if op["op"] != "print":
            self._quiet_until_ms = 0

    def step(self) -> None:
        """Gives a crash the chance to strike at this very point. Other threads do not get to run."""
        if self._can_wait():
            self.tell({"op": "step"})
            self._pass_turn_alone()
            # Or a loop that only writes would keep the watchdog quiet, and time still, for ever.
            self.spin()

    def read(self, call: dict[str, Any]) -> dict[str, Any]:
        """A call that the terminal answers at once. Time and other threads stand still, unless this one loops."""
        task = self._own_task()
        if task.read((call["name"], call.get("symbol"), *call["calledFrom"]), counts["operations"]):
            self.charge()
        self._ask(task, call)
        self._pass_turn_alone()
        answer = task.answer
        if answer.get("delayMs"):
            self._wait(answer["delayMs"])
        self._run_handler(task)
        return answer

    def call(self, call: dict[str, Any]) -> dict[str, Any]:
        """A call whose answer takes time, during which others run."""
        task = self._own_task()
        sent_ms = self.now_ms
        self._ask(task, call)
        self._wait(None)
        if self.now_ms == sent_ms:
            # It failed at once, and a loop of those must not hold time still.
            self._wait(1)
        answer = task.answer
        self._run_handler(task)
        return answer

    def wait(self, timeout_ms: int | None = None) -> bool:
        """Lets others run until this thread is woken, which gives True, or the time has passed."""
        task = self._own_task()
        task.slept()
        until_ms = None if timeout_ms is None else self.now_ms + self._dozed(task, timeout_ms)
        while True:
            task.has_missed_wake = False
            if task.handler is None:
                task.is_interruptible = True
                is_woken = self._wait(None if until_ms is None else max(0, until_ms - self.now_ms))
                # An interruption clears this, and nothing else does.
                if task.is_interruptible:
                    task.is_interruptible = False
                    return is_woken
            task.timed_out = False
            self._run_handler(task)
            if task.has_missed_wake:
                return True

    def wake(self, task: Task) -> None:
        if task.wait:
            task.wait = 0
            self._ready.append(task)
        else:
            task.has_missed_wake = True

    def interrupt(self, task: Task, handler: Callable[[], None]) -> None:
        """Has the thread run a signal's handler: at once if it sleeps, or else as its call to the terminal returns."""
        task.handler = handler
        if task.is_interruptible and task.wait:
            task.is_interruptible = False
            self.wake(task)

    def spin(self) -> None:
        """Counts one look at something that only the passing of time, or another thread, can change."""
        if self.current.poll():
            self.charge()

    def charge(self) -> None:
        """Takes one step of a busy loop's time."""
        if self._can_wait():
            task = self.current
            spun_ms, step_ms = task.spun_ms, task.step_ms()
            self._wait(self._dozed(task, step_ms))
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
            self._pass_turn()

    def _run_handler(self, task: Task) -> None:
        handler, task.handler = task.handler, None
        if handler:
            handler()

    def _own_task(self) -> Task:
        if self.current.ident != get_ident():
            raise RuntimeError("only threads started through `threading` can wait or call MetaTrader5 under fillproof")
        return self.current

    def _ask(self, task: Task, call: dict[str, Any]) -> None:
        number = next(self._numbers)
        self._callers[number] = task
        self.tell({"op": "call", "id": number, "thread": task.number, **call})

    def _dozed(self, task: Task, wait_ms: int) -> int:
        """While nothing happens, a thread that polls oversleeps to the clock's next whole step."""
        step_ms = self._doze_step_ms
        if not task.is_between_polls(wait_ms) or wait_ms >= step_ms:
            return wait_ms
        return wait_ms + -(self.wall_ms + wait_ms) % step_ms

    def _wait(self, timeout_ms: int | None) -> bool:
        task = self.current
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

    def _can_wait(self) -> bool:
        """A finalizer can run in the middle of a switch, and a library can read the clock before the run begins."""
        return not self._switching and self.current.ident == get_ident()

    def _next(self) -> Task:
        self._switching = True
        timers = self._timers
        while not self._ready:
            wake_at_ms = self._first_wake_ms()
            if wake_at_ms is not None and wake_at_ms < self._quiet_until_ms and self._sleeps < _MOST_SLEEPS_IN_A_TURN:
                if self._doze_step_ms and self._told and self._told[-1]["op"] == "slept":
                    self._told.pop()
                self._told.append({"op": "slept", "untilMs": wake_at_ms})
                self._sleeps += 1
                self.wall_ms += wake_at_ms - self.now_ms
                self.now_ms = wake_at_ms
            else:
                self._pass_turn()
            while timers and timers[0][0] <= self.now_ms:
                _, number, task = heapq.heappop(timers)
                if task.wait == number:
                    task.timed_out = True
                    self.wake(task)
        self.current = self._ready.popleft()
        self._switching = False
        return self.current

    def _first_wake_ms(self) -> int | None:
        timers = self._timers
        while timers and timers[0][2].wait != timers[0][1]:
            heapq.heappop(timers)
        return timers[0][0] if timers else None

    def _last_wake_ms(self) -> int | None:
        self._timers[:] = sorted(timer for timer in self._timers if timer[2].wait == timer[1])
        return self._timers[-1][0] if self._timers else None

    def _pass_turn_alone(self) -> None:
        was_switching, self._switching = self._switching, True
        self._pass_turn()
        self._switching = was_switching

    def _pass_turn(self) -> None:
        assert self._wire is not None
        told, self._told = self._told, []
        wakes = {"wakeAtMs": self._first_wake_ms(), "lastWakeAtMs": self._last_wake_ms()}
        self._wire.send({"ops": told, "sleeps": self._sleeps, **take_counts(), **wakes})
        self._sleeps = 0
        turn = self._wire.receive()
        if turn is None:
            _exit(1)
        self.now_ms, self.wall_ms, self._quiet_until_ms = turn["nowMs"], turn["wallMs"], turn["quietUntilMs"]
        self._doze_step_ms = turn["dozeStepMs"]
        self.peers = turn["peers"]
        for event in turn["events"]:
            if event["type"] == "answer":
                caller = self._callers.pop(event["id"])
                caller.answer = event
                self.wake(caller)
            elif event["type"] == "stop":
                self.on_stop(event)
            else:
                self.on_request(event)


lockstep = Lockstep()
