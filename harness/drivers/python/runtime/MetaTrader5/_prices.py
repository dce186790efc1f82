"""Bars and ticks, oldest first, as numpy arrays. Only these functions need numpy."""

from __future__ import annotations

import binascii
import importlib
from datetime import datetime
from typing import Any

from ._arguments import epoch_ms, integer, natural, text
from ._constants import _PERIODS, COPY_TICKS_ALL, COPY_TICKS_INFO, COPY_TICKS_TRADE
from ._terminal import ask, fails_with, invalid

# The driver packs rows in these layouts.
_RATES = [
    ("time", "<i8"),
    ("open", "<f8"),
    ("high", "<f8"),
    ("low", "<f8"),
    ("close", "<f8"),
    ("tick_volume", "<u8"),
    ("spread", "<i4"),
    ("real_volume", "<u8"),
]
_TICKS = [
    ("time", "<i8"),
    ("bid", "<f8"),
    ("ask", "<f8"),
    ("last", "<f8"),
    ("volume", "<u8"),
    ("time_msc", "<i8"),
    ("flags", "<u4"),
    ("volume_real", "<f8"),
]


def _array(packed: str, layout: list[tuple[str, str]]) -> Any:
    return importlib.import_module("numpy").frombuffer(bytearray(binascii.a2b_base64(packed)), dtype=layout)


def _rates(symbol: Any, timeframe: Any, **span: int) -> Any:
    period = _PERIODS.get(integer("timeframe", timeframe))
    if period is None:
        raise invalid("timeframe")
    return _array(ask("bars", symbol=text("symbol", symbol), period=period, **span), _RATES)


def _ticks(symbol: Any, flags: Any, **span: int) -> Any:
    if integer("flags", flags) not in (COPY_TICKS_ALL, COPY_TICKS_INFO, COPY_TICKS_TRADE):
        raise invalid("flags")
    ticks = _array(ask("ticks", symbol=text("symbol", symbol), **span), _TICKS)
    # The simulated market has quotes, and no tape of trades.
    return ticks[:0] if flags == COPY_TICKS_TRADE else ticks


@fails_with(None)
def copy_rates_from(symbol: str, timeframe: int, date_from: datetime | float, count: int) -> Any:
    """The last `count` bars that opened at or before `date_from`."""
    return _rates(symbol, timeframe, toTimeMs=epoch_ms("date_from", date_from), count=natural("count", count))


@fails_with(None)
def copy_rates_from_pos(symbol: str, timeframe: int, start_pos: int, count: int) -> Any:
    """Position 0 is the bar that is still forming."""
    skipped = natural("start_pos", start_pos)
    rates = _rates(symbol, timeframe, count=skipped + natural("count", count))
    return rates[: max(len(rates) - skipped, 0)]


@fails_with(None)
def copy_rates_range(symbol: str, timeframe: int, date_from: datetime | float, date_to: datetime | float) -> Any:
    return _rates(symbol, timeframe, fromTimeMs=epoch_ms("date_from", date_from), toTimeMs=epoch_ms("date_to", date_to))


@fails_with(None)
def copy_ticks_from(symbol: str, date_from: datetime | float, count: int, flags: int) -> Any:
    return _ticks(symbol, flags, fromTimeMs=epoch_ms("date_from", date_from), count=natural("count", count))


@fails_with(None)
def copy_ticks_range(symbol: str, date_from: datetime | float, date_to: datetime | float, flags: int) -> Any:
    return _ticks(symbol, flags, fromTimeMs=epoch_ms("date_from", date_from), toTimeMs=epoch_ms("date_to", date_to))
