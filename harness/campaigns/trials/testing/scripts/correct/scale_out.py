"""Buys 0.3 lots when flat and takes 0.1 off every ten minutes.

Right because it works out what should be left from the position's age, and closes only what is over that.
"""

import time

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"


def step():
    held = careful.positions(SYMBOL)
    if not held:
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, 0.3)
        return
    age = max(0, careful.ask(mt5.symbol_info_tick, SYMBOL).time - held[0].time)
    excess = round(held[0].volume - max(0, 0.3 - 0.1 * (age // 600)), 2)
    if excess > 0:
        careful.close(held[0], excess)


mt5.initialize()
while True:
    if careful.is_settled():
        step()
    time.sleep(2)
