"""Buys with a stop and a target, and doubles the stake after each loss, up to 0.8 lots.

Right because the stake comes from the deal history, and it enters only when the history and the positions both say
that it is flat, at least 30 s after starting or sending.
"""

import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7108
WEEK = 7 * 86400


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
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_FOK, **more})


def next_stake():
    """None while the history shows something still open."""
    now = int(time.time())
    deals = ask(mt5.history_deals_get, now - WEEK, now + WEEK)
    entries = [row for row in deals if row.magic == MAGIC and row.entry == mt5.DEAL_ENTRY_IN]
    stake = 0.1
    for entry in sorted(entries, key=lambda row: row.time_msc):
        exits = [row for row in deals if row.position_id == entry.position_id and row.entry == mt5.DEAL_ENTRY_OUT]
        if not exits:
            return None
        stake = min(0.8, stake * 2) if sum(row.profit for row in exits) < 0 else 0.1
    return stake


mt5.initialize()
time.sleep(30)  # An order sent just before a crash has shown by then.
while True:
    if not own(mt5.positions_get) and (stake := next_stake()):
        price = ask(mt5.symbol_info_tick, SYMBOL).ask
        deal(mt5.ORDER_TYPE_BUY, stake, sl=round(price - 0.0012, 5), tp=round(price + 0.0012, 5))
        time.sleep(30)
    time.sleep(5)
