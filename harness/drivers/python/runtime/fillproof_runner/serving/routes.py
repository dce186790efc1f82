"""The routes of the bot's web app, to show to a user who has yet to write a webhook."""

from __future__ import annotations

import contextlib
import gc
import sys
from collections.abc import Iterator
from typing import Any

_UNASKED = ("HEAD", "OPTIONS")


def instances(module: str, name: str) -> list[Any]:
    kind = getattr(sys.modules.get(module), name, None)
    return [each for each in gc.get_objects() if issubclass(type(each), kind)] if kind else []


def _of_flask() -> Iterator[str]:
    for app in instances("flask", "Flask"):
        for rule in app.url_map.iter_rules():
            if rule.endpoint != "static":
                yield from (f"{method} {rule.rule}" for method in sorted(rule.methods) if method not in _UNASKED)


def _of_fastapi() -> Iterator[str]:
    for app in instances("fastapi", "FastAPI"):
        # A model that has no schema stops this, and not the service.
        with contextlib.suppress(Exception):
            for path, methods in app.openapi()["paths"].items():
                yield from (f"{method.upper()} {path}" for method in methods)


def _of_http_server() -> Iterator[str]:
    for server in instances("socketserver", "BaseServer"):
        for method in ("POST", "PUT", "GET"):
            code = getattr(getattr(server.RequestHandlerClass, f"do_{method}", None), "__code__", None)
            constants = code.co_consts if code else ()
            yield from (f"{method} {text}" for text in constants if isinstance(text, str) and text.startswith("/"))


def find() -> list[str]:
    return list(dict.fromkeys([*_of_flask(), *_of_fastapi(), *_of_http_server()]))
