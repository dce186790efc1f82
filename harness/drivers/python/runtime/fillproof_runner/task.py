"""One thread of the bot, and what its loops cost in virtual time."""

from __future__ import annotations

import itertools
from _thread import allocate_lock
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Callable

# A loop that polls without ever waiting is charged time in steps. They start small and rare, so that honest work is
# hardly charged, and grow with the time spun, up to a tick for each time round.
_POLLS_PER_STEP = 1000
_POLLS_PER_STEP_ONCE_SPINNING = 50
_SPINNING_AFTER_MS = 100
_STEP_SHARE = 0.02
_STEP_SHARE_OF_A_READING_LOOP = 0.1
_TICK_MS = 500
_SAME_READS_IN_A_LOOP = 200
_WAITS_REMEMBERED = 12

_numbers = itertools.count()


class Task:
    def __init__(self) -> None:
        self.number = next(_numbers)
        self.ident = 0
        self.gate = allocate_lock()
        self.gate.acquire()
        # Numbers the wait under way, so that the timer of an earlier wait cannot end it; 0 while there is none.
        self.wait = 0
        self.timed_out = False
        # A signal's handler that it is to run, and whether it is in a wait that such a handler cuts into.
        self.handler: Callable[[], None] | None = None
        self.is_interruptible = False
        # It was woken while it ran the handler, as when that sets the event that it was waiting for.
        self.has_missed_wake = False
        self.answer: dict[str, Any] = {}
        self.polls = 0
        self.spun_ms = 0
        self._reads: Counter[Hashable] = Counter()
        # The read that marks each time round a loop that never sleeps.
        self._lap: Hashable = None
        self._lap_share = 0.0
        self._operations = 0
        self._has_read = False
        self._employer = self
        self._polling_waits_ms: deque[int] = deque(maxlen=_WAITS_REMEMBERED)

    def poll(self) -> bool:
        """Counts one poll, and says whether a step is due."""
        self.polls += 1
        return self.polls >= (_POLLS_PER_STEP if self.spun_ms < _SPINNING_AFTER_MS else _POLLS_PER_STEP_ONCE_SPINNING)

    def read(self, what: Hashable, operations: int) -> bool:
        """Counts one read from the terminal, and the pandas operations since the last. True if a step is due."""
        self._has_read = self._employer._has_read = True
        self._reads[what] += 1
        self._operations += operations
        repeats = self._reads[what]
        if what != self._lap and (repeats < 3 or repeats + self._operations < _SAME_READS_IN_A_LOOP):
            return False
        if what != self._lap:
            # Of the reads that repeat, the rarest belongs to the outermost loop.
            self._lap = min((read for read, count in self._reads.items() if count > 1), key=self._reads.__getitem__)
        # A loop that computes takes real time to go round, and is dear to play, so it gets to whole ticks sooner.
        self._lap_share = min(1.0, _STEP_SHARE_OF_A_READING_LOOP + self._operations / _SAME_READS_IN_A_LOOP)
        self._reads.clear()
        self._operations = 0
        return True

    @contextmanager
    def working_for(self, employer: Task) -> Iterator[None]:
        """An event loop that has a pool's thread do its reads is polling all the same."""
        self._employer = employer
        try:
            yield
        finally:
            self._employer = self

    def slept(self) -> None:
        self._reads.clear()
        self._operations = 0
        self._lap = None

    def step_ms(self) -> int:
        share = _STEP_SHARE if self._lap is None else self._lap_share
        return min(1 + int(self.spun_ms * share), _TICK_MS)

    def is_between_polls(self, wait_ms: int) -> bool:
        """Notes a wait. True for the long one after a look at the terminal, and not for short ones on the way."""
        if not self._has_read:
            return False
        self._has_read = False
        self._polling_waits_ms.append(wait_ms)
        return 2 * wait_ms >= max(self._polling_waits_ms)
