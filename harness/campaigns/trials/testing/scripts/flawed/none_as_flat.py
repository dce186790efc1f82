"""Fails duplicate-fill: the exit checks its read, but the sizing reads again and takes None for no positions.

A pyramid that buys as each hour opens, adds for each 150 points of its high, up to 0.3 lots, and closes as it ends.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7206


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


def lots_held():
    return sum(row.volume for row in mt5.positions_get(symbol=SYMBOL) or () if row.magic == MAGIC)


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    bar = ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_H1, 0, 1)[-1]
    wanted = 0.1 * min(3, 1 + int((bar["high"] - bar["open"]) / 0.0015))
    old = [position for position in own(mt5.positions_get) if position.time < bar["time"]]
    for position in old:
        deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    if not old and round(wanted - lots_held(), 2) > 0:
        deal(mt5.ORDER_TYPE_BUY, 0.1)
    time.sleep(30)
