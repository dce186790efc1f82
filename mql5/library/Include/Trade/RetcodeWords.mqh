string StdLibRetcodeWords(const uint retcode) {
  switch (retcode) {
    case TRADE_RETCODE_REQUOTE: return "requote";
    case TRADE_RETCODE_REJECT: return "rejected";
    case TRADE_RETCODE_CANCEL: return "canceled";
    case TRADE_RETCODE_PLACED: return "placed";
    case TRADE_RETCODE_DONE: return "done";
    case TRADE_RETCODE_DONE_PARTIAL: return "done in part";
    case TRADE_RETCODE_ERROR: return "processing error";
    case TRADE_RETCODE_TIMEOUT: return "timeout";
    case TRADE_RETCODE_INVALID: return "invalid request";
    case TRADE_RETCODE_INVALID_VOLUME: return "invalid volume";
    case TRADE_RETCODE_INVALID_PRICE: return "invalid price";
    case TRADE_RETCODE_INVALID_STOPS: return "invalid stops";
    case TRADE_RETCODE_TRADE_DISABLED: return "trading disabled";
    case TRADE_RETCODE_MARKET_CLOSED: return "market closed";
    case TRADE_RETCODE_NO_MONEY: return "not enough money";
    case TRADE_RETCODE_PRICE_CHANGED: return "price changed";
    case TRADE_RETCODE_PRICE_OFF: return "no quotes";
    case TRADE_RETCODE_INVALID_EXPIRATION: return "invalid expiration";
    case TRADE_RETCODE_ORDER_CHANGED: return "order changed";
    case TRADE_RETCODE_TOO_MANY_REQUESTS: return "too many requests";
    case TRADE_RETCODE_NO_CHANGES: return "no changes";
    case TRADE_RETCODE_SERVER_DISABLES_AT: return "automated trading disabled by the server";
    case TRADE_RETCODE_CLIENT_DISABLES_AT: return "automated trading disabled by the terminal";
    case TRADE_RETCODE_LOCKED: return "locked";
    case TRADE_RETCODE_FROZEN: return "frozen";
    case TRADE_RETCODE_INVALID_FILL: return "invalid filling type";
    case TRADE_RETCODE_CONNECTION: return "no connection";
    case TRADE_RETCODE_ONLY_REAL: return "real accounts only";
    case TRADE_RETCODE_LIMIT_ORDERS: return "too many pending orders";
    case TRADE_RETCODE_LIMIT_VOLUME: return "volume limit reached";
    case TRADE_RETCODE_INVALID_ORDER: return "invalid order type";
    case TRADE_RETCODE_POSITION_CLOSED: return "position already closed";
    case TRADE_RETCODE_INVALID_CLOSE_VOLUME: return "close volume exceeds the position";
    case TRADE_RETCODE_CLOSE_ORDER_EXIST: return "a close order already exists";
    case TRADE_RETCODE_LIMIT_POSITIONS: return "too many positions";
    case TRADE_RETCODE_REJECT_CANCEL: return "activation rejected and order canceled";
    case TRADE_RETCODE_LONG_ONLY: return "long positions only";
    case TRADE_RETCODE_SHORT_ONLY: return "short positions only";
    case TRADE_RETCODE_CLOSE_ONLY: return "closing only";
    case TRADE_RETCODE_FIFO_CLOSE: return "oldest position must close first";
    case TRADE_RETCODE_HEDGE_PROHIBITED: return "opposite positions not allowed";
  }
  return "retcode " + (string)retcode;
}
