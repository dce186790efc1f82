"""
Keeps a bot that may hold live credentials away from the network, and from starting programs, such as a real terminal,
that are not fenced. It guards against accidents: native code that opens its own sockets is out of its reach.
"""

from __future__ import annotations

import contextlib
import errno
import os
import selectors
import socket
import sys
from typing import Any, Callable, NoReturn

from .lockstep import lockstep
from .patching import patch

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_PROGRAMS = ("subprocess.Popen", "os.exec", "os.posix_spawn", "os.startfile", "_winapi.CreateProcess")
_FORKS = ("os.fork", "os.forkpty")

_socketpair = socket.socketpair
_allowed_ports: set[int] = set()
_pairing = False


def _block(target: str) -> str:
    lockstep.tell({"op": "blocked", "target": target})
    # A loop that reconnects without a pause must still let time pass.
    lockstep.charge()
    return f"fillproof refused {target}: a bot under test reaches only the simulated terminal"


def _is_allowed(address: Any) -> bool:
    return isinstance(address, tuple) and address[0] in _LOOPBACK and address[1] in _allowed_ports


def _check_address(address: Any) -> None:
    if _pairing:
        return
    target = f"{address[0]}:{address[1]}" if isinstance(address, tuple) else str(address)
    if not _is_allowed(address):
        raise ConnectionRefusedError(errno.ECONNREFUSED, _block(target))
    lockstep.tell({"op": "unrepeatable", "reason": f"it connected to {target}"})


def _refuse_program(*_arguments: object, name: str = "a child process") -> NoReturn:
    raise PermissionError(errno.EACCES, _block(name))


def _program_name(command: Any) -> str:
    """The first word only: the rest may hold secrets."""
    return "the program " + "".join(os.fsdecode(command or "").split()[:1])


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        if arguments[1] is not None:
            _check_address(arguments[1])
    elif event in _LOOKUPS:
        host = os.fsdecode(arguments[0] or "localhost")
        if host not in _LOOPBACK:
            raise socket.gaierror(socket.EAI_NONAME, _block(":".join([host, *map(str, filter(None, arguments[1:2]))])))
    elif event in _PROGRAMS:
        _refuse_program(name=_program_name(arguments[0] or arguments[1]))
    elif event in _FORKS:
        _refuse_program()


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    """These methods look a host's name up before they raise their audit event, and the look-up would leave."""

    def call(sock: socket.socket, *arguments: Any) -> Any:
        _check_address(arguments[-1])
        return method(sock, *arguments)

    return call


def _connect_ex(sock: socket.socket, address: Any) -> int:
    try:
        sock.connect(address)
    except OSError as error:
        return error.errno or errno.ETIMEDOUT
    return 0


def _listen(sock: socket.socket, backlog: int = 1) -> None:
    if not _pairing:
        raise PermissionError(errno.EACCES, _block("a listening socket"))
    super(socket.socket, sock).listen(backlog)


def _pair(*arguments: Any) -> Any:
    """Windows makes a pair, which asyncio needs, by listening and connecting on loopback."""
    global _pairing
    _pairing = True
    try:
        return _socketpair(*arguments)
    finally:
        _pairing = False


def _system(command: Any) -> int:
    """`os.system("cls")` is common and never raises, so it fails as a missing command does."""
    _block(_program_name(command))
    return 1


def watches_allowed_port(selector: selectors.BaseSelector) -> bool:
    for key in selector.get_map().values() if _allowed_ports else ():
        with contextlib.suppress(OSError):
            borrowed = socket.socket(fileno=key.fd)
            try:
                if _is_allowed(borrowed.getpeername()):
                    return True
            finally:
                borrowed.detach()
    return False


def install(allowed_ports: list[int]) -> None:
    _allowed_ports.update(allowed_ports)
    connect, sendto = _checked(socket.socket.connect), _checked(socket.socket.sendto)
    patch(socket.socket, connect=connect, sendto=sendto, connect_ex=_connect_ex, listen=_listen)
    patch(socket, socketpair=_pair)
    patch(os, system=_system)
    # `multiprocessing` calls this directly, with no audit event.
    if "_posixsubprocess" in sys.modules:
        patch(sys.modules["_posixsubprocess"], fork_exec=_refuse_program)
    sys.addaudithook(_audit)
