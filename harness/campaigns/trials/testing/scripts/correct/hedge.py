"""Holds 0.2 lots long, and hedges half while the last five-minute bar closed under the one half an hour before.

Right because it brings each side to the size wanted, one send a minute, and first waits out any send from before
a crash. A netting account cannot hold both sides, so there it holds the difference.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7104
BUY, SELL = mt5.ORDER_TYPE_BUY, mt5.ORDER_TYPE_SELL


def ask(call, *args, **filters):
    """Asks until a connected terminal answers."""
    while True:
        terminal = mt5.terminal_info()
        if terminal is None:
            mt5.initialize()
        elif terminal.connected and (answer := call(*args, **filters)) is not None:
            return answer
        time.sleep(0.5)


def own(read):
    return [row for row in ask(read, symbol=SYMBOL) if row.magic == MAGIC]


def deal(kind, lots, **more):
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": SYMBOL, "type": kind, "volume": lots, "magic": MAGIC}
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_IOC, **more})


def step():
    closes = ask(mt5.copy_rates_from_pos, SYMBOL, mt5.TIMEFRAME_M5, 1, 7)["close"]
    hedge = 0.1 if closes[-1] < closes[0] else 0.0
    can_hedge = ask(mt5.account_info).margin_mode == mt5.ACCOUNT_MARGIN_MODE_RETAIL_HEDGING
    wanted = {BUY: 0.2, SELL: hedge} if can_hedge else {BUY: 0.2 - hedge}
    held = own(mt5.positions_get)
    for side, lots in wanted.items():
        leg = [position for position in held if position.type == side]
        gap = round(lots - sum(position.volume for position in leg), 2)
        if gap > 0:
            deal(side, gap)
            return
        if gap < 0:
            deal(SELL if side == BUY else BUY, min(-gap, leg[0].volume), position=leg[0].ticket)
            return


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    step()
    time.sleep(60)
