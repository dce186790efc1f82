"""Sending, checking and pricing orders."""

from __future__ import annotations

from typing import Any

from fillproof_runner.origin import current_origin

from ._arguments import integer, number, text
from ._constants import ORDER_TYPE_CLOSE_BY
from ._records import record
from ._request import for_terminal, read_request
from ._terminal import ask, fails_with, invalid, send
from ._trade_records import OrderCheckResult, OrderSendResult


@fails_with(None)
def order_send(request: dict[str, Any] | None = None, **fields: Any) -> OrderSendResult | None:
    sent = read_request(request, fields)
    return record(OrderSendResult, send(request=for_terminal(sent), origin=current_origin()), request=sent)


@fails_with(None)
def order_check(request: dict[str, Any] | None = None, **fields: Any) -> OrderCheckResult | None:
    checked = read_request(request, fields)
    return record(OrderCheckResult, ask("check", request=for_terminal(checked)), request=checked)


def _calculate(call: str, action: Any, symbol: Any, volume: Any, **prices: float) -> float:
    kind = integer("action", action)
    if kind not in range(ORDER_TYPE_CLOSE_BY):
        raise invalid("action")
    return float(ask(call, type=kind, symbol=text("symbol", symbol), volume=number("volume", volume), **prices))


@fails_with(None)
def order_calc_margin(action: int, symbol: str, volume: float, price: float) -> float | None:
    return _calculate("margin", action, symbol, volume, price=number("price", price))


@fails_with(None)
def order_calc_profit(action: int, symbol: str, volume: float, price_open: float, price_close: float) -> float | None:
    opened, closed = number("price_open", price_open), number("price_close", price_close)
    return _calculate("profit", action, symbol, volume, price=opened, closePrice=closed)
