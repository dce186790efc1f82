"""A bot that imports MetaTrader5 only on Windows is told that it is there. Libraries still get the true answer."""

from __future__ import annotations

from types import ModuleType
from typing import Any

_ON_WINDOWS: dict[str, dict[str, Any]] = {
    "sys": {"platform": "win32"},
    "os": {"name": "nt"},
    "platform": {"system": lambda: "Windows"},
}

_views: dict[str, dict[str, Any]] = {}


def pretend() -> None:
    _views.update(_ON_WINDOWS)


def seen_by_bot(module: ModuleType) -> ModuleType:
    """The module itself, but for the one name by which it tells the system."""
    differences = _views.get(getattr(module, "__name__", ""), {})
    if not differences:
        return module

    class View(ModuleType):
        def __getattr__(self, name: str) -> Any:
            return differences[name] if name in differences else getattr(module, name)

        def __setattr__(self, name: str, value: object) -> None:
            setattr(module, name, value)

    return View(module.__name__)
