"""Notices writes outside the run's own folder, which one run would leave for the next to find."""

from __future__ import annotations

import os
import sys
from typing import Any

from .lockstep import lockstep


def install(own_folder: str) -> None:
    inside = os.path.join(own_folder, "")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        writes = event == "sqlite3.connect" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if not writes or isinstance(arguments[0], int):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if not os.path.join(path, "").startswith((inside, "/dev/")) and os.fsdecode(arguments[0]) != os.devnull:
            lockstep.tell({"op": "unrepeatable", "reason": f"it wrote to {path}, outside its working folder"})

    sys.addaudithook(audit)
