"""Where in the bot's own code a call comes from."""

from __future__ import annotations

import functools
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from .stand_in import HOME

_DEPTH = 4
_STANDARD_LIBRARY = os.path.dirname(os.__file__)


# By thread and not by context, since `asyncio.to_thread` runs a job in the context of its caller.
_job = threading.local()


@contextmanager
def handed_over(site: tuple[str, ...]) -> Iterator[None]:
    """While a pool's thread does a job, the lines that gave it that job are its callers."""
    _job.site = site
    try:
        yield
    finally:
        _job.site = ()


@functools.cache
def _owner(path: str) -> str:
    if "site-packages" in path and not path.startswith(HOME):
        return "package"
    return "python" if path.startswith((HOME, _STANDARD_LIBRARY, "<")) else "bot"


def call_site() -> list[str]:
    """As `file:line`, the call first and then its callers. A library's lines stand in where the bot has none."""
    lines: dict[str, list[str]] = {"bot": [], "package": [], "python": []}
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and len(lines["bot"]) < _DEPTH:
        path = frame.f_code.co_filename
        owner = _owner(path)
        if owner != "python":
            lines[owner].append(f"{path.rpartition('site-packages' + os.sep)[2]}:{frame.f_lineno}")
        frame = frame.f_back
    return [*lines["bot"], *getattr(_job, "site", ())][:_DEPTH] or lines["package"][:_DEPTH]
