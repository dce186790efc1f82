"""fillproof's stand-in for the `MetaTrader5` package: a thin client of the simulated broker."""

from ._account import account_info as account_info
from ._account import initialize as initialize
from ._account import login as login
from ._account import shutdown as shutdown
from ._account import terminal_info as terminal_info
from ._account import version as version
from ._account_records import AccountInfo as AccountInfo
from ._account_records import TerminalInfo as TerminalInfo
from ._constants import *
from ._errors import *
from ._lists import history_deals_get as history_deals_get
from ._lists import history_deals_total as history_deals_total
from ._lists import history_orders_get as history_orders_get
from ._lists import history_orders_total as history_orders_total
from ._lists import orders_get as orders_get
from ._lists import orders_total as orders_total
from ._lists import positions_get as positions_get
from ._lists import positions_total as positions_total
from ._market_records import BookInfo as BookInfo
from ._market_records import SymbolInfo as SymbolInfo
from ._market_records import Tick as Tick
from ._prices import copy_rates_from as copy_rates_from
from ._prices import copy_rates_from_pos as copy_rates_from_pos
from ._prices import copy_rates_range as copy_rates_range
from ._prices import copy_ticks_from as copy_ticks_from
from ._prices import copy_ticks_range as copy_ticks_range
from ._shortcuts import Buy as Buy
from ._shortcuts import Close as Close
from ._shortcuts import Sell as Sell
from ._symbols import market_book_add as market_book_add
from ._symbols import market_book_get as market_book_get
from ._symbols import market_book_release as market_book_release
from ._symbols import symbol_info as symbol_info
from ._symbols import symbol_info_tick as symbol_info_tick
from ._symbols import symbol_select as symbol_select
from ._symbols import symbols_get as symbols_get
from ._symbols import symbols_total as symbols_total
from ._terminal import last_error as last_error
from ._trade_records import OrderCheckResult as OrderCheckResult
from ._trade_records import OrderSendResult as OrderSendResult
from ._trade_records import TradeDeal as TradeDeal
from ._trade_records import TradeOrder as TradeOrder
from ._trade_records import TradePosition as TradePosition
from ._trade_records import TradeRequest as TradeRequest
from ._trading import order_calc_margin as order_calc_margin
from ._trading import order_calc_profit as order_calc_profit
from ._trading import order_check as order_check
from ._trading import order_send as order_send

__version__ = "5.0.45"
__author__ = "fillproof"
