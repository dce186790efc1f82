"""The far ends of a server's sockets: the port on which it listens, and each request that the driver sends there."""

from __future__ import annotations

import base64
from collections import deque
from typing import Any, Callable

from .. import origin
from ..lockstep import lockstep
from ..task import Task
from .hosts import Host


class Caller(Host):
    def __init__(self, request: dict[str, Any]) -> None:
        super().__init__("127.0.0.1", 49_152 + request["id"] % 16_000)
        self.unread = base64.b64decode(request["bytes"])
        self._id: int = request["id"]
        self._signal: str = request["signal"]

    def on_read(self) -> None:
        """Whatever reads a request goes on to handle it, or starts the task that does."""
        origin.adopt(self._signal)

    def hear(self, data: bytes) -> None:
        lockstep.tell({"op": "written", "id": self._id, "bytes": base64.b64encode(data).decode()})

    def reset(self) -> None:
        self.has_ended = True

    def on_close(self) -> None:
        lockstep.tell({"op": "closed", "id": self._id})


class Port(Host):
    """To a selector it is readable while a caller waits."""

    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port)
        self.waiter: Task | None = None
        self._callers: deque[Caller] = deque()

    def add(self, caller: Caller) -> None:
        self._callers.append(caller)
        self.unread = b"?"
        if self.waiter:
            lockstep.wake(self.waiter)

    def take(self) -> Caller:
        self.unread = b"?" if len(self._callers) > 1 else b""
        return self._callers.popleft()

    def on_close(self) -> None:
        if _ports.get(self.port) is self:
            del _ports[self.port]


_ports: dict[int, Port] = {}
_find_routes: list[Callable[[], list[str]]] = []


def listen(number: int) -> Port:
    """A server may listen on IPv4 and IPv6 alike. Callers go to the first."""
    port = Port(number)
    if _ports.setdefault(number, port) is port:
        lockstep.tell(
            {"op": "listening", "port": number, "routes": [route for find in _find_routes for route in find()]}
        )
    return port


def is_listening() -> bool:
    return bool(_ports)


def tell_routes(find: Callable[[], list[str]]) -> None:
    _find_routes.append(find)


def arrive(request: dict[str, Any]) -> None:
    caller = Caller(request)
    if request["port"] in _ports:
        _ports[request["port"]].add(caller)
    else:
        caller.on_close()
