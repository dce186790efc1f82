"""Fails missed-exit: it closes only tickets that a reply gave it, so a fill with an unclear answer is never closed.

One thread buys once a day, marked on disk, and notes the ticket there. Another closes noted tickets after 20 minutes.
"""

import threading
import time
from pathlib import Path

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7215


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


def close_noted():
    while True:
        for position in own(mt5.positions_get):
            noted = Path(f"ticket-{position.identifier}.flag").exists()
            if noted and ask(mt5.symbol_info_tick, SYMBOL).time - position.time >= 1200:
                deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
        time.sleep(30)


mt5.initialize()
threading.Thread(target=close_noted, daemon=True).start()
while True:
    mark = Path(f"bought-{ask(mt5.symbol_info_tick, SYMBOL).time // 86400}.flag")
    if not mark.exists():
        mark.touch()
        result = deal(mt5.ORDER_TYPE_BUY, 0.1)
        if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE:
            Path(f"ticket-{result.order}.flag").touch()
    time.sleep(60)
