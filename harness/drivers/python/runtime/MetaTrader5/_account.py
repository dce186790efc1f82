"""The link to the terminal, and the account behind it. Any credentials are accepted, and go nowhere."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from ._account_records import AccountInfo, TerminalInfo
from ._arguments import natural, text
from ._market_constants import ACCOUNT_TRADE_MODE_DEMO
from ._terminal import ask, fails_with
from ._vocabulary import MARGIN_MODES

_BUILD = 4755
_COMPANY = "fillproof"


@dataclass
class _Identity:
    """Shown back as given, since bots check that they are on the account they asked for."""

    login: int | None = None
    server: str = "fillproof-Demo"


_identity = _Identity()


def _connect(call: str, login: Any, password: Any, server: Any, timeout: Any) -> bool:
    number = _identity.login if login is None else natural("login", login)
    name = _identity.server if server is None else text("server", server)
    if password is not None:
        text("password", password)
    natural("timeout", timeout)
    ask(call)
    _identity.login, _identity.server = number, name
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
    return _connect("initialize", login, password, server, timeout)


@fails_with(False)
def login(login: int, password: str | None = None, server: str | None = None, timeout: int = 60_000) -> bool:
    return _connect("health", natural("login", login), password, server, timeout)


@fails_with(None)
def shutdown() -> None:
    ask("shutdown")


@fails_with(None)
def version() -> tuple[int, int, str] | None:
    ask("version")
    return (500, _BUILD, "13 Dec 2024")


@fails_with(None)
def terminal_info() -> TerminalInfo | None:
    folder = os.getcwd()
    return TerminalInfo(
        connected=ask("health")["healthy"],
        trade_allowed=True,
        build=_BUILD,
        maxbars=100_000,
        company=_COMPANY,
        name="MetaTrader 5",
        language="English",
        path=folder,
        data_path=folder,
        commondata_path=folder,
    )


def margin_level(equity: float, margin: float) -> float:
    return 100 * equity / margin if margin else 0.0


@fails_with(None)
def account_info() -> AccountInfo | None:
    account = ask("account")
    return AccountInfo(
        login=_identity.login or (int(account["id"]) if account["id"].isdecimal() else 1),
        trade_mode=ACCOUNT_TRADE_MODE_DEMO,
        leverage=int(account["leverage"]),
        trade_allowed=True,
        trade_expert=True,
        margin_mode=MARGIN_MODES.index(account["mode"]),
        currency_digits=2,
        balance=float(account["balance"]),
        profit=round(float(account["equity"] - account["balance"]), 2),
        equity=float(account["equity"]),
        margin=float(account["margin"]),
        margin_free=float(account["freeMargin"]),
        margin_level=margin_level(account["equity"], account["margin"]),
        margin_so_call=100.0,
        margin_so_so=float(account["stopOutPercent"]),
        name="Simulated account",
        server=_identity.server,
        currency=account["currency"],
        company=_COMPANY,
    )
