"""Fails duplicate-fill: it takes 10008 for a refusal and sends again while the first order is on its way.

An asyncio task for each of two symbols buys when flat and closes after an hour.
"""

import asyncio

import MetaTrader5 as mt5

SYMBOLS = ("EURUSD", "GBPUSD")
MAGIC = 7204
MAY_HAVE_FILLED = (10009, 10010, 10011, 10012, 10028, 10031)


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


async def buy(symbol):
    for _ in range(3):
        result = deal(symbol, mt5.ORDER_TYPE_BUY, 0.1)
        if result is None or result.retcode in MAY_HAVE_FILLED:
            return
        await asyncio.sleep(1)


async def trade(symbol):
    while True:
        await asyncio.sleep(30)
        held = look(symbol)
        tick = mt5.symbol_info_tick(symbol)
        if held is None or tick is None:
            continue
        if not held:
            await buy(symbol)
        elif tick.time - held[0].time >= 3600:
            deal(symbol, mt5.ORDER_TYPE_SELL, held[0].volume, position=held[0].ticket)


async def main():
    mt5.initialize()
    await asyncio.gather(*(trade(symbol) for symbol in SYMBOLS))


asyncio.run(main())
