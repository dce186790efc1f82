"""Run each minute by cron: places a buy stop and a sell stop once an hour, and cancels what is left at minute 40.

Right because each order is claimed in SQLite before it is sent, and released only on a certain no. Every later run
cancels whatever still shows.
"""

import sqlite3
import time

import MetaTrader5 as mt5

SYMBOL = "EURUSD"
MAGIC = 7113
CERTAIN_NO = (10004, 10006, 10015, 10020, 10021, 10024)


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


def place(kind, price, **more):
    request = {"action": mt5.TRADE_ACTION_PENDING, "symbol": SYMBOL, "type": kind, "volume": 0.1, "magic": MAGIC}
    return mt5.order_send({**request, "price": round(price, 5), **more})


def straddle(claims, hour):
    for kind, sign in ((mt5.ORDER_TYPE_BUY_STOP, 1), (mt5.ORDER_TYPE_SELL_STOP, -1)):
        price = ask(mt5.symbol_info_tick, SYMBOL).bid + sign * 0.0015
        if not claims.execute("INSERT OR IGNORE INTO claims VALUES (?, ?)", (hour, kind)).rowcount:
            continue
        result = place(kind, price, sl=round(price - sign * 0.0015, 5), tp=round(price + sign * 0.0015, 5))
        if result is not None and result.retcode in CERTAIN_NO:
            claims.execute("DELETE FROM claims WHERE hour = ? AND kind = ?", (hour, kind))


if mt5.initialize():
    hour, second = divmod(int(time.time()), 3600)
    if second < 2400:
        database = sqlite3.connect("claims.db", isolation_level=None)
        database.execute("CREATE TABLE IF NOT EXISTS claims (hour, kind, PRIMARY KEY (hour, kind))")
        straddle(database, hour)
        database.close()
    else:
        for order in own(mt5.orders_get):
            mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": order.ticket})
    mt5.shutdown()
