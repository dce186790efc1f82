"""Sending, checking and pricing orders."""

from __future__ import annotations

from typing import Any

from fillproof_runner.origin import current_origin

from ._account import margin_level
from ._arguments import integer, number, text
from ._request import read_request, translate
from ._result_codes import TRADE_RETCODE_DONE
from ._terminal import ask, fails_with, invalid
from ._trade_records import OrderCheckResult, OrderSendResult
from ._vocabulary import ORDER_TYPES


@fails_with(None)
def order_send(request: dict[str, Any] | None = None, **fields: Any) -> OrderSendResult | None:
    sent = read_request(request, fields)
    result = ask("trade", origin=current_origin(), **translate(sent))
    return OrderSendResult(
        retcode=result["retcode"],
        deal=result.get("deal", 0),
        order=result.get("order", 0),
        volume=float(result.get("volume", 0)),
        price=float(result.get("price", 0)),
        bid=float(result.get("bid", 0)),
        ask=float(result.get("ask", 0)),
        comment="Request executed" if result["retcode"] == TRADE_RETCODE_DONE else result["message"],
        request_id=result["requestId"],
        request=sent,
    )


@fails_with(None)
def order_check(request: dict[str, Any] | None = None, **fields: Any) -> OrderCheckResult | None:
    checked = read_request(request, fields)
    result = ask("check", **translate(checked))
    passed = result["retcode"] == TRADE_RETCODE_DONE
    balance, equity, margin = (float(result[name]) for name in ("balance", "equity", "margin"))
    return OrderCheckResult(
        retcode=0 if passed else result["retcode"],
        balance=balance,
        equity=equity,
        profit=round(equity - balance, 2),
        margin=margin,
        margin_free=round(equity - margin, 2),
        margin_level=margin_level(equity, margin),
        comment="Done" if passed else result["message"],
        request=checked,
    )


def _calculate(call: str, action: Any, symbol: Any, volume: Any, **prices: float) -> float:
    if integer("action", action) not in range(len(ORDER_TYPES)):
        raise invalid("action")
    side = ORDER_TYPES[action][0]
    return float(ask(call, symbol=text("symbol", symbol), side=side, volume=number("volume", volume), **prices))


@fails_with(None)
def order_calc_margin(action: int, symbol: str, volume: float, price: float) -> float | None:
    return _calculate("margin", action, symbol, volume, price=number("price", price))


@fails_with(None)
def order_calc_profit(action: int, symbol: str, volume: float, price_open: float, price_close: float) -> float | None:
    opened, closed = number("price_open", price_open), number("price_close", price_close)
    return _calculate("profit", action, symbol, volume, price=opened, closePrice=closed)
