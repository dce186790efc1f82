"""
The process that the driver starts. With `--fork` it stays, with everything imported, and forks each life of the bot;
otherwise it is one life itself.
"""

from __future__ import annotations

import contextlib
import faulthandler
import gc
import os
import select
import shutil
import signal
import sys
from _thread import start_new_thread
from os import _exit

from . import clocks, threads
from .wire import Wire

# A pipe that the driver holds open and never writes to, so that it ends when the driver does, however that dies.
# Windows has none: there, Node's children are in a job that ends with it.
_LIFELINE = 3


def _end_with_driver(own_folder: str) -> None:
    with contextlib.suppress(OSError):
        os.read(_LIFELINE, 1)
    shutil.rmtree(own_folder, ignore_errors=True)
    _exit(1)


def _supervise(pid: int, pipe: int) -> tuple[int, list[str]]:
    """The life's exit status, and the words it wrote to the pipe, which ends when it does."""
    assert sys.platform != "win32"
    written = b""
    while _LIFELINE not in select.select([pipe, _LIFELINE], [], [])[0]:
        chunk = os.read(pipe, 4096)
        if not chunk:
            break
        written += chunk
    # A life that spins would never notice that the driver has gone.
    os.kill(pid, signal.SIGKILL)
    os.close(pipe)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), written.decode().split()


def serve() -> None:
    own_folder, forks = sys.argv[1], "--fork" in sys.argv
    wire = Wire()
    if sys.platform != "win32":
        # Ctrl-C goes to the whole process group, and is the driver's to handle.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # How the driver learns where a bot that spins has got to.
        faulthandler.register(signal.SIGUSR2, file=2)
        if not forks:
            start_new_thread(_end_with_driver, (own_folder,))

    # First, since the modules imported below make locks and keep references to clocks.
    clocks.install()
    threads.install()
    from . import chance, event_loops, idling, origin, preloading, stand_in
    from .life import live

    for part in (chance, event_loops, idling, origin, preloading, stand_in):
        part.install()

    while (message := wire.receive()) is not None:
        # Anything else was meant for a life that died before reading it.
        if "start" not in message:
            continue
        start = message["start"]
        if sys.platform == "win32" or not forks:
            live(wire, start)
        # Keeps the collector in each life from touching, and so copying, every page of this process.
        gc.freeze()
        ended, held = os.pipe()
        pid = os.fork()
        if pid == 0:
            os.close(ended)
            preloading.report_to(held)
            live(wire, start)
        os.close(held)
        status, imported = _supervise(pid, ended)
        wire.send({"exited": status})
        preloading.load(imported)
    shutil.rmtree(own_folder, ignore_errors=True)
    _exit(0)
