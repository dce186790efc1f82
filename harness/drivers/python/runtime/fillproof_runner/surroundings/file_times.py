"""A file that the bot has changed bears the bot's time, not the machine's: "last retried" is often just its age."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from .paths import wrap
from .shadow import Shadow, is_our_own_work, our_own_work

_PLACES = {8: "st_mtime", 9: "st_ctime"}


class _Stats:
    """Most looks are only for whether the file is there, so a time counts as read when it is."""

    def __init__(self, real: os.stat_result, path: str, shadow: Shadow) -> None:
        self._real, self._path, self._shadow = real, path, shadow

    def __getattr__(self, name: str) -> Any:
        if name.startswith(tuple(_PLACES.values())):
            with our_own_work():
                wall_ms = self._shadow.read_time(self._path)
            if wall_ms is not None:
                return wall_ms * 1_000_000 if name.endswith("_ns") else wall_ms / 1000
        return getattr(self._real, name)

    def __getitem__(self, place: Any) -> Any:
        return int(getattr(self, _PLACES[place])) if isinstance(place, int) and place in _PLACES else self._real[place]

    def __iter__(self) -> Iterator[Any]:
        return (self[place] for place in range(len(self._real)))

    def __eq__(self, other: object) -> bool:
        return self._real == (other._real if isinstance(other, _Stats) else other)


def _is_named(path: object, options: dict[str, Any]) -> bool:
    return isinstance(path, (str, os.PathLike)) and options.get("dir_fd") is None and not is_our_own_work()


def install(shadow: Shadow) -> None:
    def timed(real: Any) -> Any:
        def stat(path: Any, **options: Any) -> Any:
            stats = real(path, **options)
            return _Stats(stats, os.fsdecode(path), shadow) if _is_named(path, options) else stats

        return stat

    def keeping(real: Any) -> Any:
        def utime(path: Any, times: Any = None, **options: Any) -> None:
            real(path, times, **options)
            if (times or "ns" in options) and _is_named(path, options):
                with our_own_work():
                    shadow.keep_own_time(os.fsdecode(path))

        return utime

    wrap(["stat", "lstat"], timed)
    wrap(["utime"], keeping)
