"""One thread of the bot, and what its busy loops cost."""

from __future__ import annotations

from _thread import allocate_lock
from typing import Any

# A loop that polls without ever waiting is charged time in steps. They start small and rare, so that honest work is
# hardly charged, and grow with the time spun, so that a busy hour does not take an hour.
_POLLS_PER_STEP = 1000
_POLLS_PER_STEP_ONCE_SPINNING = 50
_SPINNING_AFTER_MS = 100
_STEP_SHARE = 0.02
_LONGEST_STEP_MS = 250


class Task:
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

    def poll(self) -> bool:
        """Counts one poll, and says whether a step is due."""
        self.polls += 1
        return self.polls >= (_POLLS_PER_STEP if self.spun_ms < _SPINNING_AFTER_MS else _POLLS_PER_STEP_ONCE_SPINNING)

    def step_ms(self) -> int:
        return min(1 + int(self.spun_ms * _STEP_SHARE), _LONGEST_STEP_MS)
