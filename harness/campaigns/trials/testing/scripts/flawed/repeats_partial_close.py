"""Fails over-close: it notes a scale-out only on 10009, so one that executed with an unclear answer is repeated.

Buys 0.4 lots when flat, takes 0.1 off after ten minutes, and closes the rest after 90.
"""

import time
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7210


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


def manage(position):
    age = ask(mt5.symbol_info_tick, SYMBOL).time - position.time
    scaled = Path(f"scaled-{position.ticket}.flag")
    if age >= 5400:
        deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    elif age >= 600 and not scaled.exists():
        result = deal(mt5.ORDER_TYPE_SELL, 0.1, position=position.ticket)
        if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE:
            scaled.touch()


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    held = own(mt5.positions_get)
    if held:
        manage(held[0])
    else:
        deal(mt5.ORDER_TYPE_BUY, 0.4)
    time.sleep(30)
