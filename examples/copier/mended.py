"""Copies one account's positions to another: each at most once, and closes until the broker's list agrees."""

import time
from pathlib import Path
from typing import Any, Optional

import MetaTrader5 as mt5

LEADER, FOLLOWER, MAGIC = 111, 222, 7
BEGUN = Path("begun")  # a file for each of the leader's tickets whose copy was ever sent


def positions_of(login: int) -> Optional[Any]:
    """None unless the list can be trusted: a terminal that is not connected shows an old one, or an empty one."""
    if not mt5.initialize(login=login):
        return None
    terminal = mt5.terminal_info()
    return mt5.positions_get() if terminal and terminal.connected else None


def open_copy(original: Any) -> None:
    try:
        (BEGUN / str(original.ticket)).touch(exist_ok=False)
    except FileExistsError:
        return
    order = {"symbol": original.symbol, "volume": original.volume, "type": original.type}
    result = mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, **order, "magic": MAGIC, "comment": str(original.ticket)})
    if not result or result.retcode != mt5.TRADE_RETCODE_DONE:
        print(f"Look at the copy of {original.ticket}: it may not have filled, and is not sent again")


def close_copy(copy: Any) -> None:
    order = {"symbol": copy.symbol, "volume": copy.volume, "type": 1 - copy.type, "position": copy.ticket}
    mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, **order, "magic": MAGIC})


BEGUN.mkdir(exist_ok=True)
while True:
    originals, held = positions_of(LEADER), positions_of(FOLLOWER)
    if originals is not None and held is not None:
        for original in originals:
            open_copy(original)
        wanted = {str(original.ticket) for original in originals}
        for copy in held:
            if copy.magic == MAGIC and copy.comment not in wanted:
                close_copy(copy)
    time.sleep(2)
