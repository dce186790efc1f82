#include <Trade/OrderProperties.mqh>

// Reads the terminal's selected live order. All objects share that selection; only the ticket is the object's own.
class COrderInfo : public CStdLibOrder {
protected:
  ENUM_ORDER_TYPE m_type;
  ENUM_ORDER_STATE m_state;
  datetime m_expiration;
  double m_volume_curr;
  double m_price_open;
  double m_stop_loss;
  double m_take_profit;

  virtual long ReadInteger(const ENUM_ORDER_PROPERTY_INTEGER id) const { return OrderGetInteger(id); }
  virtual double ReadDouble(const ENUM_ORDER_PROPERTY_DOUBLE id) const { return OrderGetDouble(id); }
  virtual string ReadString(const ENUM_ORDER_PROPERTY_STRING id) const { return OrderGetString(id); }

public:
  COrderInfo()
    : m_type(ORDER_TYPE_BUY), m_state(ORDER_STATE_STARTED), m_expiration(0), m_volume_curr(0), m_price_open(0),
      m_stop_loss(0), m_take_profit(0) {
    m_ticket = ULONG_MAX;
  }

  // ULONG_MAX unless the last selection succeeded.
  ulong Ticket() const { return m_ticket; }

  bool Select() { return Select(m_ticket); }

  bool Select(const ulong ticket) {
    bool found = OrderSelect(ticket);
    m_ticket = found ? ticket : ULONG_MAX;
    return found;
  }

  bool SelectByIndex(const int index) {
    ulong ticket = OrderGetTicket(index);
    m_ticket = ticket > 0 ? ticket : ULONG_MAX;
    return ticket > 0;
  }

  bool InfoInteger(const ENUM_ORDER_PROPERTY_INTEGER id, long &value) const { return OrderGetInteger(id, value); }
  bool InfoDouble(const ENUM_ORDER_PROPERTY_DOUBLE id, double &value) const { return OrderGetDouble(id, value); }
  bool InfoString(const ENUM_ORDER_PROPERTY_STRING id, string &value) const { return OrderGetString(id, value); }

  void StoreState() {
    m_type = OrderType();
    m_state = State();
    m_expiration = TimeExpiration();
    m_volume_curr = VolumeCurrent();
    m_price_open = PriceOpen();
    m_stop_loss = StopLoss();
    m_take_profit = TakeProfit();
  }

  // True if the order has changed since StoreState.
  bool CheckState() {
    return m_type != OrderType() || m_state != State() || m_expiration != TimeExpiration() ||
           m_volume_curr != VolumeCurrent() || m_price_open != PriceOpen() || m_stop_loss != StopLoss() ||
           m_take_profit != TakeProfit();
  }
};
