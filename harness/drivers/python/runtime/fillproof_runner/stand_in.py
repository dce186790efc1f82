"""Makes `import MetaTrader5` find the stand-in, whatever the bot does to `sys.path` or `sys.modules`."""

from __future__ import annotations

import importlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

HOME = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


class _Finder:
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [HOME]) if name == "MetaTrader5" else None


def _refuse_native_core(event: str, arguments: tuple[Any, ...]) -> None:
    """The real package can do nothing without its native module, under whatever name it is loaded."""
    if event == "import" and "metatrader5" in os.path.basename(os.path.dirname(arguments[1] or "")).lower():
        raise ImportError("the real MetaTrader5 package cannot be loaded under fillproof")


def install() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == "MetaTrader5"]:
        del sys.modules[name]
    sys.meta_path.insert(0, _Finder())
    sys.addaudithook(_refuse_native_core)
    importlib.import_module("MetaTrader5")
