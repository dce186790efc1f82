"""A request as the bot wrote it, with each field's type checked as the real package checks it."""

from __future__ import annotations

import math
from typing import Any, Callable

from ._arguments import integer, natural, strict_float, text
from ._errors import RES_E_INVALID_PARAMS
from ._terminal import CallError, invalid, invalid_arguments
from ._trade_records import TradeRequest

_COMMENT_LENGTH = 29


def _comment(name: str, value: Any) -> str:
    if len(text(name, value)) > _COMMENT_LENGTH:
        raise invalid(name)
    return str(value)


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("action", "type", "type_filling", "type_time"), integer),
    **dict.fromkeys(("magic", "order", "deviation", "expiration", "position", "position_by"), natural),
    **dict.fromkeys(("volume", "price", "stoplimit", "sl", "tp"), strict_float),
    "symbol": text,
    "comment": _comment,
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


def for_terminal(request: TradeRequest) -> dict[str, Any]:
    """JSON has no NaN or infinity, so those go as null."""
    fields = request._asdict().items()
    return {name: None if isinstance(value, float) and not math.isfinite(value) else value for name, value in fields}
