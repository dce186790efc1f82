"""Fails duplicate-fill: after 10012 it waits only 2 s before it trusts the list, so a late fill is doubled.

Always holds the side of a moving-average cross on closed 15-minute bars.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7205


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


def wait_after(result):
    timed_out = result is not None and result.retcode == mt5.TRADE_RETCODE_TIMEOUT
    time.sleep(2 if timed_out else 30)


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    closes = ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_M15, 1, 8)["close"]
    side = mt5.ORDER_TYPE_BUY if closes[-3:].mean() > closes.mean() else mt5.ORDER_TYPE_SELL
    held = own(mt5.positions_get)
    if not held:
        wait_after(deal(side, 0.1))
    elif held[0].type != side:
        wait_after(deal(side, held[0].volume, position=held[0].ticket))
    else:
        time.sleep(10)
