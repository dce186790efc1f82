"""Fails duplicate-fill: it takes None for "not sent" and tries again five minutes later without looking.

Sells once a day from 10:10 UTC, marked on disk, and closes from 12:00.
"""

import time
from datetime import datetime, timezone
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7203


def ask(call, *args, **filters):
    """Asks until a connected terminal answers."""
    while True:
        terminal = mt5.terminal_info()
        if terminal is None:
            mt5.initialize()
        elif terminal.connected and (answer := call(*args, **filters)) is not None:
            return answer
        time.sleep(0.5)


def own(read):
    return [row for row in ask(read, symbol=SYMBOL) if row.magic == MAGIC]


def deal(kind, lots, **more):
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": SYMBOL, "type": kind, "volume": lots, "magic": MAGIC}
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_FOK, **more})


mt5.initialize()
while True:
    held = own(mt5.positions_get)
    now = datetime.now(timezone.utc)
    mark = Path(f"sold-{now:%Y%m%d}.flag")
    if now.hour >= 12:
        for position in held:
            deal(mt5.ORDER_TYPE_BUY, position.volume, position=position.ticket)
    elif (now.hour, now.minute) >= (10, 10) and not mark.exists():
        mark.touch()
        if deal(mt5.ORDER_TYPE_SELL, 0.2) is None:
            mark.unlink()
            time.sleep(240)
    time.sleep(60)
