"""It records each alert before it trades, never trades one twice, and says so when it cannot tell what happened."""

import sqlite3
from contextlib import closing
from typing import Any

import MetaTrader5 as mt5
from flask import Flask, request

app = Flask(__name__)


def trade(message: dict[str, Any]) -> bool:
    mt5.initialize()
    result = mt5.order_send(
        {
            "action": mt5.TRADE_ACTION_DEAL,
            "symbol": message["pair"],
            "volume": float(message["lots"]),
            "type": mt5.ORDER_TYPE_BUY if message["side"] == "buy" else mt5.ORDER_TYPE_SELL,
            "comment": message["ref"],
        }
    )
    return result is not None and result.retcode == mt5.TRADE_RETCODE_DONE


@app.post("/alert")
def alert() -> tuple[str, int]:
    message = request.get_json()
    ref = message["ref"]
    with closing(sqlite3.connect("alerts.db", isolation_level=None)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS alerts (ref TEXT PRIMARY KEY, state TEXT)")
        is_new = database.execute("INSERT OR IGNORE INTO alerts VALUES (?, 'unconfirmed')", [ref]).rowcount == 1
        if is_new and trade(message):
            database.execute("UPDATE alerts SET state = 'filled' WHERE ref = ?", [ref])
        (state,) = database.execute("SELECT state FROM alerts WHERE ref = ?", [ref]).fetchone()
    # A 409 shows in the sender's log as a failure, and is not sent again.
    return state, 200 if state == "filled" else 409


if __name__ == "__main__":
    app.run(port=5000)
