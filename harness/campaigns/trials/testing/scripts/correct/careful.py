"""Not a script: the reads and sends that several of the correct scripts share.

Each send first notes on disk when its outcome will be certain, so the wait outlives a crash.
"""

import json
import time
from pathlib import Path

import MetaTrader5 as mt5

MAGIC = 7100
DOUBT_SECONDS = 30
DOUBT = Path("doubt.json")


def ask(call, *args, **filters):
    """Asks until a connected terminal answers."""
    while True:
        terminal = mt5.terminal_info()
        if terminal is None:
            mt5.initialize()
        elif terminal.connected and (answer := call(*args, **filters)) is not None:
            return answer
        time.sleep(0.5)


def load(path, default):
    return json.loads(path.read_text()) if path.exists() else default


def save(path, value):
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(value))
    draft.replace(path)


def is_settled():
    """Whether a list read from now on shows all that was sent."""
    return time.time() >= load(DOUBT, 0)


def positions(symbol):
    return [position for position in ask(mt5.positions_get, symbol=symbol) if position.magic == MAGIC]


def total_lots(held):
    return round(sum(position.volume for position in held), 2)


def deal(symbol, kind, lots, **more):
    save(DOUBT, time.time() + DOUBT_SECONDS)
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": symbol, "type": kind, "volume": round(lots, 2)}
    return mt5.order_send({**request, "magic": MAGIC, "type_filling": mt5.ORDER_FILLING_IOC, **more})


def close(position, lots=None):
    kind = mt5.ORDER_TYPE_SELL if position.type == mt5.POSITION_TYPE_BUY else mt5.ORDER_TYPE_BUY
    return deal(position.symbol, kind, lots or position.volume, position=position.ticket)
