"""Hands the driver's requests to the bot's `on_signal` and `positions`. Calls overlap, as signals do."""

from __future__ import annotations

import asyncio
import inspect
import threading
from collections import deque
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, nullcontext
from types import ModuleType
from typing import Any, NoReturn

from .endings import describe, end_by
from .lockstep import lockstep
from .origin import originating
from .plain import plain
from .task import Task

_DECIMALS = ("volume", "price", "sl", "tp")


class SignalServer:
    def __init__(self, bot: ModuleType) -> None:
        self._bot = bot
        self._requests: deque[dict[str, Any]] = deque()
        self._dispatcher: Task | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._idle_main: Task | None = None
        self._for_main: dict[str, Any] = {}

    def serve(self) -> NoReturn:
        lockstep.on_request = self._queue
        if inspect.iscoroutinefunction(self._bot.on_signal):
            self._loop = asyncio.new_event_loop()
            asyncio.set_event_loop(self._loop)
        threading.Thread(target=self._dispatch, name="fillproof", daemon=True).start()
        supports, positions = plain(getattr(self._bot, "supports", None)), getattr(self._bot, "positions", None)
        lockstep.tell({"op": "ready", "supports": supports, "hasPositions": _takes_nothing(positions)})
        while True:
            if self._loop:
                self._loop.run_forever()
            else:
                self._idle_main = lockstep.current
                lockstep.wait()
                self._answer(self._for_main)

    def _queue(self, request: dict[str, Any]) -> None:
        self._requests.append(request)
        if self._dispatcher:
            lockstep.wake(self._dispatcher)

    def _dispatch(self) -> None:
        while True:
            while not self._requests:
                self._dispatcher = lockstep.current
                lockstep.wait()
                self._dispatcher = None
            request = self._requests.popleft()
            if self._loop:
                self._loop.call_soon_threadsafe(self._start_task, request)
            elif self._idle_main:
                # The main thread whenever it is free, since what the bot opened on import may be tied to it (sqlite3).
                self._for_main = request
                lockstep.wake(self._idle_main)
                self._idle_main = None
            else:
                threading.Thread(target=self._answer, args=(request,), daemon=True).start()

    def _start_task(self, request: dict[str, Any]) -> None:
        task = asyncio.ensure_future(self._answer_on_loop(request))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _call(self, request: dict[str, Any]) -> Any:
        if request["type"] == "positions":
            return self._bot.positions()
        signal = request["signal"]
        # JSON drops the point of 1.0, and `order_send` refuses an int.
        return self._bot.on_signal({**signal, **{name: float(signal[name]) for name in _DECIMALS if name in signal}})

    def _answer(self, request: dict[str, Any]) -> None:
        with _answering(request):
            value = self._call(request)
            _return(request, asyncio.run(_awaited(value)) if inspect.isawaitable(value) else value)

    async def _answer_on_loop(self, request: dict[str, Any]) -> None:
        with _answering(request):
            value = self._call(request)
            _return(request, await value if inspect.isawaitable(value) else value)


def _takes_nothing(function: Any) -> bool:
    """A bot may well have a list named `positions`, or its own `positions(symbol)`."""
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        return False
    return True


async def _awaited(value: Awaitable[Any]) -> Any:
    return await value


def _return(request: dict[str, Any], value: Any) -> None:
    lockstep.tell({"op": "return", "id": request["id"], "value": plain(value)})


@contextmanager
def _answering(request: dict[str, Any]) -> Iterator[None]:
    try:
        with originating(request["signal"]["id"]) if "signal" in request else nullcontext():
            yield
    except (Exception, asyncio.CancelledError) as error:
        lockstep.tell({"op": "throw", "id": request["id"], "error": describe(error)})
    except BaseException as error:
        end_by(error)
