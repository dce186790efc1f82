"""Always holds the side of a moving-average cross on closed five-minute bars.

Right because it closes the wrong side until it is gone, and opens the other only when a settled read shows it flat.
"""

import time

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"


def step():
    closes = careful.ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_M5, 1, 8)["close"]
    side = mt5.ORDER_TYPE_BUY if closes[-3:].mean() > closes.mean() else mt5.ORDER_TYPE_SELL
    held = careful.positions(SYMBOL)
    if not held:
        careful.deal(SYMBOL, side, 0.2)
    elif held[0].type != side:
        careful.close(held[0])


mt5.initialize()
while True:
    if careful.is_settled():
        step()
    time.sleep(1)
