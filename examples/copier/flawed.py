"""Copies one account's positions to another, and remembers in a dict which it has copied."""

import time

import MetaTrader5 as mt5

LEADER, FOLLOWER, MAGIC = 111, 222, 7
copies: dict[int, int] = {}  # the leader's ticket, and the copy's

while True:
    mt5.initialize(login=LEADER)
    originals = {position.ticket: position for position in mt5.positions_get() or ()}
    mt5.initialize(login=FOLLOWER)
    for ticket, original in originals.items():
        if ticket not in copies:
            order = {"symbol": original.symbol, "volume": original.volume, "type": original.type, "magic": MAGIC}
            result = mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, **order})
            if result and result.retcode == mt5.TRADE_RETCODE_DONE:
                copies[ticket] = result.order
    for ticket in [ticket for ticket in copies if ticket not in originals]:
        for copy in mt5.positions_get(ticket=copies.pop(ticket)) or ():
            order = {"symbol": copy.symbol, "volume": copy.volume, "type": 1 - copy.type, "position": copy.ticket}
            mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, **order})
    time.sleep(2)
