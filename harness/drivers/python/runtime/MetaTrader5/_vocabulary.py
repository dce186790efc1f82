"""The simulator's words for the package's enumerations. In each tuple, a word's index is its constant."""

SIDES = ("buy", "sell")
ORDER_TYPES = (
    ("buy", "market"),
    ("sell", "market"),
    ("buy", "limit"),
    ("sell", "limit"),
    ("buy", "stop"),
    ("sell", "stop"),
    ("buy", "stop-limit"),
    ("sell", "stop-limit"),
)
FILLINGS = ("fok", "ioc", "return", "boc")
TIMES_IN_FORCE = ("gtc", "day", "specified", "specified-day")
ORDER_STATES = (
    "started",
    "placed",
    "cancelled",
    "partial",
    "filled",
    "rejected",
    "expired",
    "request-add",
    "request-modify",
    "request-cancel",
)
REASONS = ("client", "mobile", "web", "expert", "sl", "tp", "stop-out")
DEAL_ENTRIES = ("in", "out", "inout", "out-by")
EXECUTIONS = ("request", "instant", "market", "exchange")
TRADE_MODES = ("disabled", "long-only", "short-only", "close-only", "full")
MARGIN_MODES = ("netting", "exchange", "hedging")

# A symbol's filling mask, which is not the order's enumeration.
FILLING_BITS = {"fok": 1, "ioc": 2, "boc": 4}
