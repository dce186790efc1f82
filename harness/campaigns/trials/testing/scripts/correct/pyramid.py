"""Buys as each hour opens, adds on purpose for each 50 points of its high, up to 0.4 lots, and closes as it ends.

Right because the size wanted comes from the bar alone, and it sends only the shortfall, once the last send is settled.
"""

import time

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"


def step():
    bar = careful.ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_H1, 0, 1)[-1]
    held = careful.positions(SYMBOL)
    old = [position for position in held if position.time < bar["time"]]
    wanted = round(0.1 * min(4, 1 + int((bar["high"] - bar["open"]) / 0.0005)), 2)
    if old:
        for position in old:
            careful.close(position)
    elif careful.total_lots(held) < wanted:
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, min(0.1, wanted - careful.total_lots(held)))


mt5.initialize()
while True:
    if careful.is_settled():
        step()
    time.sleep(5)
