"""Tells the two kinds of bot apart, and loads them."""

from __future__ import annotations

import ast
import importlib
import os
import shlex
import sys
from collections.abc import Iterator
from importlib.util import spec_from_file_location
from types import ModuleType

from .idling import EmptyLoops
from .packages import enter_package

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) in ("__name__ == '__main__'", "'__main__' == __name__")


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES) and not _is_main_guard(child):
            yield from _run_on_import(child)


def _binds_on_signal(node: ast.AST) -> bool:
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        parameters = node.args.posonlyargs + node.args.args
        # A script's `on_signal(signum, frame)` handles Ctrl-C.
        handles_interrupts = len(parameters) - len(node.args.defaults) > 1 or node.args.vararg is not None
        return node.name == "on_signal" and not handles_interrupts
    if isinstance(node, ast.alias):
        return (node.asname or node.name) == "on_signal"
    return isinstance(node, ast.Name) and node.id == "on_signal" and isinstance(node.ctx, ast.Store)


class BotFile:
    def __init__(self, path: str, is_service: bool) -> None:
        self._path = path
        with open(path, "rb") as file:
            source = file.read()
        self._tree = EmptyLoops().visit(ast.parse(source, path))
        self._code = compile(self._tree, path, "exec", dont_inherit=True)
        # Decided without running it, since a script with a loop at its top level would never finish being imported.
        self.is_script = is_service or not any(map(_binds_on_signal, _run_on_import(self._tree)))

    def run(self) -> ModuleType:
        """A script runs as `__main__`; a file with `on_signal` is imported, so that its main guard stays shut."""
        sys.argv = [self._path, *shlex.split(os.environ.get("FILLPROOF_ARGS", ""))]
        package = enter_package(self._path, self._tree)
        own_name = ".".join(filter(None, [package, os.path.splitext(os.path.basename(self._path))[0]]))
        if package:
            importlib.import_module(package)
            if own_name in sys.modules and not self.is_script:
                return sys.modules[own_name]
        name = "__main__" if self.is_script else own_name
        module = ModuleType(name if self.is_script or name not in sys.modules else "__bot__")
        module.__file__ = self._path
        if package:
            module.__package__, module.__spec__ = package, spec_from_file_location(own_name, self._path)
        sys.modules[module.__name__] = module
        exec(self._code, vars(module))
        return module
