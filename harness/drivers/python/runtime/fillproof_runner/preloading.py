"""
Large libraries that a life imported are imported once more in the process it was forked from, so that later lives need
not. A run must be the same either way, so these imports leave virtual time and the seeded numbers as they were.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from . import chance, computing
from .lockstep import lockstep
from .patching import patch

# Known to start no thread and to keep nothing of the run in which they were imported.
_LIBRARIES = (
    *("numpy", "pandas", "scipy", "sklearn", "statsmodels", "ta", "talib", "pandas_ta", "pytz", "dateutil"),
    *("requests", "httpx", "aiohttp", "yaml", "pydantic"),
    *("flask", "werkzeug", "jinja2", "fastapi", "starlette", "uvicorn", "anyio", "h11"),
)

_pipe: int | None = None


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, _target: object = None) -> ModuleSpec | None:
        computing.counts["imports"] += 1
        spec = PathFinder.find_spec(name, path) if name.partition(".")[0] in _LIBRARIES else None
        if spec is None or spec.loader is None or "-packages" not in (spec.origin or ""):
            return None
        execute = spec.loader.exec_module

        def execute_unnoticed(module: ModuleType) -> None:
            counts = dict(computing.counts)
            with chance.undisturbed(), lockstep.free_of_charge():
                execute(module)
            computing.counts.update(counts)
            if name == "numpy.random":
                chance.seed_numpy()
            if name == "pandas":
                computing.watch_pandas()
            # That part of uvicorn would keep the real uvloop.
            if _pipe is not None and not name.startswith("uvicorn.loops"):
                os.write(_pipe, f"{name} ".encode())

        patch(spec.loader, exec_module=execute_unnoticed)
        return spec


def report_to(pipe: int) -> None:
    global _pipe
    _pipe = pipe


def load(names: list[str]) -> None:
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
