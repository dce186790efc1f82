"""It has no retry loop, and still doubles a position: its 500 makes the sender post the alert again."""

import MetaTrader5 as mt5
from flask import Flask, request

app = Flask(__name__)


@app.post("/alert")
def alert() -> tuple[str, int]:
    message = request.get_json()
    mt5.initialize()
    result = mt5.order_send(
        {
            "action": mt5.TRADE_ACTION_DEAL,
            "symbol": message["pair"],
            "volume": float(message["lots"]),
            "type": mt5.ORDER_TYPE_BUY if message["side"] == "buy" else mt5.ORDER_TYPE_SELL,
        }
    )
    if result is None or result.retcode != mt5.TRADE_RETCODE_DONE:
        return "The order failed", 500
    return "Filled", 200


if __name__ == "__main__":
    app.run(port=5000)
