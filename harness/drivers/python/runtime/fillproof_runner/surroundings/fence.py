"""
Keeps a bot that may hold live credentials away from the network, and from starting or ending programs, such as a real
terminal. Whatever has no stand-in is refused here. Native code that opens its own sockets is out of its reach.
"""

from __future__ import annotations

import contextlib
import errno
import os
import selectors
import socket
import sys
from typing import Any, Callable, NoReturn

from ..lockstep import lockstep
from ..patching import patch
from .listing import refuse

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_PROGRAMS = ("subprocess.Popen", "os.exec", "os.posix_spawn", "os.startfile", "_winapi.CreateProcess")
_FORKS = ("os.fork", "os.forkpty")

_socketpair = socket.socketpair
allowed_ports: set[int] = set()
_pairing = False


def _is_allowed(address: Any) -> bool:
    return isinstance(address, tuple) and address[0] in LOOPBACK and address[1] in allowed_ports


def is_real(address: Any) -> bool:
    """Whether a socket may really connect to this address."""
    return _pairing or _is_allowed(address)


def is_pairing() -> bool:
    return _pairing


def _check_address(address: Any) -> None:
    if _pairing:
        return
    target = f"{address[0]}:{address[1]}" if isinstance(address, tuple) else str(address)
    if not _is_allowed(address):
        raise ConnectionRefusedError(errno.ECONNREFUSED, refuse(target))
    lockstep.tell({"op": "unrepeatable", "reason": f"it connected to {target}"})


def _refuse_program(*_arguments: object, name: str = "a child process") -> NoReturn:
    raise PermissionError(errno.EACCES, refuse(name))


def program_name(command: Any) -> str:
    """The first word only: the rest may hold secrets."""
    return "the program " + "".join(os.fsdecode(command or "").split()[:1])


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        if arguments[1] is not None:
            _check_address(arguments[1])
    elif event in _LOOKUPS:
        host = os.fsdecode(arguments[0] or "localhost")
        if host not in LOOPBACK:
            raise socket.gaierror(socket.EAI_NONAME, refuse(":".join([host, *map(str, filter(None, arguments[1:2]))])))
    elif event == "socket.bind" and not _pairing:
        raise PermissionError(errno.EACCES, refuse("a listening socket"))
    elif event in _PROGRAMS:
        _refuse_program(name=program_name(arguments[0] or arguments[1]))
    elif event in _FORKS:
        _refuse_program()
    elif event == "os.killpg" or (event == "os.kill" and arguments[0] != os.getpid()):
        # Signal 0 only asks whether a process exists, as a look at a lock file does. Only the bot's copies do.
        if event == "os.kill" and arguments[1] == 0 and arguments[0] in lockstep.peers:
            return
        raise ProcessLookupError(errno.ESRCH, refuse("another process") if arguments[1] else "No such process")


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    """These methods look a host's name up before they raise their audit event, and the look-up would leave."""

    def call(sock: socket.socket, *arguments: Any) -> Any:
        _check_address(arguments[-1])
        return method(sock, *arguments)

    return call


def _listen(sock: socket.socket, backlog: int = 1) -> None:
    if not _pairing:
        raise PermissionError(errno.EACCES, refuse("a listening socket"))
    super(socket.socket, sock).listen(backlog)


def _pair(*arguments: Any) -> Any:
    """Windows makes a pair, which asyncio needs, by listening and connecting on loopback."""
    global _pairing
    _pairing = True
    try:
        return _socketpair(*arguments)
    finally:
        _pairing = False


def watches_allowed_port(selector: selectors.BaseSelector) -> bool:
    for key in selector.get_map().values() if allowed_ports else ():
        with contextlib.suppress(OSError):
            borrowed = socket.socket(fileno=key.fd)
            try:
                if _is_allowed(borrowed.getpeername()):
                    return True
            finally:
                borrowed.detach()
    return False


def install(ports: list[int]) -> None:
    allowed_ports.update(ports)
    patch(socket.socket, connect=_checked(socket.socket.connect), sendto=_checked(socket.socket.sendto), listen=_listen)
    patch(socket, socketpair=_pair)
    # `multiprocessing` calls this directly, with no audit event.
    if "_posixsubprocess" in sys.modules:
        patch(sys.modules["_posixsubprocess"], fork_exec=_refuse_program)
    sys.addaudithook(_audit)
