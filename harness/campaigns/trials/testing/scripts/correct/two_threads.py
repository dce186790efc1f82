"""One thread buys when flat, and another closes positions that are 20 minutes old.

Right because each reads, sends and waits out the doubt under one lock, so neither acts on what the other has under way.
"""

import threading
import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7114
TRADING = threading.Lock()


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


def enter():
    if not own(mt5.positions_get):
        deal(mt5.ORDER_TYPE_BUY, 0.1)
        time.sleep(30)


def leave():
    for position in own(mt5.positions_get):
        if ask(mt5.symbol_info_tick, SYMBOL).time - position.time >= 1200:
            deal(mt5.ORDER_TYPE_SELL, position.volume, position=position.ticket)
            time.sleep(30)


def repeat(job, pause_seconds):
    while True:
        with TRADING:
            job()
        time.sleep(pause_seconds)


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
threading.Thread(target=repeat, args=(leave, 3), daemon=True).start()
repeat(enter, 10)
