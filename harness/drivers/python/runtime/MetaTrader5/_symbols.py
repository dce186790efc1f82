"""Symbols, their quotes and their depth of market."""

from __future__ import annotations

from typing import Any

from ._arguments import group_filter, text
from ._market_constants import BOOK_TYPE_BUY, BOOK_TYPE_SELL, DAY_OF_WEEK_WEDNESDAY, TICK_FLAG_ASK, TICK_FLAG_BID
from ._market_records import BookInfo, SymbolInfo, Tick
from ._result_codes import RES_E_FAIL
from ._terminal import CallError, ask, fails_with
from ._vocabulary import EXECUTIONS, FILLING_BITS, TRADE_MODES

QUOTE_FLAGS = TICK_FLAG_BID | TICK_FLAG_ASK
_EVERY_EXPIRATION_MODE = 15
_EVERY_ORDER_MODE = 127

# Every symbol starts in Market Watch.
_deselected: set[str] = set()
_books: set[str] = set()


def _symbol_info(row: dict[str, Any]) -> SymbolInfo:
    name, quote, point = row["name"], row["quote"], float(f"1e-{row['digits']}")
    tick_value = float(row["tickValue"])
    return SymbolInfo(
        select=name not in _deselected,
        visible=name not in _deselected,
        time=quote["timeMs"] // 1000,
        digits=row["digits"],
        spread=round((quote["ask"] - quote["bid"]) / point),
        spread_float=True,
        trade_mode=TRADE_MODES.index(row["tradeMode"]),
        trade_stops_level=row["stopsLevelPoints"],
        trade_freeze_level=row["freezeLevelPoints"],
        trade_exemode=EXECUTIONS.index(row["execution"]),
        swap_rollover3days=DAY_OF_WEEK_WEDNESDAY,
        expiration_mode=_EVERY_EXPIRATION_MODE,
        filling_mode=sum(FILLING_BITS[filling] for filling in row["fillings"]),
        order_mode=_EVERY_ORDER_MODE,
        bid=float(quote["bid"]),
        ask=float(quote["ask"]),
        point=point,
        trade_tick_value=tick_value,
        trade_tick_value_profit=tick_value,
        trade_tick_value_loss=tick_value,
        trade_tick_size=point,
        trade_contract_size=float(row["contractSize"]),
        volume_min=float(row["volumeMin"]),
        volume_max=float(row["volumeMax"]),
        volume_step=float(row["volumeStep"]),
        volume_limit=float(row["volumeLimit"]),
        currency_base=row["baseCurrency"],
        currency_profit=row["profitCurrency"],
        currency_margin=row["marginCurrency"],
        description=f"{row['baseCurrency']} vs {row['profitCurrency']}",
        name=name,
        path=f"Simulated\\{name}",
    )


@fails_with(None)
def symbols_total() -> int | None:
    return len(ask("symbols"))


@fails_with(None)
def symbols_get(group: str | None = None) -> tuple[SymbolInfo, ...] | None:
    in_group = group_filter(group)
    return tuple(_symbol_info(row) for row in ask("symbols") if in_group(row["name"]))


@fails_with(None)
def symbol_info(symbol: str) -> SymbolInfo | None:
    return _symbol_info(ask("symbol", symbol=text("symbol", symbol)))


@fails_with(None)
def symbol_info_tick(symbol: str) -> Tick | None:
    quote = ask("quote", symbol=text("symbol", symbol))
    time_ms = quote["timeMs"]
    return Tick(time_ms // 1000, float(quote["bid"]), float(quote["ask"]), time_msc=time_ms, flags=QUOTE_FLAGS)


@fails_with(False)
def symbol_select(symbol: str, enable: bool = True) -> bool:
    ask("symbol", symbol=text("symbol", symbol))
    if enable:
        _deselected.discard(symbol)
    else:
        _deselected.add(symbol)
    return True


@fails_with(False)
def market_book_add(symbol: str) -> bool:
    ask("symbol", symbol=text("symbol", symbol))
    _books.add(symbol)
    return True


def _subscribed(symbol: Any) -> str:
    if text("symbol", symbol) not in _books:
        raise CallError(RES_E_FAIL, "Terminal: Call failed")
    return str(symbol)


@fails_with(False)
def market_book_release(symbol: str) -> bool:
    ask("symbol", symbol=_subscribed(symbol))
    _books.discard(symbol)
    return True


@fails_with(None)
def market_book_get(symbol: str) -> tuple[BookInfo, ...] | None:
    """Highest price first. A symbol whose liquidity has no limit has no book, as at most retail brokers."""
    return tuple(
        BookInfo(BOOK_TYPE_SELL if side == "sell" else BOOK_TYPE_BUY, float(price), int(lots), float(lots))
        for side, price, lots in ask("book", symbol=_subscribed(symbol))
    )
