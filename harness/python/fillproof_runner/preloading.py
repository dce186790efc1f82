"""
Large libraries that a life imported are imported once more in the process it was forked from, so that later lives need
not. A run must be the same either way, so these imports take no virtual time and no numbers from the seeded stream.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
from typing import Any

# Known to start no thread and to keep nothing of the run in which they were imported.
_SAFE = ("numpy", "pandas")


def report_to(pipe: int) -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "import" and arguments[0].partition(".")[0] in unreported:
            name = arguments[0].partition(".")[0]
            unreported.remove(name)
            os.write(pipe, f"{name} ".encode())

    unreported = {name for name in _SAFE if name not in sys.modules}
    sys.addaudithook(audit)


def load(names: list[str]) -> None:
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(name)
