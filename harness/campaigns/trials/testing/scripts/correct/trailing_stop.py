"""Buys with a stop when flat and trails it 200 points behind, in a loop that never sleeps.

Right because it sends nothing for 30 s after starting or sending, and skips any turn on which a read fails.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7105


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
quiet_until = time.monotonic() + 30
while True:
    may_send = time.monotonic() >= quiet_until
    held = look(SYMBOL)
    tick = mt5.symbol_info_tick(SYMBOL)
    if not may_send or held is None or tick is None:
        continue
    stop = round(tick.bid - 0.002, 5)
    if not held:
        deal(mt5.ORDER_TYPE_BUY, 0.1, sl=stop)
    elif stop > held[0].sl + 0.0002:
        mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": SYMBOL, "position": held[0].ticket, "sl": stop})
    else:
        continue
    quiet_until = time.monotonic() + 30
