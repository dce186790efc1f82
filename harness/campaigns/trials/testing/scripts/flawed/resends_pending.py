"""Fails duplicate-order: it places a limit again on 10031, though the first may be resting.

Lays two buy limits once a day, each marked on disk before it is sent, and cancels what is left from 12:00 UTC.
"""

import time
from datetime import datetime, timezone
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7202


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


def place(kind, price, **more):
    request = {"action": mt5.TRADE_ACTION_PENDING, "symbol": SYMBOL, "type": kind, "volume": 0.1, "magic": MAGIC}
    return mt5.order_send({**request, "price": round(price, 5), **more})


def lay(distance):
    for _ in range(3):
        price = ask(mt5.symbol_info_tick, SYMBOL).ask - distance
        result = place(mt5.ORDER_TYPE_BUY_LIMIT, price, sl=round(price - 0.003, 5), tp=round(price + 0.003, 5))
        if result is None or result.retcode != mt5.TRADE_RETCODE_CONNECTION:
            return
        time.sleep(2)


mt5.initialize()
while True:
    now = datetime.now(timezone.utc)
    if 10 <= now.hour < 12:
        for level in (1, 2):
            mark = Path(f"laid-{now:%Y%m%d}-{level}.flag")
            if not mark.exists():
                mark.touch()
                lay(0.003 * level)
    else:
        for order in own(mt5.orders_get):
            mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": order.ticket})
    time.sleep(30)
