"""Fails missed-exit: it counts a close with an unclear answer as done, and never looks again.

Run each minute by cron: buys once a day from 10:05 UTC and closes from 10:30. It does retry a refused close.
"""

import time
from datetime import datetime, timezone
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7211
PROBABLY_DONE = (10008, 10009, 10012, 10031)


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


def run(now):
    bought, closed = Path(f"bought-{now:%Y%m%d}.flag"), Path(f"closed-{now:%Y%m%d}.flag")
    held = own(mt5.positions_get)
    if (now.hour, now.minute) >= (10, 30):
        if held and not closed.exists():
            result = deal(mt5.ORDER_TYPE_SELL, held[0].volume, position=held[0].ticket)
            if result is None or result.retcode in PROBABLY_DONE:
                closed.touch()
    elif (now.hour, now.minute) >= (10, 5) and not bought.exists():
        bought.touch()
        deal(mt5.ORDER_TYPE_BUY, 0.1)


if mt5.initialize():
    run(datetime.now(timezone.utc))
    mt5.shutdown()
