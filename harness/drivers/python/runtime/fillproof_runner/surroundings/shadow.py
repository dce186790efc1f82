"""
Where the bot's files really are. Its project is a copy already. Any other file, such as one in the home folder, is
copied when the bot first changes it, and from then on the copy speaks for it, in this life and the run's later ones.
"""

from __future__ import annotations

import json
import os
import shutil
import sys
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..lockstep import lockstep

# SQLite keeps part of a database in these.
_DATABASE_PARTS = ("-wal", "-shm", "-journal")
# As Linux has it. Past this the links go round in a circle, which the real call then reports.
_MOST_LINKS = 40
_NOT_THE_USERS = ("/etc/", "/usr/", "/sys/", os.path.join(sys.prefix, ""), os.path.join(sys.base_prefix, ""))

_threads_at_work: set[int] = set()


@contextmanager
def our_own_work() -> Iterator[None]:
    """Meanwhile paths mean what they say."""
    _threads_at_work.add(get_ident())
    try:
        yield
    finally:
        _threads_at_work.discard(get_ident())


def is_our_own_work() -> bool:
    return get_ident() in _threads_at_work


def is_device(path: str) -> bool:
    return path == os.devnull or (path.startswith(("/dev/", "/proc/", "\\\\.\\")) and not path.startswith("/dev/shm/"))


def _is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)


