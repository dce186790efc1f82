"""
Positions, active orders and history. Nothing found is an empty tuple; None is a failed read. Many bots that trade live
pass a filter that the package does not have, such as `magic=`, and get the whole list.
"""

from __future__ import annotations

from datetime import datetime
from typing import Any

from ._arguments import epoch_ms, group_filter, natural, text
from ._records import record
from ._terminal import ask, fails_with, invalid_arguments
from ._trade_records import TradeDeal, TradeOrder, TradePosition


def _active(view: str, symbol: Any, group: Any, ticket: Any) -> list[dict[str, Any]]:
    in_group = group_filter(group)
    query = {} if symbol is None else {"symbol": text("symbol", symbol)}
    number = None if ticket is None or query else natural("ticket", ticket)
    return [
        row for row in ask("list", view=view, **query) if number in (None, row["ticket"]) and in_group(row["symbol"])
    ]


def _history(
    view: str, date_from: Any, date_to: Any, group: Any = None, ticket: Any = None, position: Any = None
) -> list[dict[str, Any]]:
    in_group = group_filter(group)
    if date_from is not None and date_to is not None:
        # The last second is included, and the terminal's end is exclusive. With dates, the other filters are ignored.
        query = {"fromTimeMs": epoch_ms("date_from", date_from), "toTimeMs": epoch_ms("date_to", date_to) + 1000}
    elif ticket is not None:
        query = {"order": natural("ticket", ticket)}
    elif position is not None:
        query = {"positionId": natural("position", position)}
    else:
        raise invalid_arguments()
    return [row for row in ask("list", view=view, **query) if in_group(row["symbol"])]


@fails_with(None)
def positions_get(
    symbol: str | None = None, *, group: str | None = None, ticket: int | None = None, **_ignored: object
) -> tuple[TradePosition, ...] | None:
    return tuple(record(TradePosition, row) for row in _active("positions", symbol, group, ticket))


@fails_with(None)
def orders_get(
    symbol: str | None = None, *, group: str | None = None, ticket: int | None = None, **_ignored: object
) -> tuple[TradeOrder, ...] | None:
    return tuple(record(TradeOrder, row) for row in _active("orders", symbol, group, ticket))


@fails_with(None)
def history_orders_get(
    date_from: datetime | float | None = None,
    date_to: datetime | float | None = None,
    group: str | None = None,
    *,
    ticket: int | None = None,
    position: int | None = None,
    **_ignored: object,
) -> tuple[TradeOrder, ...] | None:
    return tuple(
        record(TradeOrder, row) for row in _history("history-orders", date_from, date_to, group, ticket, position)
    )


@fails_with(None)
def history_deals_get(
    date_from: datetime | float | None = None,
    date_to: datetime | float | None = None,
    group: str | None = None,
    *,
    ticket: int | None = None,
    position: int | None = None,
    **_ignored: object,
) -> tuple[TradeDeal, ...] | None:
    """`ticket` is that of the order that made the deals."""
    return tuple(record(TradeDeal, row) for row in _history("deals", date_from, date_to, group, ticket, position))


@fails_with(None)
def positions_total() -> int | None:
    return len(_active("positions", None, None, None))


@fails_with(None)
def orders_total() -> int | None:
    return len(_active("orders", None, None, None))


@fails_with(None)
def history_orders_total(date_from: datetime | float, date_to: datetime | float) -> int | None:
    return len(_history("history-orders", date_from, date_to))


@fails_with(None)
def history_deals_total(date_from: datetime | float, date_to: datetime | float) -> int | None:
    return len(_history("deals", date_from, date_to))
