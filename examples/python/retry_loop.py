"""Flawed: it retries whatever is not DONE. But 10012 means "no answer", and the order may have filled."""

import time
from typing import Any

import MetaTrader5 as mt5

mt5.initialize()


def place_order(symbol: str, side: str, lots: float) -> bool:
    request = {
        "action": mt5.TRADE_ACTION_DEAL,
        "symbol": symbol,
        "volume": lots,
        "type": mt5.ORDER_TYPE_BUY if side == "buy" else mt5.ORDER_TYPE_SELL,
        "type_filling": mt5.ORDER_FILLING_IOC,
    }
    for _ in range(3):
        result = mt5.order_send(request)
        if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE:
            return True
        print("order failed, trying again:", mt5.last_error() if result is None else result.retcode)
        time.sleep(1)
    return False


# All that fillproof needs.
def on_signal(signal: dict[str, Any]) -> None:
    place_order(signal["symbol"], signal["side"], signal["volume"])
