"""The terminal's records as the package's named tuples."""

from __future__ import annotations

import functools
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])


@functools.cache
def _decimals(kind: Any) -> frozenset[str]:
    return frozenset(name for name, default in kind._field_defaults.items() if isinstance(default, float))


def record(kind: type[Record], row: dict[str, Any], **more: Any) -> Record:
    """JSON drops the point of 1.0, and a bot that passes a field back to `order_send` needs a float."""
    decimals = _decimals(kind)
    return kind(**{name: float(value) if name in decimals else value for name, value in row.items()} | more)
