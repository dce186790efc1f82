#include <Trade/DealInfo.mqh>
#include <Trade/HistoryOrderInfo.mqh>
#include <Trade/LastRequest.mqh>
#include <Trade/OrderInfo.mqh>
#include <Trade/PositionInfo.mqh>

enum ENUM_LOG_LEVELS { LOG_LEVEL_NO = 0, LOG_LEVEL_ERRORS = 1, LOG_LEVEL_ALL = 2 };

// A verdict holds only if this class is no safer than the one that the EA meets in MetaTrader. So it keeps that one's
// surprises, each marked "As in MetaTrader". Do not mend them.
class CTrade : public CStdLibLastRequest {
protected:
  bool m_async_mode;
  ulong m_magic;
  ulong m_deviation;
  ENUM_ORDER_TYPE_FILLING m_type_filling;
  ENUM_ACCOUNT_MARGIN_MODE m_margin_mode;
  ENUM_LOG_LEVELS m_log_level;

public:
  CTrade()
    : m_async_mode(false), m_magic(0), m_deviation(10), m_type_filling(ORDER_FILLING_FOK),
      m_log_level(LOG_LEVEL_ERRORS) {
    SetMarginMode();
  }

  void LogLevel(const ENUM_LOG_LEVELS level) { m_log_level = level; }
  void SetAsyncMode(const bool mode) { m_async_mode = mode; }
  void SetExpertMagicNumber(const ulong magic) { m_magic = magic; }
  void SetDeviationInPoints(const ulong deviation) { m_deviation = deviation; }
  void SetTypeFilling(const ENUM_ORDER_TYPE_FILLING filling) { m_type_filling = filling; }
  bool SetTypeFillingBySymbol(const string symbol) { return PreferredFilling(symbol, m_type_filling); }
  void SetMarginMode() { m_margin_mode = (ENUM_ACCOUNT_MARGIN_MODE)AccountInfoInteger(ACCOUNT_MARGIN_MODE); }

  bool Buy(const double volume, const string symbol = NULL, double price = 0, const double sl = 0, const double tp = 0,
           const string comment = "") {
    return OpenAtMarket(ORDER_TYPE_BUY, volume, symbol, price, sl, tp, comment);
  }

  bool Sell(const double volume, const string symbol = NULL, double price = 0, const double sl = 0, const double tp = 0,
            const string comment = "") {
    return OpenAtMarket(ORDER_TYPE_SELL, volume, symbol, price, sl, tp, comment);
  }

  bool BuyLimit(const double volume, const double price, const string symbol = NULL, const double sl = 0,
                const double tp = 0, const ENUM_ORDER_TYPE_TIME type_time = ORDER_TIME_GTC,
                const datetime expiration = 0, const string comment = "") {
    return OpenPending(ORDER_TYPE_BUY_LIMIT, volume, price, symbol, sl, tp, type_time, expiration, comment);
  }

  bool BuyStop(const double volume, const double price, const string symbol = NULL, const double sl = 0,
               const double tp = 0, const ENUM_ORDER_TYPE_TIME type_time = ORDER_TIME_GTC,
               const datetime expiration = 0, const string comment = "") {
    return OpenPending(ORDER_TYPE_BUY_STOP, volume, price, symbol, sl, tp, type_time, expiration, comment);
  }

  bool SellLimit(const double volume, const double price, const string symbol = NULL, const double sl = 0,
                 const double tp = 0, const ENUM_ORDER_TYPE_TIME type_time = ORDER_TIME_GTC,
                 const datetime expiration = 0, const string comment = "") {
    return OpenPending(ORDER_TYPE_SELL_LIMIT, volume, price, symbol, sl, tp, type_time, expiration, comment);
  }

  bool SellStop(const double volume, const double price, const string symbol = NULL, const double sl = 0,
                const double tp = 0, const ENUM_ORDER_TYPE_TIME type_time = ORDER_TIME_GTC,
                const datetime expiration = 0, const string comment = "") {
    return OpenPending(ORDER_TYPE_SELL_STOP, volume, price, symbol, sl, tp, type_time, expiration, comment);
  }

