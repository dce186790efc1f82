"""A bot for `fillproof run --exec`. It resends only after a certain no, and otherwise looks for its order."""

from __future__ import annotations

import json
import os
import sys
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

ACCOUNT = f"{os.environ['FILLPROOF_BASE_URL']}/users/current/accounts/{os.environ['FILLPROOF_ACCOUNT_ID']}"
HEADERS = {"auth-token": os.environ["FILLPROOF_TOKEN"], "content-type": "application/json"}
ALL_HISTORY = "/history-orders/time/1970-01-01T00:00:00.000Z/2100-01-01T00:00:00.000Z"
TRY_AGAIN = {10004, 10020, 10021, 10024, -10}  # Requote, price changed or off, too many requests, never delivered.
REFUSED = {10006, 10014, 10017, 10018, 10019}  # Rejected, invalid volume, disabled, market closed, no money.
BROKEN = (OSError, HTTPException, ValueError)

Record = dict[str, Any]


def call(path: str, body: Record | None = None) -> Any:
    data = json.dumps(body).encode() if body else None
    with urlopen(Request(ACCOUNT + path, data, HEADERS), timeout=5) as response:
        return json.load(response)


def send(signal: Record) -> str:
    order = {"symbol": signal["symbol"], "volume": signal["volume"], "comment": signal["id"]}
    try:
        code = call("/trade", {"actionType": f"ORDER_TYPE_{signal['side'].upper()}", **order})["numericCode"]
    except HTTPError as error:
        time.sleep(int(error.headers.get("retry-after", 0)))
        return "try-again" if error.code == 429 or b"not_connected" in error.read() else "may-have-filled"
    except BROKEN:
        return "may-have-filled"
    return "try-again" if code in TRY_AGAIN else "refused" if code in REFUSED else "may-have-filled"


def find_order(signal_id: str) -> Record | None:
    orders: list[Record] = []
    try:
        while page := call(f"{ALL_HISTORY}?offset={len(orders)}"):
            orders += page
    except BROKEN:
        pass
    return next((order for order in orders if order.get("comment") == signal_id), None)


def outcome(signal_id: str) -> Record:
    """Needed after a success too, since the reply does not say how much filled. Not found is not a no."""
    for _ in range(30):
        if order := find_order(signal_id):
            filled = round(order["volume"] - order["currentVolume"], 8)
            status = "filled" if order["currentVolume"] == 0 else "partial" if filled else "rejected"
            return {"status": status, "filled": filled}
        time.sleep(1)
    return {"status": "unknown"}


def trade(signal: Record) -> Record:
    # Made before sending: after a crash the signal comes again, and must only be looked for.
    marker = Path(os.environ["FILLPROOF_STATE_DIR"], quote(signal["id"], safe=""))
    if marker.exists():
        return outcome(signal["id"])
    marker.touch()
    for attempt in range(4):
        result = send(signal)
        if result == "may-have-filled":
            return outcome(signal["id"])
        if result == "refused":
            break
        time.sleep(0.4 * 2**attempt)
    return {"status": "rejected"}


print(json.dumps({"fillproof": "ready"}), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    claim = trade(message["signal"])
    print(json.dumps({"fillproof": "return", "call": message["call"], "claim": claim}), flush=True)
