"""Fails missing-stop: it counts a stop with an unclear answer as set, and never reads it back.

Buys when flat, then sets a stop and a target 500 points away. It does retry a refused stop.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7213
PROBABLY_DONE = (10008, 10009, 10012, 10025, 10031)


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


def protect(ticket):
    bid = ask(mt5.symbol_info_tick, SYMBOL).bid
    levels = {"sl": round(bid - 0.005, 5), "tp": round(bid + 0.005, 5)}
    result = mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": SYMBOL, "position": ticket, **levels})
    return result is None or result.retcode in PROBABLY_DONE


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
protected = set()
quiet_until = 0
while True:
    may_enter = time.time() >= quiet_until
    held = own(mt5.positions_get)
    if may_enter and not held:
        deal(mt5.ORDER_TYPE_BUY, 0.1)
        quiet_until = time.time() + 30
    for position in held:
        if position.ticket not in protected and protect(position.ticket):
            protected.add(position.ticket)
    time.sleep(2)
