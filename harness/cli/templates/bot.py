"""An example bot. To test your own, replace the body of on_signal with a call to your order function:

    from orders import place_order

    def on_signal(signal):
        place_order(signal["symbol"], signal["side"], signal["volume"])

A whole script that decides for itself when to trade needs no glue: name it as `bot` in
fillproof.config.yaml, and set `packs: [scripts]`.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import MetaTrader5 as mt5


def send(signal: dict[str, Any]) -> float | None:
    """The lots filled, if the broker says that the order is done."""
    mt5.initialize()
    result = mt5.order_send(
        {
            "action": mt5.TRADE_ACTION_DEAL,
            "type": mt5.ORDER_TYPE_BUY if signal["side"] == "buy" else mt5.ORDER_TYPE_SELL,
            "symbol": signal["symbol"],
            "volume": float(signal["volume"]),
            "type_filling": mt5.ORDER_FILLING_IOC,
            "comment": signal["id"],
        }
    )
    return result.volume if result is not None and result.retcode == mt5.TRADE_RETCODE_DONE else None


def on_signal(signal: dict[str, Any]) -> Any:
    # A signal can come twice, or again after a crash, so it is written down before it is sent.
    file = Path(f"claim-{signal['id']}.json")
    if not file.exists():
        file.write_text(json.dumps({"status": "unknown"}))
        # No answer does not mean no order. To see a duplicate caught, try `send(signal) or send(signal)`.
        filled = send(signal)
        if filled:
            file.write_text(json.dumps({"status": "filled", "filled": filled}))
    return json.loads(file.read_text())
