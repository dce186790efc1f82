"""One life of the bot: from a start to a crash, an exit or the end of the run."""

from __future__ import annotations

import atexit
import os
from typing import Any, NoReturn

import fillproof

from . import chance, endings, output, surroundings, threads
from .bot_file import BotFile
from .lockstep import lockstep
from .signals import SignalServer
from .wire import Wire


def _run_script(bot: BotFile) -> NoReturn:
    code: object = None
    try:
        bot.run()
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
        surroundings.enter(start)
        bot = BotFile(start["bot"])
        if not bot.is_script:
            lockstep.tell({"op": "importing"})
            SignalServer(bot.run()).serve()
        lockstep.tell({"op": "script"})
        _run_script(bot)
    except BaseException as error:
        endings.end_by(error)
