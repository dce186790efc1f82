"""Sells when flat with no stop, then sets a stop and a target on the position.

Right because any position that shows no stop gets one, whatever was answered before, and entries wait to be settled.
"""

import time

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"


def protect(position):
    price = careful.ask(mt5.symbol_info_tick, SYMBOL).ask
    levels = {"sl": round(price + 0.0025, 5), "tp": round(price - 0.0025, 5)}
    mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": SYMBOL, "position": position.ticket, **levels})
    time.sleep(5)


mt5.initialize()
while True:
    settled = careful.is_settled()
    held = careful.positions(SYMBOL)
    if settled and not held:
        careful.deal(SYMBOL, mt5.ORDER_TYPE_SELL, 0.1)
    for position in held:
        if not position.sl:
            protect(position)
    time.sleep(1)
