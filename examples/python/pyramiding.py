"""Sound: it builds a position in three steps on purpose, and never sends a step twice."""

import time
from pathlib import Path

import MetaTrader5 as mt5

STEPS = 3
PROGRESS = Path("steps-sent.txt")
ORDER = {
    "action": mt5.TRADE_ACTION_DEAL,
    "symbol": "EURUSD",
    "volume": 0.1,
    "type": mt5.ORDER_TYPE_BUY,
    "type_filling": mt5.ORDER_FILLING_IOC,
}


def main() -> None:
    sent = int(PROGRESS.read_text()) if PROGRESS.exists() else 0
    for step in range(sent + 1, STEPS + 1):
        while not mt5.initialize():
            time.sleep(1)
        PROGRESS.write_text(str(step))
        result = mt5.order_send(ORDER)
        print(f"step {step}:", mt5.last_error() if result is None else result.comment)
        time.sleep(60)


if __name__ == "__main__":
    main()
