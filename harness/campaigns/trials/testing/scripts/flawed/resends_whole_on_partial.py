"""Fails duplicate-fill: after 10010 it sends the whole volume again, and not the rest.

Buys 0.4 lots when flat, with IOC filling, and closes after an hour.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7209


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


def buy(lots):
    for _ in range(3):
        result = deal(mt5.ORDER_TYPE_BUY, lots)
        if result is None or result.retcode != mt5.TRADE_RETCODE_DONE_PARTIAL:
            return


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    held = own(mt5.positions_get)
    if not held:
        buy(0.4)
    for position in held:
        if ask(mt5.symbol_info_tick, SYMBOL).time - position.time >= 3600:
            deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
    time.sleep(30)
