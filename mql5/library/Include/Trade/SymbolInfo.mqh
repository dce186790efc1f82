#include <Object.mqh>
#include <StdLibWords.mqh>

// The quote is as old as the last RefreshRates, and zero before the first. The terms that have a member here are as old
// as the last Name or Refresh. The rest is read from the terminal at each call.
class CSymbolInfo : public CObject {
private:
  long ReadInteger(const ENUM_SYMBOL_INFO_INTEGER id) const { return SymbolInfoInteger(m_name, id); }
  double ReadDouble(const ENUM_SYMBOL_INFO_DOUBLE id) const { return SymbolInfoDouble(m_name, id); }

protected:
  string m_name;
  MqlTick m_tick;
  int m_digits;
  double m_point;
  double m_tick_size;
  double m_tick_value;
  double m_tick_value_profit;
  double m_tick_value_loss;
  double m_contract_size;
  double m_lots_min;
  double m_lots_max;
  double m_lots_step;
  double m_lots_limit;

public:
  CSymbolInfo()
    : m_name(NULL), m_digits(0), m_point(0), m_tick_size(0), m_tick_value(0), m_tick_value_profit(0),
      m_tick_value_loss(0), m_contract_size(0), m_lots_min(0), m_lots_max(0), m_lots_step(0), m_lots_limit(0) {
    ZeroMemory(m_tick);
  }

  string Name() const { return m_name; }

  bool Name(const string name) {
    m_name = name == NULL ? _Symbol : name;
    if (CheckMarketWatch() && Refresh()) return true;
    m_name = "";
    return false;
  }

  bool Refresh() {
    if (!SymbolInfoDouble(m_name, SYMBOL_POINT, m_point)) return false;
    m_digits = (int)ReadInteger(SYMBOL_DIGITS);
    m_tick_size = ReadDouble(SYMBOL_TRADE_TICK_SIZE);
    m_tick_value = ReadDouble(SYMBOL_TRADE_TICK_VALUE);
    m_tick_value_profit = ReadDouble(SYMBOL_TRADE_TICK_VALUE_PROFIT);
    m_tick_value_loss = ReadDouble(SYMBOL_TRADE_TICK_VALUE_LOSS);
    m_contract_size = ReadDouble(SYMBOL_TRADE_CONTRACT_SIZE);
    m_lots_min = ReadDouble(SYMBOL_VOLUME_MIN);
    m_lots_max = ReadDouble(SYMBOL_VOLUME_MAX);
    m_lots_step = ReadDouble(SYMBOL_VOLUME_STEP);
    m_lots_limit = ReadDouble(SYMBOL_VOLUME_LIMIT);
    return true;
  }

  bool RefreshRates() { return SymbolInfoTick(m_name, m_tick); }
  bool Select() const { return ReadInteger(SYMBOL_SELECT) != 0; }
  bool Select(const bool select) { return SymbolSelect(m_name, select); }
  bool CheckMarketWatch() { return Select() || Select(true); }
  bool IsSynchronized() const { return SymbolIsSynchronized(m_name); }

  datetime Time() const { return m_tick.time; }
  double Bid() const { return m_tick.bid; }
  double Ask() const { return m_tick.ask; }
  double Last() const { return m_tick.last; }
  ulong Volume() const { return m_tick.volume; }

  int Digits() const { return m_digits; }
  double Point() const { return m_point; }
  double TickSize() const { return m_tick_size; }
  double TickValue() const { return m_tick_value; }
  double TickValueProfit() const { return m_tick_value_profit; }
  double TickValueLoss() const { return m_tick_value_loss; }
  double ContractSize() const { return m_contract_size; }
  double LotsMin() const { return m_lots_min; }
  double LotsMax() const { return m_lots_max; }
  double LotsStep() const { return m_lots_step; }
  double LotsLimit() const { return m_lots_limit; }

  double NormalizePrice(const double price) const {
    return NormalizeDouble(m_tick_size > 0 ? MathRound(price / m_tick_size) * m_tick_size : price, m_digits);
  }

  int Spread() const { return (int)ReadInteger(SYMBOL_SPREAD); }
  bool SpreadFloat() const { return ReadInteger(SYMBOL_SPREAD_FLOAT) != 0; }
  int StopsLevel() const { return (int)ReadInteger(SYMBOL_TRADE_STOPS_LEVEL); }
  int FreezeLevel() const { return (int)ReadInteger(SYMBOL_TRADE_FREEZE_LEVEL); }
  int TicksBookDepth() const { return (int)ReadInteger(SYMBOL_TICKS_BOOKDEPTH); }
  int OrderMode() const { return (int)ReadInteger(SYMBOL_ORDER_MODE); }
  int TradeTimeFlags() const { return (int)ReadInteger(SYMBOL_EXPIRATION_MODE); }
  int TradeFillFlags() const { return (int)ReadInteger(SYMBOL_FILLING_MODE); }
  datetime StartTime() const { return (datetime)ReadInteger(SYMBOL_START_TIME); }
  datetime ExpirationTime() const { return (datetime)ReadInteger(SYMBOL_EXPIRATION_TIME); }
  double SwapLong() const { return ReadDouble(SYMBOL_SWAP_LONG); }
  double SwapShort() const { return ReadDouble(SYMBOL_SWAP_SHORT); }
  double MarginInitial() const { return ReadDouble(SYMBOL_MARGIN_INITIAL); }
  double MarginMaintenance() const { return ReadDouble(SYMBOL_MARGIN_MAINTENANCE); }
  double MarginHedged() const { return ReadDouble(SYMBOL_MARGIN_HEDGED); }

