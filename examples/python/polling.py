"""Flawed: it buys whenever it sees no position. A read that fails or lags looks just like that."""

import time

import MetaTrader5 as mt5

mt5.initialize()
while True:
    if not mt5.positions_get(symbol="EURUSD"):
        mt5.order_send(
            {"action": mt5.TRADE_ACTION_DEAL, "symbol": "EURUSD", "volume": 0.1, "type": mt5.ORDER_TYPE_BUY},
        )
    time.sleep(2)
