"""Turns each path that the bot names into that of the run's own copy, if it has or needs one."""

from __future__ import annotations

import builtins
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Callable

from ..patching import patch
from .paths import unbound, wrap
from .shadow import Shadow, is_our_own_work, our_own_work

CHANGING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_KEYWORDS = (("path", "src"), ("dst",))
_FOLDER_KEYWORDS = (("dir_fd", "src_dir_fd"), ("dst_dir_fd", "dir_fd"))

Use = Callable[[str], str]

# `shutil.rmtree` names each file from the descriptor of its folder.
_opened: dict[int, str] = {}


def _with_own_separators(path: str, shadow: Shadow) -> str:
    """`logs\\bot.log` is a file in a folder to its author, and would be one odd name here."""
    if sys.platform == "win32" or "\\" not in path:
        return path
    mended = path.replace("\\", "/")
    return mended if os.path.isdir(shadow.to_read(os.path.dirname(mended) or ".")) else path


def redirect(given: Any, use: Use, shadow: Shadow, folder_descriptor: int | None = None) -> Any:
    if is_our_own_work() or not isinstance(given, (str, bytes, os.PathLike)) or not os.fspath(given):
        return given
    name = os.fsdecode(given)
    with our_own_work():
        path = use(_with_own_separators(os.path.join(_opened.get(folder_descriptor or -1, ""), name), shadow))
    return given if path == name else os.fsencode(path) if isinstance(given, bytes) else path


def _redirecting(shadow: Shadow, *uses: Use | None) -> Callable[[Any], Any]:
    def wrapper(real: Any) -> Any:
        def call(*given: Any, **options: Any) -> Any:
            arguments = list(given)
            for index, use in enumerate(uses):
                folder = next((options[name] for name in _FOLDER_KEYWORDS[index] if name in options), None)
                if use and index < len(arguments):
                    arguments[index] = redirect(arguments[index], use, shadow, folder)
                for name in _KEYWORDS[index] if use else ():
                    if use and name in options:
                        options[name] = redirect(options[name], use, shadow, folder)
            return real(*arguments, **options)

        return call

    return wrapper


def _opening(shadow: Shadow, reads: bool, changes: bool) -> Use:
    def use(path: str) -> str:
        if reads:
            shadow.note_read(path)
        return shadow.to_change(path) if changes else shadow.to_read(path)

    return use


class _Entry(os.PathLike[str]):
    """As much of a `DirEntry` as is used, for a folder in which something has changed."""

    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def is_dir(self, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return Path(self.path).is_symlink()

    def is_junction(self) -> bool:
        return False

    def stat(self, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path) if follow_symlinks else os.lstat(self.path)


class _Entries(Iterator[_Entry]):
    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> _Entries:
        return self

    def close(self, *_error: object) -> None:
        """Nothing is open."""

    __exit__ = close


def _patch_listing(shadow: Shadow) -> None:
    real_listdir = os.listdir

    def changed_listing(path: Any) -> tuple[str, list[str]] | None:
        folder = _opened.get(path) if isinstance(path, int) else os.fspath(path or ".")
        if is_our_own_work() or not isinstance(folder, str):
            return None
        place = redirect(folder, shadow.to_list, shadow)
        with our_own_work():
            changed = shadow.changed_names(place)
        if place == folder and not changed:
            return None
        return folder, [
            name for name, is_there in {**dict.fromkeys(real_listdir(place), True), **changed}.items() if is_there
        ]

    def listing(real: Any) -> Any:
        return lambda path=".": found[1] if (found := changed_listing(path)) else real(path)

    def scanning(real: Any) -> Any:
        def scandir(path: Any = ".") -> Any:
            found = changed_listing(path)
            return _Entries(_Entry(found[0], name) for name in found[1]) if found else real(path)

        return scandir

    wrap(["listdir"], listing)
    wrap(["scandir"], scanning)


def _patch_opening(shadow: Shadow) -> None:
    real_open = builtins.open

    def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        use = _opening(shadow, reads="r" in mode or "a+" in mode, changes=bool(set(mode) & set("wax+")))
        return real_open(redirect(file, use, shadow), mode, *arguments, **options)

    def opening_descriptor(real: Any) -> Any:
        def open_descriptor(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
            use = _opening(shadow, reads=not flags & (os.O_WRONLY | os.O_TRUNC), changes=bool(flags & CHANGING_FLAGS))
            place = redirect(path, use, shadow, dir_fd)
            descriptor: int = real(place, flags, mode, dir_fd=dir_fd)
            _opened[descriptor] = os.path.abspath(os.fsdecode(place))
            return descriptor

        return open_descriptor

    patch(builtins, open=unbound(open_file))
    patch(io, open=builtins.open)
    # These keep the real one if they were imported before this life began, as they are along with pandas.
    for name, alias in (("tarfile", "bltn_open"), ("bz2", "_builtin_open"), ("tokenize", "_builtin_open")):
        if name in sys.modules:
            patch(sys.modules[name], **{alias: builtins.open})
    wrap(["open"], opening_descriptor)


def _writable_as_a_copy(real: Any) -> Any:
    """The real file may be on a disk that the kernel's fence has made read-only, but the bot will write to a copy."""
    return lambda path, mode, **options: real(path, mode & ~os.W_OK, **options)


def install(shadow: Shadow) -> None:
    def read_link(path: str) -> str:
        return shadow.to_read(path, follows_link=False)

    def change_link(path: str) -> str:
        return shadow.to_change(path, follows_link=False)

    _patch_opening(shadow)
    _patch_listing(shadow)
    wrap(["access"], _writable_as_a_copy)
    wrap(
        ("stat", "access", "chdir", "listxattr", "getxattr", "exists", "isfile", "isdir"),
        _redirecting(shadow, shadow.to_read),
    )
    wrap(("lstat", "readlink", "islink", "lexists"), _redirecting(shadow, read_link))
    wrap(("chmod", "chown", "utime", "truncate", "mkfifo", "setxattr"), _redirecting(shadow, shadow.to_change))
    wrap(("remove", "unlink", "rmdir"), _redirecting(shadow, change_link))
    wrap(["mkdir"], _redirecting(shadow, shadow.to_make_folder))
    # A hard link would let the real file be changed through it.
    wrap(("rename", "replace", "link"), _redirecting(shadow, change_link, change_link))
    wrap(["symlink"], _redirecting(shadow, None, change_link))
