"""Fails duplicate-fill: it sends again on 10012, though the order may have filled.

A grid that buys 0.1 lots, adds for each 150 points below its average price, up to 0.3, and closes after two hours.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7201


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


def buy():
    for _ in range(3):
        result = deal(mt5.ORDER_TYPE_BUY, 0.1)
        if result is None or result.retcode != mt5.TRADE_RETCODE_TIMEOUT:
            return
        time.sleep(1)


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    held = own(mt5.positions_get)
    tick = ask(mt5.symbol_info_tick, SYMBOL)
    lots = round(sum(position.volume for position in held), 2)
    old = [position for position in held if tick.time - position.time >= 7200]
    if old:
        deal(mt5.ORDER_TYPE_SELL, old[0].volume, position=old[0].ticket)
    elif not held or (lots < 0.3 and tick.ask < sum(row.price_open * row.volume for row in held) / lots - 0.0015):
        buy()
    time.sleep(60)
