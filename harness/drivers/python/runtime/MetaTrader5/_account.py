"""The link to the terminal, and the account behind it. Any credentials are accepted, and go nowhere."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from ._account_records import AccountInfo, TerminalInfo
from ._arguments import natural, text
from ._records import record
from ._terminal import ask, fails_with


@dataclass
class _Identity:
    """Shown back as given, since bots check that they are on the account they asked for."""

    server: str | None = None


_identity = _Identity()


def _connect(call: str, path: str | None, login: Any, password: Any, server: Any, timeout: Any) -> bool:
    number = None if login is None else natural("login", login)
    name = _identity.server if server is None else text("server", server)
    if password is not None:
        text("password", password)
    natural("timeout", timeout)
    ask(call, path=path, login=number)
    _identity.server = name
    return True


@fails_with(False)
def initialize(
    path: str | None = None,
    *,
    login: int | None = None,
    password: str | None = None,
    server: str | None = None,
    timeout: int = 60_000,
    portable: bool = False,
) -> bool:
    if path is not None:
        text("path", path)
    return _connect("initialize", path, login, password, server, timeout)


@fails_with(False)
def login(login: int, password: str | None = None, server: str | None = None, timeout: int = 60_000) -> bool:
    return _connect("login", None, natural("login", login), password, server, timeout)


@fails_with(None)
def shutdown() -> None:
    ask("shutdown")


@fails_with(None)
def version() -> tuple[int, int, str] | None:
    return (500, ask("status")["build"], "13 Dec 2024")


@fails_with(None)
def terminal_info() -> TerminalInfo | None:
    folder = os.getcwd()
    return TerminalInfo(
        **ask("status"),
        trade_allowed=True,
        maxbars=100_000,
        name="MetaTrader 5",
        language="English",
        path=folder,
        data_path=folder,
        commondata_path=folder,
    )


@fails_with(None)
def account_info() -> AccountInfo | None:
    account = ask("account")
    return record(AccountInfo, account, server=_identity.server or account["server"])
