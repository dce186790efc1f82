"""Exceptions in Python's own words, and the ways in which a life ends."""

from __future__ import annotations

import os
import sys
import threading
import traceback
from typing import Any, NoReturn

from . import output
from .lockstep import lockstep
from .patching import patch
from .stand_in import HOME
from .surroundings import listing

_RUNNER = f'  File "{os.path.join(HOME, "")}'


def describe(error: BaseException) -> dict[str, Any]:
    """The traceback is the one the bot would have printed if run alone, without the runner's frames."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        listing.tell(error.name, "not-installed")
    # Native code reports what the kernel refused in its own ways, but keeps these words.
    if "Read-only file system" in str(error) or "Network is unreachable" in str(error):
        listing.tell("what its native code tried to reach")
    parts = traceback.format_exception(type(error), error, error.__traceback__)
    summary = traceback.format_exception_only(type(error), error)
    return {
        "message": next((part for part in summary if not part.startswith(" ")), summary[-1]).strip(),
        "stack": "".join(part for part in parts if not part.startswith(_RUNNER)).rstrip(),
        "missingModule": error.name if isinstance(error, ModuleNotFoundError) else None,
    }


def exit_with(code: object) -> NoReturn:
    if code is not None and not isinstance(code, int):
        print(code, file=sys.stderr)
        code = 1
    output.end_lines()
    lockstep.end({"op": "exit", "status": int(code or 0)})


def end_by(error: BaseException) -> NoReturn:
    if isinstance(error, SystemExit):
        exit_with(error.code)
    output.end_lines()
    lockstep.end({"op": "fail", "error": describe(error)})


def _report_thread_exception(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value is not None and not isinstance(failure.exc_value, SystemExit):
        lockstep.tell({"op": "exception", "error": describe(failure.exc_value)})


def install() -> None:
    patch(threading, excepthook=_report_thread_exception)
    patch(os, _exit=exit_with)
