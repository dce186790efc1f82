"""Sound: it sends again only after a certain no. After anything else it looks, and if it finds nothing it says so."""

from __future__ import annotations

import threading
import time
from pathlib import Path
from typing import Any

import MetaTrader5 as mt5

MAGIC = 4242
DAY = 86_400
TRY_AGAIN = {10004, 10020, 10021, 10024}
# Every code that is in neither set leaves the outcome open: 10012 and 10031 above all.
REFUSED = {10006, 10007, *range(10013, 10020), 10022, 10026, 10027, 10030, *range(10032, 10036), *range(10040, 10047)}

locks: dict[str, threading.Lock] = {}
claims: dict[str, dict[str, Any]] = {}


def look_for(signal: dict[str, Any]) -> dict[str, Any]:
    """Not finding the order proves nothing: the lists lag, and the request may still be on its way."""
    deadline = time.monotonic() + 45
    while time.monotonic() < deadline:
        mt5.initialize()  # the terminal may have restarted
        # History is in the broker's time zone, hence a day to either side.
        for order in mt5.history_orders_get(time.time() - DAY, time.time() + DAY) or ():
            if order.magic == MAGIC and order.comment == signal["id"]:
                filled = round(order.volume_initial - order.volume_current, 8)
                status = "rejected" if filled == 0 else "partial" if order.volume_current else "filled"
                return {"status": status, "filled": filled}
        time.sleep(1)
    return {"status": "unknown", "reason": "no trace of the order: a person must look"}


def request_for(signal: dict[str, Any]) -> dict[str, Any] | None:
    symbol = mt5.symbol_info(signal["symbol"]) if mt5.initialize() else None
    if symbol is None:
        return None
    buys = signal["side"] == "buy"
    allows_ioc, allows_fok = symbol.filling_mode & 2, symbol.filling_mode & 1
    return {
        "action": mt5.TRADE_ACTION_DEAL,
        "symbol": signal["symbol"],
        "volume": signal["volume"],
        "type": mt5.ORDER_TYPE_BUY if buys else mt5.ORDER_TYPE_SELL,
        "price": symbol.ask if buys else symbol.bid,
        "deviation": signal.get("slippage", 10),
        "type_filling": (
            mt5.ORDER_FILLING_IOC if allows_ioc else mt5.ORDER_FILLING_FOK if allows_fok else mt5.ORDER_FILLING_RETURN
        ),
        "magic": MAGIC,
        "comment": signal["id"],
    }


def place_order(signal: dict[str, Any]) -> dict[str, Any]:
    # Written before sending, so that after a crash the bot looks instead of sending again.
    maybe_sent = Path(f"sent-{signal['id']}")
    if maybe_sent.exists():
        return look_for(signal)
    for attempt in range(6):
        request = request_for(signal)
        if request is not None:
            maybe_sent.touch()
            result = mt5.order_send(request)
            if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE:
                return {"status": "filled", "filled": result.volume}
            if result is not None and result.retcode in REFUSED:
                return {"status": "rejected", "reason": result.comment}
            if result is None or result.retcode not in TRY_AGAIN:
                return look_for(signal)
            maybe_sent.unlink()
        time.sleep(0.5 * 2**attempt)
    return {"status": "not-sent", "reason": "the broker kept turning it away"}


def on_signal(signal: dict[str, Any]) -> dict[str, Any]:
    # The same signal can come twice, even while the first call is under way.
    with locks.setdefault(signal["id"], threading.Lock()):
        if signal["id"] not in claims:
            claims[signal["id"]] = place_order(signal)
        return claims[signal["id"]]
