"""
Locks that another copy of the bot may hold. That copy can let go only as virtual time passes, so a wait in the
operating system would never end: each is tried, and tried again after a virtual pause.
"""

from __future__ import annotations

import contextlib
import errno
import os
import sys
import time
from typing import Any, Callable, TypeVar

from ..patching import patch

with contextlib.suppress(ImportError):
    import sqlite3

Result = TypeVar("Result")

_PAUSE_SECONDS = 0.05
# As `msvcrt` numbers them. It tries a blocking lock for ten seconds.
_LK_UNLCK, _LK_LOCK, _LK_RLCK = 0, 1, 3
_LK_SECONDS = 10.0


def _patiently(attempt: Callable[[], Result], is_busy: Callable[[Exception], bool], seconds: float) -> Result:
    until = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except Exception as error:
            if not is_busy(error) or time.monotonic() >= until:
                raise
        time.sleep(_PAUSE_SECONDS)


def _is_held(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EAGAIN, errno.EACCES)


def _is_locked(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and "database is locked" in str(error)


def _windows_locking(descriptor: int, mode: int, _length: int) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    operation = fcntl.LOCK_UN if mode == _LK_UNLCK else fcntl.LOCK_EX | fcntl.LOCK_NB
    seconds = _LK_SECONDS if mode in (_LK_LOCK, _LK_RLCK) else 0
    try:
        _patiently(lambda: fcntl.flock(descriptor, operation), _is_held, seconds)
    except BlockingIOError:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES)) from None


WINDOWS_LOCKING = {
    "locking": _windows_locking,
    "LK_UNLCK": _LK_UNLCK,
    "LK_LOCK": _LK_LOCK,
    "LK_NBLCK": 2,
    "LK_RLCK": _LK_RLCK,
    "LK_NBRLCK": 4,
}


def patient_connection(base: Any, seconds: float) -> Any:
    """A kind of SQLite connection whose busy timeout is virtual."""

    def patient(kind: Any, *names: str) -> dict[str, Any]:
        def method(name: str) -> Callable[..., Any]:
            real = getattr(kind, name)
            return lambda *arguments: _patiently(lambda: real(*arguments), _is_locked, seconds)

        return {name: method(name) for name in names}

    statements = ("execute", "executemany", "executescript")
    patient_cursor = type("Cursor", (sqlite3.Cursor,), patient(sqlite3.Cursor, *statements))

    class Connection(type("Connection", (base,), patient(base, *statements, "commit"))):  # type: ignore[misc]
        def cursor(self, factory: Any = patient_cursor) -> Any:
            return super().cursor(factory)

        def __exit__(self, kind: Any, *rest: Any) -> Any:
            if kind is None:
                self.commit()
            return super().__exit__(kind, *rest)

    return Connection


def install() -> None:
    if sys.platform == "win32":
        return
    import fcntl

    def waiting(real: Callable[..., Any]) -> Callable[..., Any]:
        def lock(file: Any, operation: int, *rest: int) -> Any:
            if operation & (fcntl.LOCK_NB | fcntl.LOCK_UN):
                return real(file, operation, *rest)
            return _patiently(lambda: real(file, operation | fcntl.LOCK_NB, *rest), _is_held, float("inf"))

        return lock

    patch(fcntl, flock=waiting(fcntl.flock), lockf=waiting(fcntl.lockf))
