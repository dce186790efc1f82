"""SIGTERM, as a deploy sends it. Python runs a handler in the main thread, and with none the process ends at once."""

from __future__ import annotations

import asyncio
import signal
import sys
from typing import Any, Callable

from .lockstep import lockstep
from .patching import patch


def _add_signal_handler(loop: asyncio.AbstractEventLoop, number: int, callback: Callable[..., Any], *args: Any) -> None:
    """A loop's own way to hear of a signal needs the real one to arrive."""
    signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback, *args))


def install() -> None:
    """Called in the main thread."""
    main = lockstep.current

    def on_stop(request: dict[str, Any]) -> None:
        handler = signal.getsignal(signal.SIGTERM)
        if callable(handler):
            lockstep.interrupt(main, lambda: handler(signal.SIGTERM, None))
        elif handler != signal.SIG_IGN:
            lockstep.tell({"op": "return", "id": request["id"], "value": None})

    lockstep.on_stop = on_stop
    if sys.platform != "win32":
        patch(asyncio.SelectorEventLoop, add_signal_handler=_add_signal_handler)
