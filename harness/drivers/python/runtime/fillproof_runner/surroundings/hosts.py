"""The far end of a connection to another host. It speaks just enough HTTP and SMTP to give a harmless answer."""

from __future__ import annotations

import re
import time
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from .listing import refuse, tell

_LATENCY_SECONDS = 0.05
_MAIL_PORTS = (25, 465, 587, 1025, 2525)
_REQUEST_LINE = re.compile(rb"(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT) (\S*)")
_MAIL_REPLIES = {
    b"EHLO": b"250-fillproof\r\n250-STARTTLS\r\n250-8BITMIME\r\n250-SMTPUTF8\r\n250 AUTH PLAIN",
    b"STAR": b"220 Ready",
    b"AUTH": b"235 Accepted",
    b"DATA": b"354 Go on",
    b"QUIT": b"221 Bye",
}

# The driver's table, which JavaScript bots are answered from too.
_answers: list[dict[str, Any]] = []


def use(answers: list[dict[str, Any]]) -> None:
    _answers[:] = answers


class Host:
    """What the bot sends goes to `hear`. What it is to read is in `unread`, from the time `due` on."""

    def __init__(self, name: str, port: int) -> None:
        self.name = name
        self.port = port
        self.is_secure = port == 443
        self.unread = b""
        self.due = 0.0
        self.has_ended = False
        self.refusal: str | None = None
        self._heard = b""

    def hear(self, data: bytes) -> None:
        self._heard += data

    def on_read(self) -> None:
        """The bot reads from it."""

    def on_close(self) -> None:
        """The bot will send it no more."""

    def reset(self) -> None:
        self.refusal = refuse(f"{self.name}:{self.port}")
        self.has_ended = True

    def _say(self, data: bytes, after_seconds: float = _LATENCY_SECONDS) -> None:
        self.unread += data
        self.due = time.monotonic() + after_seconds


class _WebHost(Host):
    def hear(self, data: bytes) -> None:
        super().hear(data)
        line = _REQUEST_LINE.match(self._heard)
        head, is_whole, body = self._heard.partition(b"\r\n\r\n")
        if self.has_ended:
            return
        if line is None or re.search(rb"(?im)^upgrade:", head):
            self.reset()
        elif is_whole and line[1] == b"CONNECT":
            self._tunnel_to(line[2].decode("latin-1"))
        elif is_whole and _has_all(head, body):
            self._answer(line[1].decode(), line[2].decode("latin-1"), body)

    def _tunnel_to(self, authority: str) -> None:
        name, _, port = authority.rpartition(":")
        self.name, self.port, self._heard = name, int(port), b""
        self._say(b"HTTP/1.1 200 OK\r\n\r\n")

    def _answer(self, method: str, path: str, body: bytes) -> None:
        scheme, usual_port = ("https", 443) if self.is_secure else ("http", 80)
        origin = f"{scheme}://{self.name}" + ("" if self.port == usual_port else f":{self.port}")
        # A proxy is given the whole URL.
        url = urlsplit(origin + path if path.startswith("/") else path)
        answer = next(each for each in _answers if re.search(each["to"], f"{method} {url.geturl()}", re.IGNORECASE))
        # Only the origin: paths and queries often hold secrets, and reports get shared.
        tell(f"{url.scheme}://{url.netloc.rpartition('@')[2]}", answer["outcome"])
        content = answer["body"].encode()
        head = (
            f"HTTP/1.1 {answer['status']} {HTTPStatus(answer['status']).phrase}\r\nContent-Type: {answer['type']}\r\n"
            f"Content-Length: {len(content)}\r\nConnection: close\r\n\r\n"
        )
        held = re.search(answer["heldFor"], f"{url.query} {body!r}") if "heldFor" in answer else None
        self._say(head.encode() + (b"" if method == "HEAD" else content), int(held[1]) if held else _LATENCY_SECONDS)
        self.has_ended = True


def _has_all(head: bytes, body: bytes) -> bool:
    if re.search(rb"(?im)^transfer-encoding: *chunked", head):
        return (b"\r\n" + body).endswith(b"\r\n0\r\n\r\n")
    length = re.search(rb"(?im)^content-length: *(\d+)", head)
    return length is None or len(body) >= int(length[1])


class _MailHost(Host):
    def __init__(self, name: str, port: int) -> None:
        super().__init__(name, port)
        self._is_in_message = False
        tell(f"smtp://{name}:{port}", "answered")
        self._say(b"220 fillproof\r\n")

    def hear(self, data: bytes) -> None:
        super().hear(data)
        if not self._heard.endswith(b"\r\n.\r\n" if self._is_in_message else b"\r\n"):
            return
        verb = b"" if self._is_in_message else self._heard[:4].upper()
        self._heard, self._is_in_message, self.has_ended = b"", verb == b"DATA", verb == b"QUIT"
        self._say(_MAIL_REPLIES.get(verb, b"250 OK") + b"\r\n")


def reach(name: str, port: int) -> Host:
    return _MailHost(name, port) if port in _MAIL_PORTS else _WebHost(name, port)
