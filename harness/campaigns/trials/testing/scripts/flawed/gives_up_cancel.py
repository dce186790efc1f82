"""Fails missed-exit: it counts a cancel with an unclear answer as done, and leaves the order working.

Places one deep buy limit a day, marked on disk, and cancels it after 20 minutes. It does retry a refused cancel.
"""

import time
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7212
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


def place(kind, price, **more):
    request = {"action": mt5.TRADE_ACTION_PENDING, "symbol": SYMBOL, "type": kind, "volume": 0.1, "magic": MAGIC}
    return mt5.order_send({**request, "price": round(price, 5), **more})


mt5.initialize()
cancelled = set()
while True:
    tick = ask(mt5.symbol_info_tick, SYMBOL)
    mark = Path(f"placed-{tick.time // 86400}.flag")
    if not mark.exists():
        mark.touch()
        price = tick.ask - 0.012
        place(mt5.ORDER_TYPE_BUY_LIMIT, price, sl=round(price - 0.003, 5), tp=round(price + 0.003, 5))
    for order in own(mt5.orders_get):
        if order.ticket not in cancelled and tick.time - order.time_setup >= 1200:
            result = mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": order.ticket})
            if result is None or result.retcode in PROBABLY_DONE:
                cancelled.add(order.ticket)
    time.sleep(30)
