"""Tells the driver of each thing that the bot tried to reach, and what it got in its place."""

from __future__ import annotations

from ..lockstep import lockstep


def tell(target: str, outcome: str | None = None) -> None:
    """The outcomes are those of the history's `blocked` event."""
    lockstep.tell({"op": "blocked", "target": target, **({"outcome": outcome} if outcome else {})})


def refuse(target: str) -> str:
    """Gives the message for the error that the bot is to get."""
    tell(target)
    # A loop that reconnects without a pause must still let time pass.
    lockstep.charge()
    return f"fillproof refused {target}: a bot under test reaches only the simulated terminal"