  // As in MetaTrader: one send, with no retry and no wait for the position.
  bool PositionOpen(const string symbol, const ENUM_ORDER_TYPE type, const double volume, const double price,
                    const double sl, const double tp, const string comment = "") {
    if (IsStopped(__FUNCTION__)) return false;
    BeginRequest(TRADE_ACTION_DEAL, symbol);
    if (type != ORDER_TYPE_BUY && type != ORDER_TYPE_SELL) return RefuseRequest(TRADE_RETCODE_INVALID);
    m_request.type = type;
    m_request.volume = volume;
    m_request.price = price;
    m_request.sl = sl;
    m_request.tp = tp;
    m_request.deviation = m_deviation;
    m_request.comment = comment;
    return FillingCheck(symbol) && OrderSend(m_request, m_result);
  }

  // As in MetaTrader: with no such position, this and the calls by ticket leave the previous call's result in place.
  bool PositionModify(const string symbol, const double sl, const double tp) {
    return !IsStopped(__FUNCTION__) && SelectPosition(symbol) && ModifySelected(sl, tp);
  }

  bool PositionModify(const ulong ticket, const double sl, const double tp) {
    return !IsStopped(__FUNCTION__) && PositionSelectByTicket(ticket) && ModifySelected(sl, tp);
  }

  bool PositionClose(const ulong ticket, const ulong deviation = ULONG_MAX) {
    return !IsStopped(__FUNCTION__) && PositionSelectByTicket(ticket) && CloseSelected(DBL_MAX, deviation);
  }

  bool PositionClose(const string symbol, const ulong deviation = ULONG_MAX) {
    if (IsStopped(__FUNCTION__)) return false;
    ClearStructures();
    if (!SelectPosition(symbol)) return RefuseRequest(TRADE_RETCODE_REJECT);
    return IsHedging() ? CloseSelected(DBL_MAX, deviation) : CloseNetted(symbol, deviation);
  }

  // As in MetaTrader: false, with nothing sent, on a netting account.
  bool PositionClosePartial(const string symbol, const double volume, const ulong deviation = ULONG_MAX) {
    return !IsStopped(__FUNCTION__) && IsHedging() && SelectPosition(symbol) && CloseSelected(volume, deviation);
  }

  bool PositionClosePartial(const ulong ticket, const double volume, const ulong deviation = ULONG_MAX) {
    return !IsStopped(__FUNCTION__) && IsHedging() && PositionSelectByTicket(ticket) &&
           CloseSelected(volume, deviation);
  }

  bool PositionCloseBy(const ulong ticket, const ulong ticket_by) {
    if (IsStopped(__FUNCTION__) || !IsHedging() || !PositionSelectByTicket(ticket)) return false;
    string symbol = PositionGetString(POSITION_SYMBOL);
    long side = PositionGetInteger(POSITION_TYPE);
    if (!PositionSelectByTicket(ticket_by)) return false;
    if (PositionGetString(POSITION_SYMBOL) != symbol || PositionGetInteger(POSITION_TYPE) == side) return false;
    BeginRequest(TRADE_ACTION_CLOSE_BY, symbol);
    m_request.position = ticket;
    m_request.position_by = ticket_by;
    return OrderSend(m_request, m_result);
  }

  bool OrderOpen(const string symbol, const ENUM_ORDER_TYPE type, const double volume, const double limit_price,
                 const double price, const double sl, const double tp,
                 const ENUM_ORDER_TYPE_TIME type_time = ORDER_TIME_GTC, const datetime expiration = 0,
                 const string comment = "") {
    if (IsStopped(__FUNCTION__)) return false;
    BeginRequest(TRADE_ACTION_PENDING, symbol);
    if (type == ORDER_TYPE_BUY || type == ORDER_TYPE_SELL) return RefuseRequest(TRADE_RETCODE_INVALID);
    m_request.type = type;
    m_request.volume = volume;
    m_request.comment = comment;
    SetPendingTerms(price, sl, tp, type_time, expiration, limit_price);
    return FillingCheck(symbol) && OrderSend(m_request, m_result);
  }

  bool OrderModify(const ulong ticket, const double price, const double sl, const double tp,
                   const ENUM_ORDER_TYPE_TIME type_time, const datetime expiration, const double stoplimit = 0) {
    if (IsStopped(__FUNCTION__)) return false;
    BeginRequest(TRADE_ACTION_MODIFY, NULL);
    m_request.order = ticket;
    SetPendingTerms(price, sl, tp, type_time, expiration, stoplimit);
    return OrderSend(m_request, m_result);
  }

