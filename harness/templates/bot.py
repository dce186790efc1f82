"""An example bot. To test your own, replace the body of on_signal with a call to your order function:

    from orders import place_order

    def on_signal(signal):
        place_order(signal["symbol"], signal["side"], signal["volume"])

A whole script that decides for itself when to trade needs no glue: name it as `bot` in
fillproof.config.yaml, and set `packs: [scripts]`.
"""

from pathlib import Path
from typing import Any

import MetaTrader5 as mt5


def send(signal: dict[str, Any]) -> Any:
    mt5.initialize()
    return mt5.order_send(
        {
            "action": mt5.TRADE_ACTION_DEAL,
            "type": mt5.ORDER_TYPE_BUY if signal["side"] == "buy" else mt5.ORDER_TYPE_SELL,
            "symbol": signal["symbol"],
            "volume": float(signal["volume"]),
            "type_filling": mt5.ORDER_FILLING_IOC,
            "comment": signal["id"],
        }
    )


def on_signal(signal: dict[str, Any]) -> dict[str, Any]:
    # A signal can come twice, or again after a crash, so it is written down before it is sent.
    sent = Path(f"sent-{signal['id']}")
    if sent.exists():
        return {"status": "unknown", "reason": "already sent once"}
    sent.touch()
    # No answer does not mean no order. Try `send(signal) or send(signal)` to see a duplicate caught.
    result = send(signal)
    if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE:
        return {"status": "filled", "filled": result.volume}
    return {"status": "unknown", "reason": str(result.retcode if result else mt5.last_error())}
