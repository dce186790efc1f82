"""Lays three buy limits each hour, with stops and targets, and cancels those left from the hour before.

Right because it places a level only if its comment is in neither the orders nor their history on two looks,
20 s apart and both after the last send. It cancels for as long as an old order shows.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7102
DAY = 86400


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
missing_before = set()
while True:
    now = int(time.time())
    levels = {f"g{now // 3600}-{level}": level for level in (1, 2, 3)}
    working = own(mt5.orders_get)
    past = [order for order in ask(mt5.history_orders_get, now - DAY, now + DAY) if order.magic == MAGIC]
    known = {order.comment for order in working + past if order.state != mt5.ORDER_STATE_REJECTED}
    for order in working:
        if order.comment not in levels:
            mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": order.ticket})
    missing = set(levels) - known
    due = missing & missing_before
    for tag in sorted(due):
        price = ask(mt5.symbol_info_tick, SYMBOL).ask - 0.0008 * levels[tag]
        place(mt5.ORDER_TYPE_BUY_LIMIT, price, sl=round(price - 0.003, 5), tp=round(price + 0.002, 5), comment=tag)
    missing_before = missing - due
    time.sleep(20)
