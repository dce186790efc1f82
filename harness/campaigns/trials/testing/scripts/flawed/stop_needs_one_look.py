"""Fails missing-stop: it looks for the position once, a second after the entry, and sets no stop if none shows.

Sells when flat, then sets a stop and a target 500 points away, again and again until a read shows them.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7214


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


def protect():
    while bare := [position for position in own(mt5.positions_get) if not position.sl]:
        price = ask(mt5.symbol_info_tick, SYMBOL).ask
        levels = {"sl": round(price + 0.005, 5), "tp": round(price - 0.005, 5)}
        mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": SYMBOL, "position": bare[0].ticket, **levels})
        time.sleep(5)


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
protect()
while True:
    if not own(mt5.positions_get):
        deal(mt5.ORDER_TYPE_SELL, 0.1)
        time.sleep(1)
        protect()
    time.sleep(30)
