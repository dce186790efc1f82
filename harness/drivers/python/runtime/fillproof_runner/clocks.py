"""The clocks of `time` and `datetime`, and `time.sleep`, on virtual time. They tick in milliseconds."""

from __future__ import annotations

import datetime
import gc
import sys
import time
from time import asctime, ctime, gmtime, localtime, strftime
from typing import Any

from .lockstep import lockstep, to_ms
from .patching import patch, patch_everywhere

# Bots start with `last = 0` and expect `monotonic() - last` to be large, as it is on a machine that is long up.
_UPTIME_MS = 100_000_000


class _Time:
    """Methods, because `logging` keeps `time.localtime` in a class, where a plain function would become bound."""

    def time_ns(self) -> int:
        lockstep.spin()
        return lockstep.wall_ms * 1_000_000

    def time(self) -> float:
        lockstep.spin()
        return lockstep.wall_ms / 1000

    def monotonic_ns(self) -> int:
        lockstep.spin()
        return (_UPTIME_MS + lockstep.now_ms) * 1_000_000

    def monotonic(self) -> float:
        lockstep.spin()
        return (_UPTIME_MS + lockstep.now_ms) / 1000

    def clock_gettime_ns(self, clock: int) -> int:
        return self.time_ns() if clock == getattr(time, "CLOCK_REALTIME", None) else self.monotonic_ns()

    def clock_gettime(self, clock: int) -> float:
        return self.clock_gettime_ns(clock) / 1e9

    def sleep(self, seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        if seconds:
            lockstep.wait(to_ms(seconds))
        else:
            lockstep.charge()

    def gmtime(self, seconds: float | None = None) -> Any:
        return gmtime(self.time() if seconds is None else seconds)

    def localtime(self, seconds: float | None = None) -> Any:
        return localtime(self.time() if seconds is None else seconds)

    def ctime(self, seconds: float | None = None) -> str:
        return ctime(self.time() if seconds is None else seconds)

    def asctime(self, moment: Any = None) -> str:
        return asctime(self.localtime() if moment is None else moment)

    def strftime(self, layout: str, moment: Any = None) -> str:
        return strftime(layout, self.localtime() if moment is None else moment)


def _now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
    return cls.fromtimestamp(time.time(), tz)


def _utcnow(cls: type[datetime.datetime]) -> datetime.datetime:
    return _now(cls, datetime.timezone.utc).replace(tzinfo=None)


def _today(cls: type[datetime.date]) -> datetime.date:
    return cls.fromtimestamp(time.time())


def _patch_built_in_type(kind: type, **methods: Any) -> None:
    """In place. With a subclass instead, numpy, pandas, pickle and sqlite3 would meet two kinds of datetime."""
    gc.get_referents(kind.__dict__)[0].update({name: classmethod(method) for name, method in methods.items()})
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def install() -> None:
    virtual = _Time()
    names = [name for name in vars(_Time) if not name.startswith("_") and hasattr(time, name)]
    patch_everywhere(time, **{name: getattr(virtual, name) for name in names})
    for name in ("perf_counter", "process_time", "thread_time"):
        patch(time, **{name: virtual.monotonic, f"{name}_ns": virtual.monotonic_ns})
    _patch_built_in_type(datetime.datetime, now=_now, utcnow=_utcnow)
    _patch_built_in_type(datetime.date, today=_today)
