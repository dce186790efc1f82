"""
The bot's writes to disk. Each is a point at which a crash can strike, as a write to the journal is for other bots.
One that has got past the wrappers, and is about to reach a file of the user's, is refused.
"""

from __future__ import annotations

import errno
import os
import sys
from typing import Any

from ..lockstep import lockstep
from .files import CHANGING_FLAGS
from .listing import refuse
from .shadow import Shadow, is_device, is_our_own_work, our_own_work

_STEPS = ("open", "os.rename", "os.remove")
# Which of each event's arguments are paths, and whether the call follows a link at the end of one.
_CHANGES = {
    **dict.fromkeys(("open", "os.chmod", "os.chown", "os.utime", "os.truncate"), ((0,), True)),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir"), ((0,), False)),
    **dict.fromkeys(("os.rename", "os.link"), ((0, 1), False)),
    **dict.fromkeys(("os.symlink", "_winapi.CopyFile2"), ((1,), False)),
}


def check(shadow: Shadow, path: str, follows_link: bool = True) -> None:
    with our_own_work():
        is_owned = shadow.owns(path, follows_link)
    if not is_owned:
        raise PermissionError(errno.EACCES, refuse(f"the real file {path}"))


def install(shadow: Shadow) -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _CHANGES or is_our_own_work() or (event == "open" and not arguments[2] & CHANGING_FLAGS):
            return
        indexes, follows_link = _CHANGES[event]
        paths = [os.fsdecode(arguments[index]) for index in indexes if not isinstance(arguments[index], int)]
        for path in paths:
            # Making a folder that is there changes nothing.
            if event != "os.mkdir" or not os.path.isdir(path):
                check(shadow, path, follows_link)
        if event in _STEPS and paths and not is_device(paths[0]):
            lockstep.step()

    sys.addaudithook(audit)
