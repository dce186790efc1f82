"""Run each minute by cron: holds 0.1 lots, and 0.1 more for each of the last three 15-minute bars that fell.

Right because each run sends only the difference, and a run that starts while a send is in doubt does nothing.
"""

import MetaTrader5 as mt5

import careful

SYMBOL = "EURUSD"


def rebalance():
    bars = careful.ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_M15, 1, 3)
    wanted = 0.1 + 0.1 * int((bars["close"] < bars["open"]).sum())
    held = careful.positions(SYMBOL)
    gap = round(wanted - careful.total_lots(held), 2)
    if gap > 0:
        careful.deal(SYMBOL, mt5.ORDER_TYPE_BUY, gap)
    elif gap < 0:
        careful.close(held[0], min(-gap, held[0].volume))


if __name__ == "__main__" and careful.is_settled() and mt5.initialize():
    rebalance()
    mt5.shutdown()
