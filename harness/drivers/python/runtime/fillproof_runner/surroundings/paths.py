"""Wraps the functions that take a path, in each place where a version of Python keeps them."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Iterable
from types import MethodType
from typing import Any, Callable

from ..patching import patch

_FEATURES = (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids)


def unbound(function: Any) -> Any:
    """Like a built-in, and unlike a plain function, it takes no `self` when it is kept on a class."""
    return MethodType(lambda _self, *arguments, **options: function(*arguments, **options), function)


def wrap(names: Iterable[str], wrapper: Callable[[Any], Any]) -> None:
    for name in names:
        if hasattr(os, name):
            real = getattr(os, name)
            wrapped = unbound(wrapper(real))
            patch(os, **{name: wrapped})
            # `shutil` looks functions up in these.
            for feature in _FEATURES:
                if real in feature:
                    feature.add(wrapped)
            # Before 3.11, `pathlib` took its own references.
            accessor = getattr(pathlib, "_NormalAccessor", None)
            if getattr(accessor, name, None) is real:
                patch(accessor, **{name: wrapped})
        # Elsewhere `exists` and its kin call `os.stat`.
        elif os.name == "nt" and hasattr(os.path, name):
            patch(os.path, **{name: wrapper(getattr(os.path, name))})
