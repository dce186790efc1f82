"""The keyboard. Each life gets the user's answers from the first on, as if they were piped to it."""

from __future__ import annotations

import builtins
import getpass
import io
import re
import sys
import threading

from ..lockstep import lockstep
from ..patching import patch
from .listing import tell

_ASKS_FOR_ANY_KEY = re.compile(r"(?i)\b(press|hit)\W+(the\W+)?(enter|return|any key)\W+(key\W+)?to\b|any key$")
_LONGEST_PROMPT = 80

_pressed_for: set[str] = set()


def ask(prompt: object = "", is_shown: bool = True) -> str:
    """The answer is not shown, since it may be a password."""
    text = str(prompt)
    if text and is_shown:
        print(text)
    line = sys.stdin.readline()
    if line:
        return line.removesuffix("\n")
    # With other threads at work, `input("Press Enter to stop")` only keeps the bot alive.
    if threading.active_count() > 1:
        lockstep.tell({"op": "note", "message": "The bot waits for input, which never comes: give it with --answer"})
    # Once only, or `while True: input("Press Enter to buy")` would trade with no pause.
    elif _ASKS_FOR_ANY_KEY.search(text) and text not in _pressed_for:
        _pressed_for.add(text)
        return ""
    else:
        question = text.strip().rpartition("\n")[2].strip()[:_LONGEST_PROMPT]
        tell(f'the prompt "{question}"' if question else "a prompt", "unanswered")
    while True:
        lockstep.wait()


def install(answers: list[str]) -> None:
    typed = io.TextIOWrapper(io.BytesIO("".join(f"{answer}\n" for answer in answers).encode()), encoding="utf-8")
    patch(sys, stdin=typed, __stdin__=typed)
    patch(builtins, input=lambda prompt="": ask(prompt))
    patch(getpass, getpass=lambda prompt="Password: ", stream=None, **_options: ask(prompt))
