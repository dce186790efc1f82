"""One life of the bot: from a start to a crash, an exit or the end of the run."""

from __future__ import annotations

import atexit
import os
import threading
from types import ModuleType
from typing import Any, NoReturn

import fillproof

from . import chance, endings, origin, output, surroundings, termination, threads
from .bot_file import BotFile
from .lockstep import lockstep
from .serving import routes, servers
from .signals import SignalServer
from .surroundings import callers
from .wire import Wire


def _serve_if_idle(module: ModuleType, start: dict[str, Any]) -> None:
    """A service that ends without listening is one that a command such as `gunicorn` starts."""
    is_busy = any(not thread.daemon and thread is not threading.main_thread() for thread in threading.enumerate())
    if (start["isService"] or start["isProbe"]) and not callers.is_listening() and not is_busy:
        servers.serve_app_of(module, may_create=start["isService"])


def _run_script(bot: BotFile, start: dict[str, Any]) -> NoReturn:
    code: object = None
    try:
        _serve_if_idle(bot.run(), start)
    except SystemExit as ending:
        code = ending.code
    threads.join_all()
    atexit._run_exitfuncs()
    endings.exit_with(code)


def live(wire: Wire, start: dict[str, Any]) -> NoReturn:
    wire.send({"pid": os.getpid()})
    lockstep.begin(wire, start["nowMs"], start["wallMs"])
    try:
        fillproof.promises.update(start["promises"])
        chance.reseed(start["seed"])
        output.install(start["outputCharacters"])
        endings.install()
        termination.install()
        lockstep.peers = start["peers"]
        surroundings.enter(start)
        servers.quieten()
        if start["isProbe"]:
            callers.tell_routes(routes.find)
        if start["isService"]:
            lockstep.on_request = callers.arrive
            origin.follow_threads()
        bot = BotFile(start["bot"], start["isService"])
        if not bot.is_script:
            lockstep.tell({"op": "importing"})
            SignalServer(bot.run()).serve()
        lockstep.tell({"op": "script"})
        _run_script(bot, start)
    except BaseException as error:
        endings.end_by(error)
