"""Buys on every 15-minute bar, stacking on purpose, and closes each position after 50 minutes.

Right because each entry carries its bar's time as a comment, which it looks for among the deals before it sends,
and 30 s pass after starting and between looks.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7111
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


def deal(kind, lots, **more):
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": SYMBOL, "type": kind, "volume": lots, "magic": MAGIC}
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_FOK, **more})


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    now = ask(mt5.symbol_info_tick, SYMBOL).time
    for position in own(mt5.positions_get):
        if now - position.time >= 3000:
            deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    opened = int(ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_M15, 0, 1)[-1]["time"])
    tag = f"b{opened}"
    if not any(row.magic == MAGIC and row.comment == tag for row in ask(mt5.history_deals_get, now - DAY, now + DAY)):
        deal(mt5.ORDER_TYPE_BUY, 0.1, comment=tag)
    time.sleep(30)
