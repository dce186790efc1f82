"""Fails duplicate-fill: after a terminal restart it reads the list before it is connected, and takes empty for flat.

Keeps one long position with a stop and a target. An entry that it finds it owes goes out at the next chance.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7216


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


def reconnect():
    """Gives the positions that the terminal shows once it answers again."""
    while True:
        if mt5.initialize() and (rows := mt5.positions_get(symbol=SYMBOL)) is not None:
            return [row for row in rows if row.magic == MAGIC]
        time.sleep(1)


mt5.initialize()
quiet_until = time.time() + 30
owes_entry = False
while True:
    terminal = mt5.terminal_info()
    if terminal is None:
        owes_entry = not reconnect()
    elif terminal.connected and time.time() >= quiet_until:
        owes_entry = owes_entry or look(SYMBOL) == []
        if owes_entry and (tick := mt5.symbol_info_tick(SYMBOL)):
            deal(mt5.ORDER_TYPE_BUY, 0.1, sl=round(tick.bid - 0.005, 5), tp=round(tick.bid + 0.005, 5))
            owes_entry = False
            quiet_until = time.time() + 30
    time.sleep(1)
