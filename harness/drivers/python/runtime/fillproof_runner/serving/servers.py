"""
Web servers in one process and in virtual time. A reloader or a pool of workers would start other processes, and a file
that leaves serving to the command `gunicorn`, `uvicorn` or `flask` would end without listening.
"""

from __future__ import annotations

import asyncio
import functools
import importlib
import socketserver
import sys
from types import ModuleType
from typing import Any, Callable

from ..patching import patch

_PORT = 8000
# A server wakes several times a second to see whether it should stop, which would be most of what a run costs.
_TICK_SECONDS = 5


def _serve_wsgi(app: Any, port: int | str = _PORT, **_options: Any) -> None:
    from wsgiref.simple_server import WSGIServer, make_server

    class ThreadingServer(socketserver.ThreadingMixIn, WSGIServer):
        daemon_threads = True

    make_server("127.0.0.1", int(port), app, ThreadingServer).serve_forever()


def _mend_werkzeug(serving: ModuleType) -> None:
    run = serving.run_simple

    @functools.wraps(run)
    def run_simple(*arguments: Any, **options: Any) -> None:
        run(*arguments[:3], **{**options, "use_reloader": False, "processes": 1, "ssl_context": None})

    patch(serving, run_simple=run_simple, _ansi_style=lambda text, *_styles: text)
    # It learns the machine's address by connecting a socket, which the fence would list as a host that the bot tried.
    patch(serving, get_interface_ip=lambda _family: "127.0.0.1")
    patch(sys.modules["werkzeug"], run_simple=run_simple)


def _mend_uvicorn(uvicorn: ModuleType) -> None:
    configure = uvicorn.Config.__init__

    def in_one_process(config: Any, *arguments: Any, **options: Any) -> None:
        plain = {"reload": False, "workers": 1, "ssl_certfile": None, "ssl_keyfile": None}
        configure(config, *arguments, **{**options, **plain})

    async def main_loop(server: Any) -> None:
        while not await server.on_tick(0):
            await asyncio.sleep(_TICK_SECONDS)

    patch(uvicorn.Config, __init__=in_one_process)
    patch(uvicorn.Server, main_loop=main_loop)


def _mend_waitress(waitress: ModuleType) -> None:
    """It waits in `select.select`, in real time."""
    patch(waitress, serve=_serve_wsgi)


# By package: the module to mend, a name that it has once it is loaded, and how.
_MENDS: dict[str, tuple[str, str, Callable[[ModuleType], None]]] = {
    "werkzeug": ("werkzeug.serving", "run_simple", _mend_werkzeug),
    "uvicorn": ("uvicorn", "Server", _mend_uvicorn),
    "waitress": ("waitress", "serve", _mend_waitress),
}


def mend(package: str) -> None:
    """Called after each import."""
    if package in _MENDS and hasattr(sys.modules.get(_MENDS[package][0]), _MENDS[package][1]):
        name, _, how = _MENDS.pop(package)
        how(sys.modules[name])


def quieten() -> None:
    serve = socketserver.BaseServer.serve_forever
    patch(socketserver.BaseServer, serve_forever=lambda server, poll_interval=0: serve(server, _TICK_SECONDS))


def _is_app(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def serve_app_of(bot: ModuleType, may_create: bool) -> None:
    """Returns if the file has no app."""
    values = [getattr(bot, "app", None), *vars(bot).values()]
    kinds = (("flask", "Flask"), ("starlette.applications", "Starlette"))
    app = next((value for value in values if any(_is_app(value, *kind) for kind in kinds)), None)
    if app is None and may_create and hasattr(bot, "create_app"):
        app = bot.create_app()
    if _is_app(app, *kinds[0]):
        _serve_wsgi(app)
    elif app is not None:
        uvicorn = importlib.import_module("uvicorn")
        mend("uvicorn")
        uvicorn.run(app, port=_PORT)
