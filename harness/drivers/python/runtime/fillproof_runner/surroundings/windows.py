"""
Every real terminal runs on Windows, so bots use its modules with no guard. These stand in for them on any system,
Windows too: a test must not beep, press keys or change the registry.
"""

from __future__ import annotations

import asyncio
import ctypes
import errno
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from ..lockstep import lockstep
from ..patching import patch
from . import prompts
from .listing import tell
from .locks import WINDOWS_LOCKING

# What pywin32 and the usual packages for notices and windows bring.
_DESKTOP = (
    *("win32api", "win32com", "win32con", "win32event", "win32gui", "win32process", "winerror", "pythoncom"),
    *("pywintypes", "win10toast", "winotify", "win11toast", "wmi", "pygetwindow", "pywinauto"),
)
_PROCESS_FLAGS = (
    *("CREATE_NEW_CONSOLE", "CREATE_NEW_PROCESS_GROUP", "CREATE_NO_WINDOW", "DETACHED_PROCESS"),
    *("STARTF_USESHOWWINDOW", "SW_HIDE"),
)


class _Anything(int):
    """A flag, a handle, a function or an object: it is the number 1, and whatever is asked of it gives another."""

    _owner: str

    def __getattr__(self, name: str) -> _Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        value = anything(self._owner)
        setattr(self, name, value)
        return value

    def __call__(self, *_arguments: object, **_options: object) -> _Anything:
        tell(self._owner, "guessed")
        lockstep.spin()
        return anything(self._owner)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __enter__(self) -> _Anything:
        return self

    def __exit__(self, *_error: object) -> None:
        """Nothing was opened."""


def anything(owner: str) -> _Anything:
    value = _Anything(1)
    value._owner = owner
    return value


def _nothing(*_arguments: object, **_options: object) -> None:
    lockstep.spin()


def _no_key_yet() -> bool:
    lockstep.spin()
    return False


def _not_in_registry(*_arguments: object) -> NoReturn:
    tell("the Windows registry", "guessed")
    raise FileNotFoundError(errno.ENOENT, "The system cannot find the file specified")


def _any_key() -> str:
    return prompts.ask("Press any key", is_shown=False)[:1] or "\r"


_MEMBERS: dict[str, dict[str, Any]] = {
    "winsound": {
        "Beep": lambda frequency, duration: time.sleep(duration / 1000),
        "PlaySound": _nothing,
        "MessageBeep": _nothing,
    },
    "msvcrt": {
        "kbhit": _no_key_yet,
        **dict.fromkeys(("getch", "getche"), lambda: _any_key().encode()),
        **dict.fromkeys(("getwch", "getwche"), _any_key),
        **WINDOWS_LOCKING,
        **dict.fromkeys(("setmode", "putch", "putwch"), _nothing),
    },
    "winreg": {
        "error": OSError,
        "QueryInfoKey": lambda _key: (0, 0, 0),
        **dict.fromkeys(("QueryValue", "QueryValueEx", "EnumKey", "EnumValue"), _not_in_registry),
    },
}


def module(name: str) -> ModuleType | None:
    """The stand-in for a module that only Windows has."""
    if name not in _MEMBERS and name not in _DESKTOP:
        return None
    made, rest = ModuleType(name), anything(f"the Windows module {name}")
    patch(made, __getattr__=lambda member: getattr(rest, member), **_MEMBERS.get(name, {}))
    return made


def ctypes_with_windll() -> ModuleType:
    made, libraries = ModuleType("ctypes"), anything("a Windows library")
    own = dict.fromkeys(("windll", "oledll", "WinDLL", "OleDLL"), libraries)
    vars(made).update(vars(ctypes), WINFUNCTYPE=ctypes.CFUNCTYPE, GetLastError=int, get_last_error=int, **own)
    # A name that `import ctypes.wintypes` adds later.
    patch(made, __getattr__=lambda member: getattr(ctypes, member))
    return made


def install() -> None:
    if sys.platform == "win32":
        return
    patch(subprocess, STARTUPINFO=lambda **_options: SimpleNamespace(dwFlags=0), **dict.fromkeys(_PROCESS_FLAGS, 0))
    policy = vars(asyncio.unix_events)["_UnixDefaultEventLoopPolicy"]
    patch(asyncio, WindowsSelectorEventLoopPolicy=policy, WindowsProactorEventLoopPolicy=policy)
    patch(signal, SIGBREAK=signal.SIGQUIT)
