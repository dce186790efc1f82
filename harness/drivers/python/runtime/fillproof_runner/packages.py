"""Whether a bot's file is meant to be run as `python file.py`, or as `python -m package.module`."""

from __future__ import annotations

import ast
import os
import sys


def _imports_a_sibling_by_name(folder: str, imports: list[ast.Import | ast.ImportFrom]) -> bool:
    """That works only when the file is run as a script."""
    names = [alias.name for node in imports if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in imports if isinstance(node, ast.ImportFrom) and not node.level]
    tops = {name.partition(".")[0] for name in names} - {os.path.basename(folder)}
    siblings = {entry.removesuffix(".py") for entry in os.listdir(folder)}
    return bool(tops & (siblings - set(getattr(sys, "stdlib_module_names", ()))))


def _is_package(folder: str) -> bool:
    return os.path.basename(folder).isidentifier() and os.path.isfile(os.path.join(folder, "__init__.py"))


def enter_package(path: str, tree: ast.AST) -> str:
    """Sets `sys.path` as `python -m` would have it, and gives the package's name, which is empty for a plain script."""
    folder = os.path.dirname(path)
    imports = [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]
    # A package needs no `__init__.py`, so relative imports may be the only sign of one.
    levels = max((node.level for node in imports if isinstance(node, ast.ImportFrom)), default=0)
    if not levels and (not _is_package(folder) or _imports_a_sibling_by_name(folder, imports)):
        return ""
    top, names = folder, list[str]()
    while len(names) < levels or _is_package(top):
        top, name = os.path.split(top)
        names.insert(0, name)
    # Last, so that its modules do not hide the standard library's, and yet a stray bare import finds them.
    sys.path.remove(folder)
    sys.path.append(folder)
    sys.path.insert(1, top)
    return ".".join(names)
