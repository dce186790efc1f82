"""A request as the bot wrote it, checked, and then in the simulator's terms."""

from __future__ import annotations

import math
from typing import Any, Callable

from . import _trade_constants as mt5
from ._arguments import epoch_ms, integer, natural, strict_float, text
from ._result_codes import (
    RES_E_INVALID_PARAMS,
    TRADE_RETCODE_INVALID,
    TRADE_RETCODE_INVALID_EXPIRATION,
    TRADE_RETCODE_INVALID_FILL,
    TRADE_RETCODE_INVALID_PRICE,
    TRADE_RETCODE_INVALID_STOPS,
    TRADE_RETCODE_INVALID_VOLUME,
)
from ._terminal import CallError, invalid, invalid_arguments
from ._trade_records import TradeRequest
from ._vocabulary import FILLINGS, ORDER_TYPES, TIMES_IN_FORCE

_COMMENT_LENGTH = 29


def _comment(name: str, value: Any) -> str:
    if len(text(name, value)) > _COMMENT_LENGTH:
        raise invalid(name)
    return str(value)


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("action", "type", "type_filling", "type_time"), integer),
    **dict.fromkeys(("magic", "order", "deviation", "position", "position_by"), natural),
    **dict.fromkeys(("volume", "price", "stoplimit", "sl", "tp"), strict_float),
    "symbol": text,
    "comment": _comment,
    "expiration": lambda name, value: epoch_ms(name, value) // 1000,
}


def read_request(unnamed: Any, named: dict[str, Any]) -> TradeRequest:
    """A field that is left out is zero, and an unknown one is ignored."""
    if named and unnamed is not None:
        raise CallError(RES_E_INVALID_PARAMS, "Unnamed arguments not allowed")
    given = named or unnamed
    fields = given._asdict() if isinstance(given, TradeRequest) else given
    if not isinstance(fields, dict):
        raise invalid_arguments()
    return TradeRequest(**{name: _CHECKS[name](name, fields[name]) for name in TradeRequest._fields if name in fields})


def _malformed(request: TradeRequest) -> tuple[int, str] | None:
    """What is wrong with a request that cannot be put to the simulator at all."""
    if not math.isfinite(request.volume):
        return TRADE_RETCODE_INVALID_VOLUME, "Invalid volume"
    if not math.isfinite(request.price + request.stoplimit):
        return TRADE_RETCODE_INVALID_PRICE, "Invalid price"
    if not math.isfinite(request.sl + request.tp):
        return TRADE_RETCODE_INVALID_STOPS, "Invalid stops"
    if request.type_filling not in range(len(FILLINGS)):
        return TRADE_RETCODE_INVALID_FILL, "Unsupported filling mode"
    if request.type_time not in range(len(TIMES_IN_FORCE)):
        return TRADE_RETCODE_INVALID_EXPIRATION, "Invalid expiration"
    return None


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _body(request: TradeRequest) -> dict[str, Any] | None:
    stops = _given(sl=request.sl, tp=request.tp)
    expiry = _given(expiryTimeMs=request.expiration * 1000)
    if request.action == mt5.TRADE_ACTION_SLTP:
        return {"action": "modify-position", "position": request.position, **stops}
    if request.action == mt5.TRADE_ACTION_MODIFY:
        return {"action": "modify-order", "order": request.order, "price": request.price, **stops, **expiry}
    if request.action == mt5.TRADE_ACTION_REMOVE:
        return {"action": "cancel", "order": request.order}
    if request.action == mt5.TRADE_ACTION_CLOSE_BY:
        return {"action": "close-by", "position": request.position, "by": request.position_by}
    if request.type not in range(len(ORDER_TYPES)):
        return None
    side, kind = ORDER_TYPES[request.type]
    if request.action != (mt5.TRADE_ACTION_DEAL if kind == "market" else mt5.TRADE_ACTION_PENDING):
        return None
    terms = {"volume": request.volume, "filling": FILLINGS[request.type_filling], **_given(price=request.price)}
    if kind == "market":
        terms["deviationPoints"] = request.deviation
        if request.position:
            return {"action": "close", "position": request.position, **terms}
    else:
        terms.update(timeInForce=TIMES_IN_FORCE[request.type_time], **_given(stopLimit=request.stoplimit), **expiry)
    return {"action": "open", "symbol": request.symbol, "side": side, "type": kind, **terms, **stops}


def translate(request: TradeRequest) -> dict[str, Any]:
    """The arguments of a `trade` or `check` call: a `body`, or the `refusal` that the terminal gives by itself."""
    refusal = _malformed(request)
    body = None if refusal else _body(request)
    if body is None:
        retcode, message = refusal or (TRADE_RETCODE_INVALID, "Invalid request")
        return {"symbol": request.symbol, "refusal": {"retcode": retcode, "message": message}}
    body.update(_given(magic=request.magic, comment=request.comment))
    closing_side = ORDER_TYPES[request.type][0] if body["action"] == "close" else None
    return {"symbol": request.symbol, "body": body, **_given(closingSide=closing_side)}
