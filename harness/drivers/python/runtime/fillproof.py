"""What a Python bot may ask of the harness. Nothing here is needed to be tested."""

from __future__ import annotations

from typing import Any

from fillproof_runner.lockstep import lockstep
from fillproof_runner.plain import plain

# What the venue guarantees: `settleWithinMs`, if it promises one. It is filled in before the bot is loaded.
promises: dict[str, Any] = {}


def claim(signal_id: str, claim: dict[str, Any]) -> None:
    """Reports news of a signal after its `on_signal` call has returned."""
    lockstep.tell({"op": "claim", "signal": str(signal_id), "value": plain(claim)})


def note(message: str) -> None:
    """Adds a line to the timeline. Checks ignore it."""
    lockstep.tell({"op": "note", "message": str(message)})
