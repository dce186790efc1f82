"""
How much a bot computes. Budgets must not depend on the machine, so this reads no clock. It counts imports and pandas'
operations, which are nearly all that a bot spends its time on.
"""

from __future__ import annotations

import functools
import sys
from typing import Any

from .patching import patch

counts = {"imports": 0, "operations": 0}


def take_counts() -> dict[str, int]:
    taken = dict(counts)
    counts.update(imports=0, operations=0)
    return taken


def _count(kind: type, name: str) -> None:
    method = vars(kind).get(name)
    if method is None:
        return

    @functools.wraps(method)
    def counted(*args: Any, **kwargs: Any) -> Any:
        counts["operations"] += 1
        return method(*args, **kwargs)

    patch(kind, **{name: counted})


def watch_pandas() -> None:
    """Every series or frame that pandas makes, and every look-up by label or place, passes through one of these."""
    pandas = sys.modules["pandas"]
    _count(pandas.core.generic.NDFrame, "__finalize__")
    _count(pandas.core.indexing._LocationIndexer, "__getitem__")
    _count(pandas.core.indexing._LocationIndexer, "__setitem__")
