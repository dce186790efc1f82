#include <Trade/OrderProperties.mqh>

// Reads a past order by its ticket, from the list that HistorySelect made.
class CHistoryOrderInfo : public CStdLibOrder {
protected:
  virtual long ReadInteger(const ENUM_ORDER_PROPERTY_INTEGER id) const { return HistoryOrderGetInteger(m_ticket, id); }
  virtual double ReadDouble(const ENUM_ORDER_PROPERTY_DOUBLE id) const { return HistoryOrderGetDouble(m_ticket, id); }
  virtual string ReadString(const ENUM_ORDER_PROPERTY_STRING id) const { return HistoryOrderGetString(m_ticket, id); }

public:
  CHistoryOrderInfo() { m_ticket = 0; }

  ulong Ticket() const { return m_ticket; }
  void Ticket(const ulong ticket) { m_ticket = ticket; }

  bool SelectByIndex(const int index) {
    ulong ticket = HistoryOrderGetTicket(index);
    if (ticket > 0) m_ticket = ticket;
    return ticket > 0;
  }

  bool InfoInteger(const ENUM_ORDER_PROPERTY_INTEGER id, long &value) const {
    return HistoryOrderGetInteger(m_ticket, id, value);
  }

  bool InfoDouble(const ENUM_ORDER_PROPERTY_DOUBLE id, double &value) const {
    return HistoryOrderGetDouble(m_ticket, id, value);
  }

  bool InfoString(const ENUM_ORDER_PROPERTY_STRING id, string &value) const {
    return HistoryOrderGetString(m_ticket, id, value);
  }
};
