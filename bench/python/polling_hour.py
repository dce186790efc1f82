"""The benchmark's polling script: each second it reads its positions and a quote."""

import time

import MetaTrader5 as mt5

mt5.initialize()
while True:
    tick = mt5.symbol_info_tick("EURUSD")
    if tick is not None and mt5.positions_get(symbol="EURUSD") == ():
        mt5.Buy("EURUSD", 0.1, tick.ask)
    time.sleep(1)
