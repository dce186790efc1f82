"""Holds one position in the first half of each hour. It acts only on lists that have been quiet for 30 s."""

import os
import time

import MetaTrader5 as mt5

PAUSE = os.environ.get("PAUSE", "")
ORDER = {
    "action": mt5.TRADE_ACTION_DEAL,
    "symbol": "EURUSD",
    "volume": 0.1,
    "type_filling": mt5.ORDER_FILLING_IOC,
}

quiet_from = time.time() + 30
while True:
    held, tick = mt5.positions_get(symbol="EURUSD"), mt5.symbol_info_tick("EURUSD")
    if tick is None:
        mt5.initialize()
        quiet_from = time.time() + 30
    elif (
        held is not None
        and time.time() >= quiet_from
        and bool(held) != (tick.time % 3600 < 1800)
    ):
        exit_terms = (
            {
                "type": mt5.ORDER_TYPE_SELL,
                "position": held[0].ticket,
                "volume": held[0].volume,
            }
            if held
            else {}
        )
        mt5.order_send({**ORDER, **exit_terms})
        quiet_from = time.time() + 30
    if PAUSE:
        time.sleep(float(PAUSE))
