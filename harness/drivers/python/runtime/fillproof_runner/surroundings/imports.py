"""Gives the bot stand-ins for the modules that only Windows has, and for those that would get round the fence."""

from __future__ import annotations

import asyncio
import builtins
import functools
import os
import sys
from types import ModuleType
from typing import Any, NoReturn

from ..patching import patch
from ..serving import servers
from ..stand_in import HOME
from . import processes, system_name, windows
from .listing import tell

_STANDARD_LIBRARY = os.path.join(os.path.dirname(os.__file__), "")
# Libraries import these to learn which system they are on, and must get the true answer.
_TELL_THE_SYSTEM = ("msvcrt", "winreg", "ctypes", "win32api", "win32con", "pywintypes")

_import = builtins.__import__


def _is_library(importer: Any) -> bool:
    file = importer.get("__file__") if isinstance(importer, dict) else None
    return not file or file.startswith(_STANDARD_LIBRARY) or "site-packages" in file or "dist-packages" in file


def _is_runner_or_library(importer: Any) -> bool:
    return _is_library(importer) or importer["__file__"].startswith(HOME)


def _plain_event_loop(name: str) -> ModuleType:
    """A native loop would keep real time, and open real ports."""
    made = ModuleType(name)
    patch(made, install=lambda: None, run=asyncio.run, EventLoopPolicy=type(asyncio.get_event_loop_policy()))
    patch(made, Loop=asyncio.SelectorEventLoop, new_event_loop=asyncio.SelectorEventLoop)
    return made


@functools.cache
def _stand_in(name: str) -> ModuleType | None:
    if name in ("uvloop", "winloop"):
        return _plain_event_loop(name)
    return windows.ctypes_with_windll() if name == "ctypes" else windows.module(name)


@functools.cache
def _mend_psutil() -> None:
    processes.show_only_the_terminal(sys.modules["psutil"])


def _refuse_window(*_arguments: object) -> NoReturn:
    """On a desktop it would open in every run, and wait in real time for a click."""
    tell("a window")
    raise sys.modules["_tkinter"].TclError(
        "fillproof opens no window, since nobody is there to click: give --bot a file that starts trading without one"
    )


def _import_or_stand_in(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    package = name.partition(".")[0]
    stand_in = None if level or (package in _TELL_THE_SYSTEM and _is_library(globals)) else _stand_in(package)
    if stand_in is not None and package != "ctypes":
        return stand_in
    module = _import(name, globals, locals, fromlist, level)
    servers.mend(package)
    if package in ("sys", "os", "platform") and not level and not _is_runner_or_library(globals):
        return system_name.seen_by_bot(module)
    if package == "psutil" and not level and hasattr(sys.modules.get("psutil"), "process_iter"):
        _mend_psutil()
    if name == "_tkinter":
        patch(module, create=_refuse_window)
    return stand_in if stand_in is not None and module is sys.modules[package] else module


def install() -> None:
    patch(builtins, __import__=_import_or_stand_in)
    # It looks names up in native code. Clients fall back on `socket` where it is missing.
    sys.modules["aiodns"] = None  # type: ignore[assignment]
