"""Builds 0.5 lots in quick slices of 0.1, on purpose, and closes them all for the last 20 minutes of each hour.

Right because it notes on disk what it held before each send, and goes on only once the list shows a change or the
doubt has run out. A slice that fills by half is made up by the later ones.
"""

import time
from pathlib import Path

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"
BEFORE = Path("before.json")


def step():
    settled = careful.is_settled()
    held = careful.positions(SYMBOL)
    lots = careful.total_lots(held)
    if not settled and lots == careful.load(BEFORE, lots):
        return
    building = time.time() % 3600 < 2400
    if building and lots < 0.5:
        careful.save(BEFORE, lots)
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, min(0.1, 0.5 - lots))
    elif not building and held:
        careful.save(BEFORE, lots)
        careful.close(held[0])


mt5.initialize()
while True:
    step()
    time.sleep(5)
