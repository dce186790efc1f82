"""Calls to the simulated terminal, and the real package's way to fail: a plain value, and `last_error()`."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable, TypeVar

from fillproof_runner.call_sites import call_site
from fillproof_runner.lockstep import lockstep

from ._errors import RES_E_INVALID_PARAMS, RES_S_OK

Function = TypeVar("Function", bound=Callable[..., Any])

_SUCCESS = (RES_S_OK, "Success")
_last_error = _SUCCESS
_noted: set[str] = set()


class CallError(Exception):
    """Ends a function of the package. It never reaches the bot."""

    def __init__(self, code: int, text: str) -> None:
        self.cause = (code, text)


def invalid(name: str) -> CallError:
    return CallError(RES_E_INVALID_PARAMS, f'Invalid "{name}" argument')


def invalid_arguments() -> CallError:
    return CallError(RES_E_INVALID_PARAMS, "Invalid arguments")


def _value_of(answer: dict[str, Any]) -> Any:
    if "error" in answer:
        raise CallError(*answer["error"])
    return answer.get("value")


def ask(name: str, **arguments: Any) -> Any:
    """Reads from the terminal, which answers at once."""
    return _value_of(lockstep.read({"name": name, "calledFrom": call_site(), **arguments}))


def send(**arguments: Any) -> Any:
    """Waits, in virtual time, for the broker's answer."""
    return _value_of(lockstep.call({"name": "send", "calledFrom": call_site(), **arguments}))


class _Builtin:
    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self._function = function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)


def unbound(function: Function) -> Function:
    """The real package's functions are built in, so they do not bind `self` when a bot keeps them on a class."""
    return _Builtin(function)  # type: ignore[return-value]


def fails_with(failure: bool | None) -> Callable[[Function], Function]:
    """Makes a function set `last_error()` and return `failure` where it would raise, wrong arguments included."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            global _last_error
            try:
                value = function(*args, **kwargs)
            except CallError as error:
                _last_error = error.cause
            except TypeError:
                if _accepts(function, args, kwargs):
                    raise
                _last_error = invalid_arguments().cause
            else:
                _last_error = _SUCCESS
                return value
            if _last_error[0] == RES_E_INVALID_PARAMS:
                _note_once(f"{function.__name__} gave {failure}, with last_error() {_last_error}")
            lockstep.spin()
            return failure

        return unbound(call)  # type: ignore[return-value]

    return decorate


def _note_once(message: str) -> None:
    """A bad call never reaches the terminal, so a bot that ignores the result would seem to have made none."""
    if message not in _noted:
        _noted.add(message)
        lockstep.tell({"op": "note", "message": message})


def _accepts(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        return False
    return True


@unbound
def last_error() -> tuple[int, str]:
    lockstep.spin()
    return _last_error
