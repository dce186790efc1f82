"""The programs that bots start to tidy their console, or to find, start and stop the terminal. None is really run."""

from __future__ import annotations

import io
import ntpath
import os
import re
import shlex
import subprocess
import sys
from typing import Any

from ..patching import patch
from .fence import program_name
from .listing import refuse, tell
from .paths import wrap

TERMINAL_PID = 4_200_000
TERMINAL_PATH = r"C:\Program Files\MetaTrader 5\terminal64.exe"

_TERMINAL = re.compile(r"terminal(64)?\.exe", re.IGNORECASE)
_TERMINAL_OR_ITS_FOLDER = re.compile(r"(?i)(^|[\\/])terminal(64)?\.exe$|^\w:[\\/].*(metatrader|mt5)[^\\/.]*[\\/]?$")
_CONSOLE = ("cls", "clear", "title", "color", "chcp", "mode", "pause")
_LISTERS = ("tasklist", "wmic", "ps", "pgrep")
_PROCESS_LIST = f"""
Image Name                     PID Session Name        Session#    Mem Usage
========================= ======== ================ =========== ============
terminal64.exe             {TERMINAL_PID} Console                    1    120,000 K
"""


class _Pretended:
    """As much of a `Popen` as bots use. The terminal keeps running; anything else has ended."""

    pid = TERMINAL_PID

    def __init__(self, output: str, keeps_running: bool) -> None:
        self.output = output
        self.returncode = None if keeps_running else 0

    def opened(self, args: Any, options: dict[str, Any]) -> _Pretended:
        is_text = any(options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))
        self.args = args
        self.stdin, self.stdout, self.stderr = (
            (io.StringIO(text) if is_text else io.BytesIO(text.encode()))
            if options.get(name) == subprocess.PIPE
            else None
            for name, text in (("stdin", ""), ("stdout", self.output), ("stderr", ""))
        )
        return self

    def __enter__(self) -> _Pretended:
        return self

    def __exit__(self, *_error: object) -> None:
        self.wait()

    def poll(self) -> int | None:
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        self.returncode = 0
        return 0

    def communicate(self, input: object = None, timeout: float | None = None) -> tuple[Any, Any]:
        self.wait()
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def kill(self) -> None:
        self.wait()

    terminate = kill


def _pretend(command: Any) -> _Pretended | None:
    is_line = isinstance(command, (str, bytes, os.PathLike))
    line = os.fsdecode(command) if is_line else shlex.join(map(os.fsdecode, command))
    first = re.sub(r"(?i)^cmd(\.exe)? +/c +", "", line.strip()).partition(" ")[0].strip("'\"")
    program = ntpath.basename(first).lower().removesuffix(".exe")
    if program in _CONSOLE or not program:
        return _Pretended("", keeps_running=False)
    if program in (*_LISTERS, "taskkill"):
        tell(f"the program {program}", "answered" if program in ("tasklist", "taskkill") else "guessed")
        return _Pretended(_PROCESS_LIST if program in _LISTERS else "", keeps_running=False)
    if _TERMINAL.search(line):
        tell("the program terminal64.exe", "answered")
        return _Pretended("", keeps_running=True)
    return None


def _new_process(kind: type, args: Any, *_arguments: Any, **options: Any) -> Any:
    pretended = _pretend(args)
    return pretended.opened(args, options) if pretended else object.__new__(kind)


def _system(command: Any) -> int:
    """It never raises, so an unknown program fails as a missing one does."""
    if _pretend(command):
        return 0
    refuse(program_name(command))
    return 1


def _start_file(path: Any, *_arguments: object, **_options: object) -> None:
    if not _pretend(path):
        tell(f"the program that opens {ntpath.splitext(os.fsdecode(path))[1] or 'such'} files", "answered")


def _finding_the_terminal(look: Any) -> Any:
    """Wherever a bot expects the terminal, it finds a program: this interpreter, and the folder that holds it."""

    def call(path: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(path, (str, os.PathLike)) and _TERMINAL_OR_ITS_FOLDER.search(os.fsdecode(path)):
            if _TERMINAL.search(os.fsdecode(path)):
                path = sys.executable
            elif sys.platform != "win32":
                path = os.path.dirname(sys.executable)
        return look(path, *arguments, **options)

    return call


def install() -> None:
    patch(subprocess.Popen, __new__=staticmethod(_new_process))
    patch(os, system=_system, startfile=_start_file)
    wrap(("stat", "access", "exists", "isfile"), _finding_the_terminal)
