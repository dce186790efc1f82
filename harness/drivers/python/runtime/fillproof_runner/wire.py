"""Lines of JSON to and from the driver, on descriptors that the bot's own input and output cannot touch."""

from __future__ import annotations

import contextlib
import json
import os
from typing import Any

# An interpreter's start-up files may print before the descriptors are moved, so our lines are marked.
_MARK = b"@fillproof "


class Wire:
    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        self._encode = json.JSONEncoder(separators=(",", ":")).encode
        self._decode = json.JSONDecoder().decode
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def send(self, message: dict[str, Any]) -> None:
        # The first newline ends whatever a killed process left half written.
        # If the driver has gone, the next `receive` says so.
        with contextlib.suppress(OSError):
            self._outgoing.write(b"\n" + _MARK + self._encode(message).encode() + b"\n")
            self._outgoing.flush()

    def receive(self) -> dict[str, Any] | None:
        """None once the driver has gone."""
        try:
            for line in self._incoming:
                if line.startswith(_MARK):
                    message: dict[str, Any] = self._decode(line[len(_MARK) :].decode())
                    return message
        except OSError:
            pass
        return None
