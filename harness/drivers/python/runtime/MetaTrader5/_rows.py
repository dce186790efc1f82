"""The simulator's orders, positions and deals as the package's records. JSON drops the point of 1.0, hence `float`."""

from __future__ import annotations

from typing import Any

from ._trade_constants import ORDER_TYPE_CLOSE_BY
from ._trade_records import TradeDeal, TradeOrder, TradePosition
from ._vocabulary import DEAL_ENTRIES, FILLINGS, ORDER_STATES, ORDER_TYPES, REASONS, SIDES, TIMES_IN_FORCE


def _shared(row: dict[str, Any]) -> dict[str, Any]:
    return {
        "ticket": row["ticket"],
        "magic": row.get("magic", 0),
        "reason": REASONS.index(row["reason"]),
        "symbol": row["symbol"],
        "comment": row.get("comment", ""),
    }


def order(row: dict[str, Any]) -> TradeOrder:
    return TradeOrder(
        time_setup=row["setupTimeMs"] // 1000,
        time_setup_msc=row["setupTimeMs"],
        time_done=row.get("doneTimeMs", 0) // 1000,
        time_done_msc=row.get("doneTimeMs", 0),
        time_expiration=row.get("expiryTimeMs", 0) // 1000,
        type=ORDER_TYPE_CLOSE_BY if row["type"] == "close-by" else ORDER_TYPES.index((row["side"], row["type"])),
        type_time=TIMES_IN_FORCE.index(row["timeInForce"]),
        type_filling=FILLINGS.index(row["filling"]),
        state=ORDER_STATES.index(row["state"]),
        position_id=row["positionId"],
        position_by_id=row.get("positionById", 0),
        volume_initial=float(row["volume"]),
        volume_current=float(row["remaining"]),
        price_open=float(row["price"]),
        sl=float(row.get("sl", 0)),
        tp=float(row.get("tp", 0)),
        price_current=float(row.get("currentPrice", row["price"])),
        price_stoplimit=float(row.get("stopLimit", 0)),
        **_shared(row),
    )


def position(row: dict[str, Any]) -> TradePosition:
    return TradePosition(
        time=row["openTimeMs"] // 1000,
        time_msc=row["openTimeMs"],
        time_update=row["updateTimeMs"] // 1000,
        time_update_msc=row["updateTimeMs"],
        type=SIDES.index(row["side"]),
        identifier=row["identifier"],
        volume=float(row["volume"]),
        price_open=float(row["openPrice"]),
        sl=float(row.get("sl", 0)),
        tp=float(row.get("tp", 0)),
        price_current=float(row["currentPrice"]),
        profit=float(row["profit"]),
        **_shared(row),
    )


def deal(row: dict[str, Any]) -> TradeDeal:
    return TradeDeal(
        order=row["order"],
        time=row["timeMs"] // 1000,
        time_msc=row["timeMs"],
        type=SIDES.index(row["side"]),
        entry=DEAL_ENTRIES.index(row["entry"]),
        position_id=row["positionId"],
        volume=float(row["volume"]),
        price=float(row["price"]),
        profit=float(row["profit"]),
        **_shared(row),
    )
