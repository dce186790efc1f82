"""SQLite opens its files in native code, so it is given the path of the run's own copy."""

from __future__ import annotations

import contextlib
import os
import re
import sys
from typing import Any
from urllib.parse import quote, unquote

from ..lockstep import lockstep
from ..patching import patch
from .files import redirect
from .listing import tell
from .locks import patient_connection
from .shadow import Shadow, our_own_work
from .writes import check

# Some interpreters are built without it.
with contextlib.suppress(ImportError):
    import sqlite3

_WRITES = ("INSERT", "UPDATE", "DELETE", "REPLACE", "COMMIT")
_OPTIONS = ("timeout", "detect_types", "isolation_level", "check_same_thread", "factory", "cached_statements", "uri")
_IN_MEMORY = re.compile(r"^$|^(file:)?:memory:|[?&]mode=memory")
_URI = re.compile(r"file:(?://(?:localhost)?)?(?:/(?=\w:))?([^?]*)(.*)")


def _split(database: Any) -> tuple[str, str | None]:
    """Its path, which is empty if it has no file, and a URI's query."""
    name = os.fsdecode(database)
    uri = _URI.fullmatch(name)
    return ("", None) if _IN_MEMORY.search(name) else (unquote(uri[1]), uri[2]) if uri else (name, None)


def _step_before_write(statement: str) -> None:
    if statement.lstrip().upper().startswith(_WRITES):
        lockstep.step()


def install(shadow: Shadow, has_copies: bool) -> None:
    if "sqlite3" not in globals():
        return
    real_connect = sqlite3.connect

    def authorize(action: int, name: str | None, *_rest: object) -> int:
        """`ATTACH` and `VACUUM INTO` name their file inside a statement, where it cannot be changed."""
        if action != sqlite3.SQLITE_ATTACH:
            return sqlite3.SQLITE_OK
        with our_own_work():
            if name is not None and shadow.owns(_split(name)[0] or "."):
                return sqlite3.SQLITE_OK
        tell(f"the attached database {name or 'whose name is a parameter'}")
        return sqlite3.SQLITE_DENY

    def connect(database: Any, *arguments: Any, **options: Any) -> Any:
        path, query = _split(database)
        if path:
            copy = redirect(path, shadow.to_open_database, shadow)
            database = copy if query is None else f"file:{quote(copy)}{query}"
        if has_copies:
            options = {**dict(zip(_OPTIONS, arguments)), **options}
            factory = patient_connection(options.get("factory", sqlite3.Connection), options.get("timeout", 5.0))
            arguments, options = (), {**options, "factory": factory, "timeout": 0}
        connection = real_connect(database, *arguments, **options)
        connection.set_trace_callback(_step_before_write)
        connection.set_authorizer(authorize)
        return connection

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "sqlite3.connect" and (path := _split(arguments[0])[0]):
            check(shadow, path)
            lockstep.step()

    patch(sqlite3, connect=connect)
    patch(sqlite3.dbapi2, connect=connect)
    sys.addaudithook(audit)
