"""Buys once a day from 10:15 UTC and closes from 11:00.

Right because it marks the day on disk before it sends and lifts the mark only on a certain no. It would rather miss
a day than buy twice. It closes whatever shows under its magic number until nothing does.
"""

import time
from datetime import datetime, timezone
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7110
CERTAIN_NO = (10004, 10006, 10020, 10021, 10024)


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
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_IOC, **more})


mt5.initialize()
while True:
    held = own(mt5.positions_get)
    now = datetime.now(timezone.utc)
    mark = Path(f"bought-{now:%Y%m%d}.flag")
    if now.hour != 10:
        for position in held:
            deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    elif now.minute >= 15 and not mark.exists():
        mark.touch()
        result = deal(mt5.ORDER_TYPE_BUY, 0.2)
        if result is not None and result.retcode in CERTAIN_NO:
            mark.unlink()
    time.sleep(60)