class Shadow:
    """Each `to` method takes a path as the bot gave it, and gives the one to use in its place."""

    def __init__(self, start: dict[str, Any]) -> None:
        self._own_folder: str = start["ownFolder"]
        self._working_folder: str = start["workingFolder"]
        self._project: str = start["projectFolder"]
        # The project's own entries that its copy does not hold whole.
        self._left_out: list[str] = start["leftOut"]
        self._copies = os.path.join(self._own_folder, "elsewhere")
        # Later lives read this, and so does the driver. A line is `[kind, path]`, or `["changed", path, time]`.
        self._log = os.path.join(self._own_folder, "files.jsonl")
        # `moved` has the files and whole folders that only their copies speak for. One with no copy has been deleted.
        self._noted: dict[str, set[str]] = {"moved": set(), "read": set(), "timed": set()}
        # When the bot last changed each file, on the run's clock. None if it then set the file's time itself.
        self._changed_at_ms: dict[str, int | None] = {}
        self._moved = self._noted["moved"]
        self._has_copies: bool = start["hasCopies"]
        self._log_read_to = 0
        self._read_log()

    def _read_log(self) -> None:
        if os.path.exists(self._log) and os.path.getsize(self._log) > self._log_read_to:
            with open(self._log, "rb") as log:
                log.seek(self._log_read_to)
                for kind, path, *time in map(json.loads, log):
                    if time:
                        self._changed_at_ms[path] = time[0]
                    else:
                        self._noted[kind].add(path)
                self._log_read_to = log.tell()

    def _catch_up(self) -> None:
        """Another copy of the bot may have changed a file since."""
        if self._has_copies:
            self._read_log()

    def owns(self, path: str, follows_link: bool = True) -> bool:
        folder, name = (path, "") if follows_link else os.path.split(os.path.abspath(path))
        return is_device(path) or _is_within(os.path.join(os.path.realpath(folder), name), self._own_folder)

    def note_read(self, given: str) -> None:
        if not (given.endswith((".py", ".pyc")) or "-packages" in given or is_device(given)):
            path = self._original(given)
            if not path.startswith(_NOT_THE_USERS) or _is_within(path, self._own_folder):
                self._note("read", path)

    def read_time(self, given: str) -> int | None:
        """When the file was last changed, if that is not what the disk says."""
        self._catch_up()
        self.note_read(given)
        path = self._original(given)
        if path in self._noted["read"]:
            self._note("timed", path)
        return self._changed_at_ms.get(path)

    def keep_own_time(self, given: str) -> None:
        self._note_change(self._original(given), None)

    def to_read(self, given: str, follows_link: bool = True) -> str:
        self._catch_up()
        if is_device(given) or not (self._moved or given.startswith(self._project) or self._may_be_beside(given)):
            return given
        return self._place_of(self._original(given, follows_link), given)

    def to_change(self, given: str, follows_link: bool = True) -> str:
        self._catch_up()
        path = given if is_device(given) else self._original(given, follows_link)
        if not (is_device(path) or _is_within(path, self._own_folder) or self._is_moved(path)):
            self._move(path)
        self._note_change(path, lockstep.wall_ms)
        return self._place_of(path, given)

    def to_list(self, given: str) -> str:
        is_project = os.path.abspath(given) == self._project
        return self._working_folder if is_project else self.to_read(given)

    def to_make_folder(self, given: str) -> str:
        """Moving a folder that is there already would copy all of it, and making it again changes nothing."""
        path = self.to_read(given)
        return path if os.path.exists(path) else self.to_change(given)

    def to_open_database(self, given: str) -> str:
        self.note_read(given)
        for part in _DATABASE_PARTS:
            self.to_change(self._original(given) + part)
        return self.to_change(given)

    def changed_names(self, given: str) -> dict[str, bool]:
        """For a real folder: the entries that only their copies speak for, and whether each is still there."""
        self._catch_up()
        folder = self._original(given) if self._moved else ""
        children = sorted(path for path in self._moved if os.path.dirname(path) == folder)
        return {os.path.basename(path): os.path.lexists(self._copy_of(path)) for path in children}

    def _may_be_beside(self, given: str) -> bool:
        is_above = given.startswith(os.path.dirname(self._working_folder))
        return os.pardir in given or (is_above and not _is_within(given, self._working_folder))

    def _place_of(self, path: str, given: str) -> str:
        if self._is_moved(path):
            return self._copy_of(path)
        # The name as given keeps the bot's messages as they would be.
        return given if path == os.path.abspath(given) else path

    def _move(self, path: str) -> None:
        folder, copy = os.path.dirname(path), self._copy_of(path)
        if folder != path and not os.path.exists(folder):
            return self._move(folder)
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.copytree(path, copy, ignore=self._moved_among, ignore_dangling_symlinks=True, dirs_exist_ok=True)
        elif os.path.lexists(path):
            shutil.copy2(path, copy, follow_symlinks=False)
        return self._note("moved", path)

    def _moved_among(self, folder: str, names: list[str]) -> list[str]:
        return [name for name in names if os.path.join(folder, name) in self._moved]

    def _note(self, kind: str, path: str) -> None:
        if path not in self._noted[kind]:
            self._noted[kind].add(path)
            self._write_log(kind, path)

    def _note_change(self, path: str, wall_ms: int | None) -> None:
        if self._changed_at_ms.get(path) != wall_ms:
            self._changed_at_ms[path] = wall_ms
            self._write_log("changed", path, wall_ms)

    def _write_log(self, *line: object) -> None:
        with open(self._log, "a", encoding="utf-8") as log:
            log.write(json.dumps(line) + "\n")

    def _is_moved(self, path: str) -> bool:
        folder = os.path.dirname(path)
        return bool(self._moved) and (path in self._moved or (folder != path and self._is_moved(folder)))

    def _copy_of(self, path: str) -> str:
        return os.path.join(self._copies, path.replace(":" + os.sep, os.sep, 1).lstrip(os.sep))

    def _original(self, given: str, follows_link: bool = True, links: int = 0) -> str:
        """One name for a file, whether or not it exists, through whatever links lead to it: real, or the bot's own."""
        path = os.path.abspath(given)
        if path in (self._own_folder, self._working_folder) or os.path.dirname(path) == path:
            return path
        if _is_within(path, self._copies) and sys.platform != "win32":
            return self._original(path[len(self._copies) :] or os.sep, follows_link, links)
        folder = self._original(os.path.dirname(path), True, links)
        name = os.path.basename(path)
        # A full path, or a package installed as editable, leads to the real project, and must find the same files.
        if folder == self._project and name not in self._left_out:
            folder = self._working_folder
        # And `../logs` leads to what lies beside the real project.
        elif folder == os.path.dirname(self._working_folder):
            folder = os.path.dirname(self._project)
        path = os.path.join(folder, name)
        place = self._copy_of(path) if self._is_moved(path) else path
        if follows_link and links < _MOST_LINKS and os.path.islink(place):
            return self._original(os.path.join(folder, os.readlink(place)), True, links + 1)
        return path
