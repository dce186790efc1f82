"""Replacing parts of the standard library."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any


def patch(owner: object, **replacements: Any) -> None:
    for name, replacement in replacements.items():
        setattr(owner, name, replacement)


def patch_everywhere(module: object, **replacements: Any) -> None:
    """Also mends the modules that already ran `from module import name`, other than the runner's own."""
    originals = [getattr(module, name) for name in replacements]
    by_identity = dict(zip(map(id, originals), replacements.values()))
    for name, loaded in list(sys.modules.items()):
        if type(loaded) is ModuleType and not name.startswith("fillproof_runner"):
            held = vars(loaded)
            held.update({key: by_identity[id(value)] for key, value in held.items() if id(value) in by_identity})
