"""Fails duplicate-fill: the last bar that it traded is kept only in memory, so after a crash it trades it again.

Buys once on each hourly bar, never resends, and closes each position after 50 minutes.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7208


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
traded_bar = 0
while True:
    now = ask(mt5.symbol_info_tick, SYMBOL).time
    for position in own(mt5.positions_get):
        if now - position.time >= 3000:
            deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    opened = ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_H1, 0, 1)[-1]["time"]
    if opened > traded_bar:
        traded_bar = opened
        deal(mt5.ORDER_TYPE_BUY, 0.1)
    time.sleep(30)