  ENUM_SYMBOL_CALC_MODE TradeCalcMode() const { return (ENUM_SYMBOL_CALC_MODE)ReadInteger(SYMBOL_TRADE_CALC_MODE); }
  ENUM_SYMBOL_TRADE_MODE TradeMode() const { return (ENUM_SYMBOL_TRADE_MODE)ReadInteger(SYMBOL_TRADE_MODE); }
  ENUM_SYMBOL_SWAP_MODE SwapMode() const { return (ENUM_SYMBOL_SWAP_MODE)ReadInteger(SYMBOL_SWAP_MODE); }
  ENUM_DAY_OF_WEEK SwapRollover3days() const { return (ENUM_DAY_OF_WEEK)ReadInteger(SYMBOL_SWAP_ROLLOVER3DAYS); }

  ENUM_SYMBOL_TRADE_EXECUTION TradeExecution() const {
    return (ENUM_SYMBOL_TRADE_EXECUTION)ReadInteger(SYMBOL_TRADE_EXEMODE);
  }

  string TradeCalcModeDescription() const { return StdLibWords(EnumToString(TradeCalcMode()), "SYMBOL_CALC_MODE_"); }
  string TradeModeDescription() const { return StdLibWords(EnumToString(TradeMode()), "SYMBOL_TRADE_MODE_"); }
  string SwapModeDescription() const { return StdLibWords(EnumToString(SwapMode()), "SYMBOL_SWAP_MODE_"); }
  string SwapRollover3daysDescription() const { return StdLibWords(EnumToString(SwapRollover3days()), ""); }

  string TradeExecutionDescription() const {
    return StdLibWords(EnumToString(TradeExecution()), "SYMBOL_TRADE_EXECUTION_");
  }

  double BidHigh() const { return ReadDouble(SYMBOL_BIDHIGH); }
  double BidLow() const { return ReadDouble(SYMBOL_BIDLOW); }
  double AskHigh() const { return ReadDouble(SYMBOL_ASKHIGH); }
  double AskLow() const { return ReadDouble(SYMBOL_ASKLOW); }
  double LastHigh() const { return ReadDouble(SYMBOL_LASTHIGH); }
  double LastLow() const { return ReadDouble(SYMBOL_LASTLOW); }
  ulong VolumeHigh() const { return (ulong)ReadInteger(SYMBOL_VOLUMEHIGH); }
  ulong VolumeLow() const { return (ulong)ReadInteger(SYMBOL_VOLUMELOW); }

  long SessionDeals() const { return ReadInteger(SYMBOL_SESSION_DEALS); }
  long SessionBuyOrders() const { return ReadInteger(SYMBOL_SESSION_BUY_ORDERS); }
  long SessionSellOrders() const { return ReadInteger(SYMBOL_SESSION_SELL_ORDERS); }
  double SessionTurnover() const { return ReadDouble(SYMBOL_SESSION_TURNOVER); }
  double SessionInterest() const { return ReadDouble(SYMBOL_SESSION_INTEREST); }
  double SessionBuyOrdersVolume() const { return ReadDouble(SYMBOL_SESSION_BUY_ORDERS_VOLUME); }
  double SessionSellOrdersVolume() const { return ReadDouble(SYMBOL_SESSION_SELL_ORDERS_VOLUME); }
  double SessionOpen() const { return ReadDouble(SYMBOL_SESSION_OPEN); }
  double SessionClose() const { return ReadDouble(SYMBOL_SESSION_CLOSE); }
  double SessionAW() const { return ReadDouble(SYMBOL_SESSION_AW); }
  double SessionPriceSettlement() const { return ReadDouble(SYMBOL_SESSION_PRICE_SETTLEMENT); }
  double SessionPriceLimitMin() const { return ReadDouble(SYMBOL_SESSION_PRICE_LIMIT_MIN); }
  double SessionPriceLimitMax() const { return ReadDouble(SYMBOL_SESSION_PRICE_LIMIT_MAX); }

  string CurrencyBase() const { return SymbolInfoString(m_name, SYMBOL_CURRENCY_BASE); }
  string CurrencyProfit() const { return SymbolInfoString(m_name, SYMBOL_CURRENCY_PROFIT); }
  string CurrencyMargin() const { return SymbolInfoString(m_name, SYMBOL_CURRENCY_MARGIN); }
  string Bank() const { return SymbolInfoString(m_name, SYMBOL_BANK); }
  string Description() const { return SymbolInfoString(m_name, SYMBOL_DESCRIPTION); }
  string Path() const { return SymbolInfoString(m_name, SYMBOL_PATH); }

  bool InfoInteger(const ENUM_SYMBOL_INFO_INTEGER id, long &out) const { return SymbolInfoInteger(m_name, id, out); }
  bool InfoDouble(const ENUM_SYMBOL_INFO_DOUBLE id, double &out) const { return SymbolInfoDouble(m_name, id, out); }
  bool InfoString(const ENUM_SYMBOL_INFO_STRING id, string &out) const { return SymbolInfoString(m_name, id, out); }

  bool InfoMarginRate(const ENUM_ORDER_TYPE type, double &initial, double &maintenance) const {
    return SymbolInfoMarginRate(m_name, type, initial, maintenance);
  }
};
