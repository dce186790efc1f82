"""An asyncio task for each of three symbols holds the side of its last closed 15-minute bar.

Right because a task skips a turn on which a read fails, and waits 30 s after starting and after each send.
"""

import asyncio

import MetaTrader5 as mt5

SYMBOLS = ("EURUSD", "GBPUSD", "USDJPY")
MAGIC = 7115


def look(symbol):
    """This script's positions, or None if they cannot be known now."""
    for _ in range(4):
        terminal = mt5.terminal_info()
        if terminal is None:
            mt5.initialize()
        elif terminal.connected and (rows := mt5.positions_get(symbol=symbol)) is not None:
            return [row for row in rows if row.magic == MAGIC]
    return None


def deal(symbol, kind, lots, **more):
    request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": symbol, "type": kind, "volume": lots, "magic": MAGIC}
    return mt5.order_send({**request, "type_filling": mt5.ORDER_FILLING_IOC, **more})


async def follow(symbol):
    await asyncio.sleep(30)
    while True:
        held = look(symbol)
        bars = mt5.copy_rates_from_pos(symbol, mt5.TIMEFRAME_M15, 1, 1)
        if held is not None and bars is not None and len(bars):
            side = mt5.ORDER_TYPE_BUY if bars[0]["close"] > bars[0]["open"] else mt5.ORDER_TYPE_SELL
            if not held:
                deal(symbol, side, 0.1)
                await asyncio.sleep(30)
            elif held[0].type != side:
                deal(symbol, side, held[0].volume, position=held[0].ticket)
                await asyncio.sleep(30)
        await asyncio.sleep(5)


async def main():
    mt5.initialize()
    await asyncio.gather(*(follow(symbol) for symbol in SYMBOLS))


asyncio.run(main())
