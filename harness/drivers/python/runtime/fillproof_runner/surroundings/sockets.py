"""
TCP sockets that only seem to connect or listen. Every client, blocking or not, ends in one of these, so none needs a
stand-in of its own. The socket underneath is never bound or connected: it only lends its descriptor to selectors.
"""

from __future__ import annotations

import errno
import ipaddress
import selectors
import socket
import time
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from ..lockstep import lockstep, to_ms
from ..patching import patch
from . import callers, fence, hosts
from .listing import refuse

# Set aside for documents, so nothing is there if native code should dial one.
_ADDRESSES = "203.0.113."
_ANY_PORT = 50_000

Ready = list[tuple[selectors.SelectorKey, int]]


@dataclass
class _Ends:
    near: tuple[Any, ...] = ("127.0.0.1", _ANY_PORT)
    far: hosts.Host | None = None


_ends: WeakKeyDictionary[socket.socket, _Ends] = WeakKeyDictionary()
_by_descriptor: WeakValueDictionary[int, socket.socket] = WeakValueDictionary()
_names: list[str] = []


class Pretended(socket.socket):
    # With no slots of its own, a socket that exists already can be turned into one.
    __slots__ = ()

    @property
    def host(self) -> hosts.Host:
        far = _ends[self].far
        if far is None:
            raise OSError(errno.ENOTCONN, "Socket is not connected")
        return far

    def send(self, data: Any, _flags: int = 0) -> int:
        sent = bytes(data)
        self.host.hear(sent)
        return len(sent)

    def sendall(self, data: Any, _flags: int = 0) -> None:
        self.send(data)

    def sendmsg(self, buffers: Any, *_rest: Any) -> int:
        return self.send(b"".join(buffers))

    def recv(self, size: int, flags: int = 0) -> bytes:
        host = self.host
        host.on_read()
        if host.unread:
            self._wait(host.due - time.monotonic())
        elif not host.has_ended and self.getblocking():
            # It waits for a greeting, in some protocol that has no stand-in.
            host.reset()
        elif not host.has_ended:
            raise BlockingIOError(errno.EWOULDBLOCK, "Nothing to read yet")
        if host.refusal:
            raise ConnectionResetError(errno.ECONNRESET, host.refusal)
        data = host.unread[:size]
        if not flags & socket.MSG_PEEK:
            host.unread = host.unread[size:]
        return data

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        data = self.recv(nbytes or len(buffer), flags)
        buffer[: len(data)] = data
        return len(data)

    def listen(self, _backlog: int = 0) -> None:
        _ends[self].far = _ends[self].far or callers.listen(self.getsockname()[1])

    def accept(self) -> tuple[socket.socket, Any]:
        port, timeout = self.host, self.gettimeout()
        if not isinstance(port, callers.Port):
            raise OSError(errno.EINVAL, "Invalid argument")
        if not port.unread and timeout == 0:
            raise BlockingIOError(errno.EWOULDBLOCK, "Nobody is calling")
        while not port.unread:
            port.waiter = lockstep.current
            was_woken = lockstep.wait(None if timeout is None else to_ms(timeout))
            port.waiter = None
            if not was_woken:
                raise socket.timeout("timed out")
        accepted = socket.socket()
        ends = _pretend(accepted)
        ends.near, ends.far = self.getsockname(), port.take()
        return accepted, accepted.getpeername()

    def getsockname(self) -> Any:
        return _ends[self].near

    def getpeername(self) -> Any:
        return _address_of(self.host.name), self.host.port

    def shutdown(self, how: int) -> None:
        far = _ends[self].far
        if far and how != socket.SHUT_RD:
            far.on_close()

    def _real_close(self) -> None:
        self.shutdown(socket.SHUT_RDWR)
        super()._real_close()  # type: ignore[misc]

    def _wait(self, seconds: float) -> None:
        timeout = self.gettimeout()
        if round(seconds, 3) <= 0:
            return
        if timeout == 0:
            raise BlockingIOError(errno.EWOULDBLOCK, "Nothing to read yet")
        time.sleep(seconds if timeout is None else min(seconds, timeout))
        if timeout is not None and timeout < seconds:
            raise socket.timeout("timed out")


