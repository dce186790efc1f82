"""The real package's undocumented `Buy`, `Sell` and `Close`, which retry on a requote or no quote and nothing else."""

from __future__ import annotations

from typing import Any

from ._constants import (
    ORDER_TYPE_BUY,
    ORDER_TYPE_SELL,
    POSITION_TYPE_BUY,
    TRADE_ACTION_DEAL,
    TRADE_RETCODE_DONE,
    TRADE_RETCODE_PRICE_OFF,
    TRADE_RETCODE_REQUOTE,
)
from ._lists import positions_get
from ._symbols import symbol_info_tick
from ._terminal import unbound
from ._trade_records import OrderSendResult
from ._trading import order_send

_TRIES = 10
_DEVIATION_POINTS = 10


def _deal(
    kind: int, symbol: str, volume: float, price: float | None, comment: str | None, ticket: int | None
) -> OrderSendResult | None:
    request: dict[str, Any] = {
        "action": TRADE_ACTION_DEAL,
        "symbol": symbol,
        "volume": volume,
        "type": kind,
        "deviation": _DEVIATION_POINTS,
        "comment": comment or "",
        "position": ticket or 0,
    }
    if price is not None:
        return order_send({**request, "price": price})
    result = None
    for _ in range(_TRIES):
        tick = symbol_info_tick(symbol)
        if tick is None:
            return None
        result = order_send({**request, "price": tick.ask if kind == ORDER_TYPE_BUY else tick.bid})
        if result is None or result.retcode not in (TRADE_RETCODE_REQUOTE, TRADE_RETCODE_PRICE_OFF):
            break
    return result


@unbound
def Buy(
    symbol: str, volume: float, price: float | None = None, *, comment: str | None = None, ticket: int | None = None
) -> OrderSendResult | None:
    return _deal(ORDER_TYPE_BUY, symbol, volume, price, comment, ticket)


@unbound
def Sell(
    symbol: str, volume: float, price: float | None = None, *, comment: str | None = None, ticket: int | None = None
) -> OrderSendResult | None:
    return _deal(ORDER_TYPE_SELL, symbol, volume, price, comment, ticket)


@unbound
def Close(symbol: str, *, comment: str | None = None, ticket: int | None = None) -> bool | str | None:
    """True if every position closed, "Partially" if some did, False if none did, and None if a call failed."""
    positions = positions_get(symbol=symbol) if ticket is None else positions_get(ticket=ticket)
    if positions is None:
        return None
    closed = 0
    for position in positions:
        kind = ORDER_TYPE_SELL if position.type == POSITION_TYPE_BUY else ORDER_TYPE_BUY
        result = _deal(kind, symbol, position.volume, None, comment, position.ticket)
        if result is None:
            return None
        closed += result.retcode == TRADE_RETCODE_DONE
    return closed > 0 and (closed == len(positions) or "Partially")
