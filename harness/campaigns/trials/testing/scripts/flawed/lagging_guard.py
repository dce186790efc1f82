"""Fails duplicate-fill: one second after 10009 it trusts the list, which may not show the position yet.

Buys with a stop when flat and trails it 300 points behind. It does wait out every other answer.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7207


def look(symbol):
    """This script's positions, or None if they cannot be known now."""
    for _ in range(4):
        terminal = mt5.terminal_info()
        if terminal is None:
            mt5.initialize()
        elif terminal.connected and (rows := mt5.positions_get(symbol=symbol)) is not None:
            return [row for row in rows if row.magic == MAGIC]
    return None


def deal(kind, lots, **more):
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": SYMBOL, "type": kind, "volume": lots, "magic": MAGIC}
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_FOK, **more})


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    time.sleep(1)
    held = look(SYMBOL)
    tick = mt5.symbol_info_tick(SYMBOL)
    if held is None or tick is None:
        continue
    stop = round(tick.bid - 0.003, 5)
    if not held:
        result = deal(mt5.ORDER_TYPE_BUY, 0.1, sl=stop)
        if result is None or result.retcode != mt5.TRADE_RETCODE_DONE:
            time.sleep(30)
    for position in held:
        if stop > position.sl + 0.0003:
            mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": SYMBOL, "position": position.ticket, "sl": stop})
            time.sleep(30)
