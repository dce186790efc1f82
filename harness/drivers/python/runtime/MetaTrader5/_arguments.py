"""The real package's argument checks."""

from __future__ import annotations

import math
import numbers
import operator
import re
from datetime import datetime
from typing import Any, Callable

from ._terminal import invalid


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise invalid(name)
    return value


def integer(name: str, value: Any) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise invalid(name) from None
    if abs(whole) >= 2**64:
        raise invalid(name)
    return whole


def natural(name: str, value: Any) -> int:
    whole = integer(name, value)
    if whole < 0:
        raise invalid(name)
    return whole


def number(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise invalid(name)
    return float(value)


def strict_float(name: str, value: Any) -> float:
    """A price or volume in a request, where an int, a Decimal and None are all refused."""
    if not isinstance(value, float):
        raise invalid(name)
    return float(value)


def epoch_ms(name: str, value: Any) -> int:
    """Whole seconds, as milliseconds. A naive datetime is read in the local zone, and then taken as broker time."""
    seconds = value.timestamp() if isinstance(value, datetime) else number(name, value)
    return math.floor(seconds) * 1000


def _pattern(mask: str) -> re.Pattern[str]:
    """`!EUR`, with no star, drops every name that holds EUR."""
    starred = f"*{mask[1:]}*" if mask.startswith("!") and "*" not in mask else mask.lstrip("!")
    return re.compile(re.escape(starred).replace(r"\*", ".*"), re.IGNORECASE)


def group_filter(group: Any) -> Callable[[str], bool]:
    """Comma-separated masks on a symbol's name, of which the last to match decides; `!` excludes."""
    if group is None:
        return lambda _symbol: True
    masks = [mask.strip() for mask in text("group", group).split(",")]
    rules = [(not mask.startswith("!"), _pattern(mask)) for mask in reversed(masks)]
    return lambda symbol: next((included for included, pattern in rules if pattern.fullmatch(symbol)), False)
