#include <Object.mqh>
#include <StdLibWords.mqh>

class CAccountInfo : public CObject {
public:
  long InfoInteger(const ENUM_ACCOUNT_INFO_INTEGER id) const { return AccountInfoInteger(id); }
  double InfoDouble(const ENUM_ACCOUNT_INFO_DOUBLE id) const { return AccountInfoDouble(id); }
  string InfoString(const ENUM_ACCOUNT_INFO_STRING id) const { return AccountInfoString(id); }

  long Login() const { return InfoInteger(ACCOUNT_LOGIN); }
  long Leverage() const { return InfoInteger(ACCOUNT_LEVERAGE); }
  int LimitOrders() const { return (int)InfoInteger(ACCOUNT_LIMIT_ORDERS); }
  bool TradeAllowed() const { return InfoInteger(ACCOUNT_TRADE_ALLOWED) != 0; }
  bool TradeExpert() const { return InfoInteger(ACCOUNT_TRADE_EXPERT) != 0; }

  ENUM_ACCOUNT_TRADE_MODE TradeMode() const { return (ENUM_ACCOUNT_TRADE_MODE)InfoInteger(ACCOUNT_TRADE_MODE); }
  ENUM_ACCOUNT_MARGIN_MODE MarginMode() const { return (ENUM_ACCOUNT_MARGIN_MODE)InfoInteger(ACCOUNT_MARGIN_MODE); }

  ENUM_ACCOUNT_STOPOUT_MODE StopoutMode() const {
    return (ENUM_ACCOUNT_STOPOUT_MODE)InfoInteger(ACCOUNT_MARGIN_SO_MODE);
  }

  string TradeModeDescription() const { return StdLibWords(EnumToString(TradeMode()), "ACCOUNT_TRADE_MODE_"); }
  string MarginModeDescription() const { return StdLibWords(EnumToString(MarginMode()), "ACCOUNT_MARGIN_MODE_"); }
  string StopoutModeDescription() const { return StdLibWords(EnumToString(StopoutMode()), "ACCOUNT_STOPOUT_MODE_"); }

  double Balance() const { return InfoDouble(ACCOUNT_BALANCE); }
  double Credit() const { return InfoDouble(ACCOUNT_CREDIT); }
  double Profit() const { return InfoDouble(ACCOUNT_PROFIT); }
  double Equity() const { return InfoDouble(ACCOUNT_EQUITY); }
  double Margin() const { return InfoDouble(ACCOUNT_MARGIN); }
  double FreeMargin() const { return InfoDouble(ACCOUNT_MARGIN_FREE); }
  double MarginLevel() const { return InfoDouble(ACCOUNT_MARGIN_LEVEL); }
  double MarginCall() const { return InfoDouble(ACCOUNT_MARGIN_SO_CALL); }
  double MarginStopOut() const { return InfoDouble(ACCOUNT_MARGIN_SO_SO); }

  string Name() const { return InfoString(ACCOUNT_NAME); }
  string Server() const { return InfoString(ACCOUNT_SERVER); }
  string Currency() const { return InfoString(ACCOUNT_CURRENCY); }
  string Company() const { return InfoString(ACCOUNT_COMPANY); }

  // EMPTY_VALUE if the terminal cannot work it out.
  double OrderProfitCheck(const string symbol, const ENUM_ORDER_TYPE type, const double volume, const double price_open,
                          const double price_close) const {
    double profit = 0;
    return OrderCalcProfit(type, symbol, volume, price_open, price_close, profit) ? profit : EMPTY_VALUE;
  }

  // EMPTY_VALUE if the terminal cannot work it out.
  double MarginCheck(const string symbol, const ENUM_ORDER_TYPE type, const double volume, const double price) const {
    double margin = 0;
    return OrderCalcMargin(type, symbol, volume, price, margin) ? margin : EMPTY_VALUE;
  }

  double FreeMarginCheck(const string symbol, const ENUM_ORDER_TYPE type, const double volume,
                         const double price) const {
    return FreeMargin() - MarginCheck(symbol, type, volume, price);
  }

  // The largest valid volume that a share of the free margin pays for, or 0.
  double MaxLotCheck(const string symbol, const ENUM_ORDER_TYPE type, const double price,
                     const double percent = 100) const {
    double margin_per_lot = MarginCheck(symbol, type, 1, price);
    if (price <= 0 || percent <= 0 || percent > 100 || margin_per_lot == EMPTY_VALUE) return 0;
    double largest = SymbolInfoDouble(symbol, SYMBOL_VOLUME_MAX);
    if (margin_per_lot == 0) return largest;
    double step = SymbolInfoDouble(symbol, SYMBOL_VOLUME_STEP);
    double volume = FreeMargin() * percent / 100 / margin_per_lot;
    if (step > 0) volume = NormalizeDouble(step * MathFloor(NormalizeDouble(volume / step, 8)), 8);
    return volume < SymbolInfoDouble(symbol, SYMBOL_VOLUME_MIN) ? 0 : MathMin(volume, largest);
  }
};
