"""Buys at market, adds on purpose as the price falls, up to 0.5 lots, and closes the basket at a gain or a loss.

Right because it decides only once the last send is settled, and keeps a decision to close on disk until it is flat.
"""

import time
from pathlib import Path

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"
CLOSING = Path("closing.flag")


def step():
    held = careful.positions(SYMBOL)
    tick = careful.ask(mt5.symbol_info_tick, SYMBOL)
    if not held:
        CLOSING.unlink(missing_ok=True)
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, 0.1)
        return
    lots = careful.total_lots(held)
    gain = tick.bid - sum(position.price_open * position.volume for position in held) / lots
    if CLOSING.exists() or not -0.004 < gain < 0.001:
        CLOSING.touch()
        for position in held:
            careful.close(position)
    elif lots < 0.5 and gain < -0.0003 - 0.003 * lots:
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, min(0.1, 0.5 - lots))


mt5.initialize()
while True:
    if careful.is_settled():
        step()
    time.sleep(1)
