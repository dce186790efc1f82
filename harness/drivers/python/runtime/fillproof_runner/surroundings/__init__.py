"""What a bot meets around it, apart from the terminal and the clocks: files, hosts, programs, Windows, a keyboard."""

from __future__ import annotations

import os
import sys
from typing import Any

from . import (
    databases,
    fence,
    file_times,
    files,
    hosts,
    imports,
    locks,
    programs,
    prompts,
    sockets,
    system_name,
    tls,
    windows,
    writes,
)
from .shadow import Shadow


def enter(start: dict[str, Any]) -> None:
    """Called once in each life, before the bot is loaded."""
    os.chdir(start["workingFolder"])
    sys.path[1:1] = start["importFolders"]
    # Where a project keeps the package that its author has installed.
    sys.path.append(os.path.abspath("src"))
    shadow = Shadow(start)
    files.install(shadow)
    file_times.install(shadow)
    writes.install(shadow)
    databases.install(shadow, start["hasCopies"])
    if start["hasCopies"]:
        locks.install()
    hosts.use(start["harmlessAnswers"])
    fence.install(start["allowPorts"])
    sockets.install()
    tls.install()
    programs.install()
    windows.install()
    imports.install()
    if start["expectsWindows"]:
        system_name.pretend()
    prompts.install(start["answers"])
