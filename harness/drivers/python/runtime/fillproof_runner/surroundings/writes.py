"""
The bot's writes to disk. Each is a point at which a crash can strike, as a write to the journal is for other bots.
One outside the run's own folder is left for the next run to find.
"""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Any

from ..lockstep import lockstep
from ..patching import patch

# Some interpreters are built without it.
with contextlib.suppress(ImportError):
    import sqlite3

_SQL_WRITES = ("INSERT", "UPDATE", "DELETE", "REPLACE", "COMMIT")


def _step_before_write(statement: str) -> None:
    if statement.lstrip().upper().startswith(_SQL_WRITES):
        lockstep.step()


def watch(own_folder: str) -> None:
    inside = os.path.join(own_folder, "")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if not (writes or event in ("sqlite3.connect", "os.rename", "os.remove")) or isinstance(arguments[0], int):
            return
        name = os.fsdecode(arguments[0])
        path = os.path.abspath(name)
        if name in (os.devnull, ":memory:") or path.startswith("/dev/"):
            return
        if not os.path.join(path, "").startswith(inside):
            lockstep.tell({"op": "unrepeatable", "reason": f"it wrote to {path}, outside its working folder"})
        lockstep.step()

    sys.addaudithook(audit)
    if "sqlite3" in globals():
        connect = sqlite3.connect

        def connect_traced(*args: Any, **kwargs: Any) -> Any:
            connection = connect(*args, **kwargs)
            connection.set_trace_callback(_step_before_write)
            return connection

        patch(sqlite3, connect=connect_traced)
        patch(sqlite3.dbapi2, connect=connect_traced)