  bool OrderDelete(const ulong ticket) {
    if (IsStopped(__FUNCTION__)) return false;
    BeginRequest(TRADE_ACTION_REMOVE, NULL);
    m_request.order = ticket;
    return OrderSend(m_request, m_result);
  }

  // Every request leaves through here, so a derived class can watch or change them all.
  virtual bool OrderSend(const MqlTradeRequest &request, MqlTradeResult &result) {
    bool accepted = m_async_mode ? ::OrderSendAsync(request, result) : ::OrderSend(request, result);
    if (m_log_level >= (accepted ? LOG_LEVEL_ALL : LOG_LEVEL_ERRORS)) {
      string asked, answered;
      Print("CTrade: ", FormatRequest(asked, request), ": ", FormatRequestResult(answered, request, result));
    }
    return accepted;
  }

  virtual bool OrderCheck(const MqlTradeRequest &request, MqlTradeCheckResult &check_result) {
    return ::OrderCheck(request, check_result);
  }

  // As much of the volume as the free margin pays for, or 0.
  virtual double CheckVolume(const string symbol, double volume, double price, ENUM_ORDER_TYPE type) {
    double margin = 0;
    if (!OrderCalcMargin(type, symbol, volume, price, margin)) return 0;
    double free_margin = AccountInfoDouble(ACCOUNT_MARGIN_FREE);
    if (margin <= free_margin) return volume;
    double step = SymbolInfoDouble(symbol, SYMBOL_VOLUME_STEP);
    if (free_margin <= 0 || step <= 0) return 0;
    double affordable = NormalizeDouble(step * MathFloor(volume * free_margin / margin / step), 8);
    return affordable < SymbolInfoDouble(symbol, SYMBOL_VOLUME_MIN) ? 0 : affordable;
  }

protected:
  bool IsHedging() const { return m_margin_mode == ACCOUNT_MARGIN_MODE_RETAIL_HEDGING; }

  // As in MetaTrader: nothing is sent once the EA has been told to stop.
  bool IsStopped(const string caller) {
    if (!::IsStopped()) return false;
    if (m_log_level >= LOG_LEVEL_ERRORS) Print(caller, ": not sent, as the program is stopping");
    m_result.retcode = TRADE_RETCODE_CLIENT_DISABLES_AT;
    return true;
  }

  // As in MetaTrader: on a hedging account, only the first position that has the symbol and this object's magic.
  bool SelectPosition(const string symbol) {
    if (!IsHedging()) return PositionSelect(symbol);
    CPositionInfo position;
    return position.SelectByMagic(symbol, m_magic);
  }

  // Sets the request's filling type. As in MetaTrader: SetTypeFilling counts only under exchange execution.
  bool FillingCheck(const string symbol) {
    long execution = SymbolInfoInteger(symbol, SYMBOL_TRADE_EXEMODE);
    if (execution == SYMBOL_TRADE_EXECUTION_INSTANT || execution == SYMBOL_TRADE_EXECUTION_REQUEST) return true;
    bool pending = m_request.action == TRADE_ACTION_PENDING;
    if (execution == SYMBOL_TRADE_EXECUTION_MARKET) {
      return PreferredFilling(symbol, m_request.type_filling) || pending || RefuseRequest(TRADE_RETCODE_INVALID_FILL);
    }
    long allowed = SymbolInfoInteger(symbol, SYMBOL_FILLING_MODE);
    if ((m_type_filling == ORDER_FILLING_FOK && (allowed & SYMBOL_FILLING_FOK) == 0) ||
        (m_type_filling == ORDER_FILLING_IOC && (allowed & SYMBOL_FILLING_IOC) == 0)) {
      return RefuseRequest(TRADE_RETCODE_INVALID_FILL);
    }
    bool stop_limit = m_request.type == ORDER_TYPE_BUY_STOP_LIMIT || m_request.type == ORDER_TYPE_SELL_STOP_LIMIT;
    m_request.type_filling = pending && !stop_limit ? ORDER_FILLING_RETURN : m_type_filling;
    return true;
  }

private:
  bool PreferredFilling(const string symbol, ENUM_ORDER_TYPE_FILLING &filling) {
    long allowed = SymbolInfoInteger(symbol, SYMBOL_FILLING_MODE);
    if ((allowed & (SYMBOL_FILLING_FOK | SYMBOL_FILLING_IOC)) == 0) return false;
    filling = (allowed & SYMBOL_FILLING_FOK) != 0 ? ORDER_FILLING_FOK : ORDER_FILLING_IOC;
    return true;
  }

