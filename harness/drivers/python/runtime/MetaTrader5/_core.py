"""The real package's native module. Editors write `from MetaTrader5._core import TradePosition` into bots."""

from . import *  # noqa: F403
