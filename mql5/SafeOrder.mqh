// CSafeTrade is a CTrade that does not return from a send until it knows what became of it.
// Copy this file beside your Expert Advisor, include it, and write CSafeTrade where you had CTrade.
//
// - After a timeout or a lost connection, it watches the account until the order shows or a minute has passed. So
//   false means that the order did not execute, and it is safe to send again.
// - After true, the position or order is in the terminal's lists. So "no position yet" cannot buy a second time.
// - It notes each order on disk before it sends it. If the terminal dies before the outcome is known, the next
//   start opens nothing in that symbol until that minute is over.
//
// It tells orders apart by symbol, side and magic number, so give each Expert Advisor a magic number of its own.
#include <Trade/Trade.mqh>

// Longer than your broker ever takes to execute a request that has reached it.
#ifndef SAFE_ORDER_SETTLE_SECONDS
#define SAFE_ORDER_SETTLE_SECONDS 60
#endif

class CSafeTrade : public CTrade {
public:
  virtual bool OrderSend(const MqlTradeRequest &request, MqlTradeResult &result) {
    // To set a stop or a price twice does no harm.
    if (request.action == TRADE_ACTION_SLTP || request.action == TRADE_ACTION_MODIFY) {
      return CTrade::OrderSend(request, result);
    }
    string note = "SafeOrder " + request.symbol + " " + (string)request.magic;
    bool opens = request.position == 0 && request.action != TRADE_ACTION_REMOVE;
    if (!TerminalInfoInteger(TERMINAL_CONNECTED)) return Refuse(result, TRADE_RETCODE_CONNECTION);
    if (opens && GlobalVariableCheck(note) && TimeLocal() < GlobalVariableGet(note)) {
      return Refuse(result, TRADE_RETCODE_LOCKED);
    }

    double before = Holding(request);
    if (opens) WriteNote(note, TimeLocal() + SAFE_ORDER_SETTLE_SECONDS);
    bool accepted = CTrade::OrderSend(request, result);
    bool executed = (accepted || IsUncertain(result.retcode)) && AwaitChange(request, before);
    if (opens && !IsStopped()) WriteNote(note, 0);

    if (executed && !accepted) result.retcode = TRADE_RETCODE_DONE;
    return accepted || executed;
  }

private:
  bool Refuse(MqlTradeResult &result, const uint retcode) {
    result.retcode = retcode;
    return false;
  }

  void WriteNote(const string name, const datetime until) {
    GlobalVariableSet(name, (double)until);
    GlobalVariablesFlush();
  }

  bool IsUncertain(const uint retcode) {
    return retcode == 0 || retcode == TRADE_RETCODE_TIMEOUT || retcode == TRADE_RETCODE_CONNECTION ||
           retcode == TRADE_RETCODE_ERROR;
  }

  // The lists stand still while the link is down, so that time does not count.
  bool AwaitChange(const MqlTradeRequest &request, const double before) {
    datetime deadline = TimeLocal() + SAFE_ORDER_SETTLE_SECONDS;
    while (!IsStopped() && TimeLocal() < deadline) {
      if (!TerminalInfoInteger(TERMINAL_CONNECTED)) deadline = TimeLocal() + SAFE_ORDER_SETTLE_SECONDS;
      else if (Holding(request) > before + 1e-8) return true;
      Sleep(100);
    }
    return false;
  }

  // A volume that rises when the request executes. A stop-loss that fires meanwhile only lowers it.
  double Holding(const MqlTradeRequest &request) {
    if (request.action == TRADE_ACTION_REMOVE) return OrderSelect(request.order) ? 0 : 1;
    if (request.position != 0) return PositionSelectByTicket(request.position) ? -PositionGetDouble(POSITION_VOLUME) : 0;

    bool buys = request.type % 2 == 0;
    bool netting = AccountInfoInteger(ACCOUNT_MARGIN_MODE) != ACCOUNT_MARGIN_MODE_RETAIL_HEDGING;
    double volume = 0;
    for (int i = PositionsTotal() - 1; i >= 0; i--) {
      if (PositionGetSymbol(i) != request.symbol) continue;
      if (!netting && PositionGetInteger(POSITION_MAGIC) != (long)request.magic) continue;
      bool same_side = (PositionGetInteger(POSITION_TYPE) == POSITION_TYPE_BUY) == buys;
      if (same_side) volume += PositionGetDouble(POSITION_VOLUME);
      else if (netting) volume -= PositionGetDouble(POSITION_VOLUME);
    }
    for (int i = OrdersTotal() - 1; i >= 0 && request.action == TRADE_ACTION_PENDING; i--) {
      if (OrderGetTicket(i) == 0 || OrderGetString(ORDER_SYMBOL) != request.symbol) continue;
      if (OrderGetInteger(ORDER_MAGIC) != (long)request.magic || OrderGetInteger(ORDER_TYPE) != request.type) continue;
      volume += OrderGetDouble(ORDER_VOLUME_CURRENT);
    }
    return volume;
  }
};