def _pretend(sock: socket.socket) -> _Ends:
    if sock not in _ends:
        sock.__class__ = Pretended
        _by_descriptor[sock.fileno()] = sock
    return _ends.setdefault(sock, _Ends())


def _can_pretend(sock: socket.socket) -> bool:
    is_tcp = sock.family in (socket.AF_INET, socket.AF_INET6) and sock.type == socket.SOCK_STREAM
    return is_tcp and type(sock) in (socket.socket, Pretended)


def _address_of(name: str) -> str:
    try:
        return str(ipaddress.ip_address("127.0.0.1" if name == "localhost" else name))
    except ValueError:
        if name not in _names:
            _names.append(name)
        return f"{_ADDRESSES}{_names.index(name) % 256}"


def _name_of(address: str) -> str:
    return next((name for name in _names if _address_of(name) == address), address)


def _getaddrinfo(host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0) -> list[Any]:
    address = _address_of((host.decode() if isinstance(host, bytes) else host) or "localhost")
    number = socket.getservbyname(port) if isinstance(port, str) and port.isalpha() else int(port or 0)
    kind = socket.SocketKind(type or socket.SOCK_STREAM)
    return [(socket.AF_INET6 if ":" in address else socket.AF_INET, kind, proto, "", (address, number))]


def _connect_ex(sock: socket.socket, address: Any) -> int:
    # This is how a bot asks whether a copy of it is running already.
    if isinstance(address, tuple) and address[0] in fence.LOOPBACK and not fence.is_real(address):
        refuse(f"{address[0]}:{address[1]}")
        return errno.ECONNREFUSED
    try:
        sock.connect(address)
    except OSError as error:
        return error.errno or errno.ETIMEDOUT
    return 0


def _watched(selector: selectors.BaseSelector) -> list[tuple[selectors.SelectorKey, hosts.Host | None]]:
    keys = selector.get_map()
    return [(keys[fd], _ends[sock].far) for fd, sock in _by_descriptor.items() if fd in keys and sock.fileno() == fd]


def _seconds_until_readable(host: hosts.Host | None) -> float | None:
    return max(round(host.due - time.monotonic(), 3), 0) if host and (host.unread or host.has_ended) else None


def ready(selector: selectors.BaseSelector, really_ready: Ready) -> Ready:
    """What a selector is to report, given what the operating system did."""
    if not _by_descriptor:
        return really_ready
    events = {key.fd: (key, mask) for key, mask in really_ready}
    for key, host in _watched(selector):
        if isinstance(host, callers.Port):
            host.waiter = None
        readable = selectors.EVENT_READ if _seconds_until_readable(host) == 0 else 0
        events[key.fd] = key, key.events & (readable | selectors.EVENT_WRITE)
    return [(key, mask) for key, mask in events.values() if mask]


def shortened(selector: selectors.BaseSelector, timeout: float | None) -> float | None:
    """A selector's wait ends when the next answer is due, or a caller comes."""
    if not _by_descriptor:
        return timeout
    for _, host in _watched(selector):
        if isinstance(host, callers.Port):
            host.waiter = lockstep.current
    waits = [_seconds_until_readable(host) for key, host in _watched(selector) if key.events & selectors.EVENT_READ]
    return min((seconds for seconds in (timeout, *waits) if seconds is not None), default=None)


def install() -> None:
    fenced_connect, fenced_bind = socket.socket.connect, socket.socket.bind

    def connect(sock: socket.socket, address: Any) -> None:
        if fence.is_real(address) or not _can_pretend(sock):
            fenced_connect(sock, address)
        else:
            _pretend(sock).far = hosts.reach(_name_of(address[0]), address[1])

    def bind(sock: socket.socket, address: Any) -> None:
        if fence.is_pairing() or not _can_pretend(sock):
            fenced_bind(sock, address)
        else:
            _pretend(sock).near = (_address_of(address[0] or "0.0.0.0"), address[1] or _ANY_PORT)

    patch(socket.socket, connect=connect, connect_ex=_connect_ex, bind=bind)
    patch(socket, getaddrinfo=_getaddrinfo, gethostbyname=_address_of, getfqdn=lambda name="": name or "localhost")