  void BeginRequest(const ENUM_TRADE_REQUEST_ACTIONS action, const string symbol) {
    ClearStructures();
    m_request.action = action;
    m_request.symbol = symbol;
    m_request.magic = m_magic;
  }

  bool RefuseRequest(const uint retcode) {
    m_result.retcode = retcode;
    return false;
  }

  void SetPendingTerms(const double price, const double sl, const double tp, const ENUM_ORDER_TYPE_TIME type_time,
                       const datetime expiration, const double stoplimit) {
    m_request.price = price;
    m_request.sl = sl;
    m_request.tp = tp;
    m_request.type_time = type_time;
    m_request.expiration = expiration;
    m_request.stoplimit = stoplimit;
  }

  double MarketPrice(const string symbol, const ENUM_ORDER_TYPE type) {
    return SymbolInfoDouble(symbol, type == ORDER_TYPE_BUY ? SYMBOL_ASK : SYMBOL_BID);
  }

  bool OpenAtMarket(const ENUM_ORDER_TYPE type, const double volume, const string symbol, const double price,
                    const double sl, const double tp, const string comment) {
    if (volume <= 0) return RefuseRequest(TRADE_RETCODE_INVALID_VOLUME);
    string name = symbol == NULL ? _Symbol : symbol;
    return PositionOpen(name, type, volume, price == 0 ? MarketPrice(name, type) : price, sl, tp, comment);
  }

  bool OpenPending(const ENUM_ORDER_TYPE type, const double volume, const double price, const string symbol,
                   const double sl, const double tp, const ENUM_ORDER_TYPE_TIME type_time, const datetime expiration,
                   const string comment) {
    if (volume <= 0) return RefuseRequest(TRADE_RETCODE_INVALID_VOLUME);
    return OrderOpen(symbol == NULL ? _Symbol : symbol, type, volume, 0, price, sl, tp, type_time, expiration, comment);
  }

  bool ModifySelected(const double sl, const double tp) {
    BeginRequest(TRADE_ACTION_SLTP, PositionGetString(POSITION_SYMBOL));
    m_request.position = (ulong)PositionGetInteger(POSITION_TICKET);
    m_request.sl = sl;
    m_request.tp = tp;
    return OrderSend(m_request, m_result);
  }

  bool PrepareClose(const double max_volume, const ulong deviation) {
    BeginRequest(TRADE_ACTION_DEAL, PositionGetString(POSITION_SYMBOL));
    m_request.position = (ulong)PositionGetInteger(POSITION_TICKET);
    m_request.type = PositionGetInteger(POSITION_TYPE) == POSITION_TYPE_BUY ? ORDER_TYPE_SELL : ORDER_TYPE_BUY;
    m_request.volume = MathMin(max_volume, PositionGetDouble(POSITION_VOLUME));
    m_request.price = MarketPrice(m_request.symbol, m_request.type);
    m_request.deviation = deviation == ULONG_MAX ? m_deviation : deviation;
    return FillingCheck(m_request.symbol);
  }

  bool CloseSelected(const double max_volume, const ulong deviation) {
    return PrepareClose(max_volume, deviation) && OrderSend(m_request, m_result);
  }

  // A position above the symbol's largest order goes in pieces a second apart, until ten sends have failed.
  // As in MetaTrader: the last piece, which is usually the only one, is sent once and gives true even if it fails.
  bool CloseNetted(const string symbol, const ulong deviation) {
    double largest = SymbolInfoDouble(symbol, SYMBOL_VOLUME_MAX);
    int failures = 0;
    bool reduced = false;
    while (failures < 10 && SelectPosition(symbol)) {
      bool last_piece = PositionGetDouble(POSITION_VOLUME) <= largest;
      if (!PrepareClose(largest, deviation)) return false;
      bool accepted = OrderSend(m_request, m_result);
      if (last_piece) return true;
      if (accepted) {
        reduced = true;
        Sleep(1000);
      } else {
        failures++;
      }
    }
    if (reduced) m_result.retcode = TRADE_RETCODE_DONE_PARTIAL;
    return false;
  }
};
