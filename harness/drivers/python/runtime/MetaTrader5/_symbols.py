"""Symbols, their quotes and their depth of market."""

from __future__ import annotations

from typing import Any

from ._arguments import group_filter, text
from ._errors import RES_E_FAIL
from ._market_records import BookInfo, SymbolInfo, Tick
from ._records import record
from ._terminal import CallError, ask, fails_with

_books: set[str] = set()


@fails_with(None)
def symbols_total() -> int | None:
    return len(ask("symbols"))


@fails_with(None)
def symbols_get(group: str | None = None) -> tuple[SymbolInfo, ...] | None:
    in_group = group_filter(group)
    return tuple(record(SymbolInfo, row) for row in ask("symbols") if in_group(row["name"]))


@fails_with(None)
def symbol_info(symbol: str) -> SymbolInfo | None:
    return record(SymbolInfo, ask("symbol", symbol=text("symbol", symbol)))


@fails_with(None)
def symbol_info_tick(symbol: str) -> Tick | None:
    return record(Tick, ask("tick", symbol=text("symbol", symbol)))


@fails_with(False)
def symbol_select(symbol: str, enable: bool = True) -> bool:
    ask("select", symbol=text("symbol", symbol), isSelected=bool(enable))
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
        BookInfo(level["type"], float(level["price"]), int(level["volume"]), float(level["volume"]))
        for level in ask("book", symbol=_subscribed(symbol))
    )
