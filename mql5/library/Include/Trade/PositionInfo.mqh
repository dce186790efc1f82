#include <Object.mqh>
#include <StdLibWords.mqh>

// Reads the terminal's selected position. All objects share that selection, and CTrade's calls move it too.
class CPositionInfo : public CObject {
protected:
  ENUM_POSITION_TYPE m_type;
  double m_volume;
  double m_price;
  double m_stop_loss;
  double m_take_profit;

public:
  CPositionInfo() : m_type(POSITION_TYPE_BUY), m_volume(0), m_price(0), m_stop_loss(0), m_take_profit(0) {}

  bool Select(const string symbol) { return PositionSelect(symbol); }
  bool SelectByTicket(const ulong ticket) { return PositionSelectByTicket(ticket); }
  bool SelectByIndex(const int index) { return PositionGetTicket(index) > 0; }

  bool SelectByMagic(const string symbol, const ulong magic) {
    int total = PositionsTotal();
    for (int i = 0; i < total; i++) {
      if (PositionGetSymbol(i) == symbol && (ulong)Magic() == magic) return true;
    }
    return false;
  }

  ulong Ticket() const { return (ulong)PositionGetInteger(POSITION_TICKET); }
  long Identifier() const { return PositionGetInteger(POSITION_IDENTIFIER); }
  long Magic() const { return PositionGetInteger(POSITION_MAGIC); }
  datetime Time() const { return (datetime)PositionGetInteger(POSITION_TIME); }
  ulong TimeMsc() const { return (ulong)PositionGetInteger(POSITION_TIME_MSC); }
  datetime TimeUpdate() const { return (datetime)PositionGetInteger(POSITION_TIME_UPDATE); }
  ulong TimeUpdateMsc() const { return (ulong)PositionGetInteger(POSITION_TIME_UPDATE_MSC); }
  ENUM_POSITION_TYPE PositionType() const { return (ENUM_POSITION_TYPE)PositionGetInteger(POSITION_TYPE); }
  string TypeDescription() const { return StdLibWords(EnumToString(PositionType()), "POSITION_TYPE_"); }

  double Volume() const { return PositionGetDouble(POSITION_VOLUME); }
  double PriceOpen() const { return PositionGetDouble(POSITION_PRICE_OPEN); }
  double PriceCurrent() const { return PositionGetDouble(POSITION_PRICE_CURRENT); }
  double StopLoss() const { return PositionGetDouble(POSITION_SL); }
  double TakeProfit() const { return PositionGetDouble(POSITION_TP); }
  double Commission() const { return PositionGetDouble(POSITION_COMMISSION); }
  double Swap() const { return PositionGetDouble(POSITION_SWAP); }
  double Profit() const { return PositionGetDouble(POSITION_PROFIT); }

  string Symbol() const { return PositionGetString(POSITION_SYMBOL); }
  string Comment() const { return PositionGetString(POSITION_COMMENT); }

  bool InfoInteger(const ENUM_POSITION_PROPERTY_INTEGER id, long &value) const { return PositionGetInteger(id, value); }
  bool InfoDouble(const ENUM_POSITION_PROPERTY_DOUBLE id, double &value) const { return PositionGetDouble(id, value); }
  bool InfoString(const ENUM_POSITION_PROPERTY_STRING id, string &value) const { return PositionGetString(id, value); }

  void StoreState() {
    m_type = PositionType();
    m_volume = Volume();
    m_price = PriceOpen();
    m_stop_loss = StopLoss();
    m_take_profit = TakeProfit();
  }

  // True if the position has changed since StoreState.
  bool CheckState() {
    return m_type != PositionType() || m_volume != Volume() || m_price != PriceOpen() || m_stop_loss != StopLoss() ||
           m_take_profit != TakeProfit();
  }
};
