"""TLS to a host that is only pretended: the handshake succeeds at once, and bytes pass as they are."""

from __future__ import annotations

import contextlib
from typing import Any

from ..patching import patch
from . import fence
from .sockets import Pretended

# Some interpreters are built without it.
with contextlib.suppress(ImportError):
    import ssl


class _Session:
    """What clients ask of a finished handshake."""

    __slots__ = ()

    def do_handshake(self) -> None:
        """It is done."""

    def getpeercert(self, binary_form: bool = False) -> Any:
        return b"" if binary_form else {"subjectAltName": (("DNS", self.server_hostname),)}

    @property
    def server_hostname(self) -> str | None:
        raise NotImplementedError

    def version(self) -> str:
        return "TLSv1.3"

    def cipher(self) -> tuple[str, str, int]:
        return "TLS_AES_256_GCM_SHA384", "TLSv1.3", 256

    def pending(self) -> int:
        return 0

    def selected_alpn_protocol(self) -> None:
        """None, so that clients keep to HTTP/1.1."""

    compression = shared_ciphers = get_channel_binding = unwrap = selected_alpn_protocol


class _SecureSocket(Pretended, _Session):
    __slots__ = ()

    @property
    def server_hostname(self) -> str:
        return self.host.name


class _SecureStream(_Session):
    """For event loops, which move the bytes to and from the socket themselves."""

    server_side = False

    def __init__(self, incoming: ssl.MemoryBIO, outgoing: ssl.MemoryBIO, name: str | None) -> None:
        self._incoming, self._name = incoming, name
        self.write = outgoing.write

    @property
    def server_hostname(self) -> str | None:
        return self._name

    def read(self, size: int = 1024, buffer: Any = None) -> Any:
        if not self._incoming.pending and not self._incoming.eof:
            raise ssl.SSLWantReadError
        data = self._incoming.read(size)
        if buffer is None:
            return data
        buffer[: len(data)] = data
        return len(data)


def _load_nothing(*_arguments: object, **_options: object) -> None:
    """Reading the authorities' certificates takes longer than a whole run, and clients do it for each request."""


def install() -> None:
    if "ssl" not in globals():
        return
    real_socket, real_stream = ssl.SSLContext.wrap_socket, ssl.SSLContext.wrap_bio

    def wrap_socket(context: ssl.SSLContext, sock: Any, *arguments: Any, **options: Any) -> Any:
        if not isinstance(sock, Pretended):
            return real_socket(context, sock, *arguments, **options)
        sock.__class__ = _SecureSocket
        with contextlib.suppress(OSError):
            sock.host.is_secure = True
        return sock

    def wrap_bio(
        context: ssl.SSLContext,
        incoming: ssl.MemoryBIO,
        outgoing: ssl.MemoryBIO,
        server_side: bool = False,
        server_hostname: Any = None,
        session: Any = None,
    ) -> Any:
        name = server_hostname.decode() if isinstance(server_hostname, bytes) else server_hostname
        if fence.allowed_ports and (name or "localhost") in fence.LOOPBACK:
            return real_stream(context, incoming, outgoing, server_side, server_hostname, session)
        return _SecureStream(incoming, outgoing, name)

    patch(ssl.SSLContext, wrap_socket=wrap_socket, wrap_bio=wrap_bio)
    if not fence.allowed_ports:
        patch(ssl.SSLContext, load_verify_locations=_load_nothing, load_default_certs=_load_nothing)
