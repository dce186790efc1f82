"""What `psutil` shows: the bot and a terminal. On a trader's machine it would otherwise find, or end, a live one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, Callable

from ..lockstep import lockstep
from ..patching import patch
from .listing import tell
from .programs import TERMINAL_PATH, TERMINAL_PID

_FACTS = {
    "name": "terminal64.exe",
    "exe": TERMINAL_PATH,
    "cmdline": [TERMINAL_PATH],
    "cwd": TERMINAL_PATH.rpartition("\\")[0],
    "status": "running",
    "is_running": True,
    "username": "trader",
    "create_time": 0.0,
    "cpu_percent": 1.0,
    "memory_percent": 1.0,
    "ppid": 1,
    "children": [],
}


class _Terminal:
    pid = TERMINAL_PID

    def __init__(self, attrs: list[str] | None = None) -> None:
        self.info = self.as_dict(attrs)

    def as_dict(self, attrs: list[str] | None = None, ad_value: object = None) -> dict[str, Any]:
        facts = {**_FACTS, "pid": self.pid}
        return {name: facts.get(name, ad_value) for name in attrs or facts}

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _FACTS:
            tell("the terminal's process", "answered" if name in ("kill", "terminate", "wait") else "guessed")
        return lambda *_arguments, **_options: _FACTS.get(name)


def show_only_the_terminal(psutil: Any) -> None:
    class Process(psutil.Process):  # type: ignore[misc]
        def __new__(cls, pid: int | None = None) -> Any:
            if pid is not None and pid not in pids():
                raise psutil.NoSuchProcess(pid)
            return _Terminal() if pid == TERMINAL_PID else object.__new__(cls)

    def process_iter(attrs: list[str] | None = None, ad_value: object = None) -> Iterator[_Terminal]:
        yield _Terminal(attrs)

    def pids() -> list[int]:
        return [os.getpid(), *lockstep.peers, TERMINAL_PID]

    patch(psutil, Process=Process, process_iter=process_iter, pids=pids, pid_exists=lambda pid: pid in pids())
