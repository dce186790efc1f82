"""The bot's `sys.stdout` and `sys.stderr`, line by line into the timeline."""

from __future__ import annotations

import io
import sys
from typing import Any

from .lockstep import lockstep
from .patching import patch

_LONGEST_LINE_BYTES = 65_536


class _Lines(io.RawIOBase):
    def __init__(self, stream: str, descriptor: int) -> None:
        self.name = f"<{stream}>"
        self.room_bytes = 0
        self._stream = stream
        self._descriptor = descriptor
        self._unfinished = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """Stays open: bots wrap `sys.stdout.buffer` anew, and the old wrapper closes it when it is collected."""

    def write(self, data: Any) -> int:
        if self.room_bytes > 0:
            self.room_bytes -= len(data)
            *lines, self._unfinished = (self._unfinished + bytes(data)).split(b"\n")
            for line in lines:
                self._tell(line)
            if len(self._unfinished) > _LONGEST_LINE_BYTES:
                self.end_line()
        lockstep.spin()
        return len(data)

    def end_line(self) -> None:
        if self._unfinished:
            self._tell(self._unfinished)
            self._unfinished = b""

    def _tell(self, line: bytes) -> None:
        lockstep.tell({"op": "print", "stream": self._stream, "text": line.decode(errors="replace").rstrip("\r")})


_STREAMS = {"stdout": _Lines("stdout", 1), "stderr": _Lines("stderr", 2)}


def end_lines() -> None:
    for lines in _STREAMS.values():
        lines.end_line()


def install(most_characters: int) -> None:
    for name, lines in _STREAMS.items():
        # The driver does the exact cutting. This only keeps a loop that prints from filling the memory.
        lines.room_bytes = 4 * most_characters
        buffer: Any = lines
        text = io.TextIOWrapper(buffer, encoding="utf-8", errors="backslashreplace", write_through=True)
        patch(sys, **{name: text, f"__{name}__": text})
