#include <Object.mqh>
#include <StdLibWords.mqh>

// Reads a deal by its ticket, from the list that HistorySelect made.
class CDealInfo : public CObject {
protected:
  ulong m_ticket;

public:
  CDealInfo() : m_ticket(0) {}

  ulong Ticket() const { return m_ticket; }
  void Ticket(const ulong ticket) { m_ticket = ticket; }

  bool SelectByIndex(const int index) {
    ulong ticket = HistoryDealGetTicket(index);
    if (ticket > 0) m_ticket = ticket;
    return ticket > 0;
  }

  long Order() const { return HistoryDealGetInteger(m_ticket, DEAL_ORDER); }
  long Magic() const { return HistoryDealGetInteger(m_ticket, DEAL_MAGIC); }
  long PositionId() const { return HistoryDealGetInteger(m_ticket, DEAL_POSITION_ID); }
  datetime Time() const { return (datetime)HistoryDealGetInteger(m_ticket, DEAL_TIME); }
  ulong TimeMsc() const { return (ulong)HistoryDealGetInteger(m_ticket, DEAL_TIME_MSC); }
  ENUM_DEAL_TYPE DealType() const { return (ENUM_DEAL_TYPE)HistoryDealGetInteger(m_ticket, DEAL_TYPE); }
  ENUM_DEAL_ENTRY Entry() const { return (ENUM_DEAL_ENTRY)HistoryDealGetInteger(m_ticket, DEAL_ENTRY); }
  string TypeDescription() const { return StdLibWords(EnumToString(DealType()), "DEAL_TYPE_"); }
  string EntryDescription() const { return StdLibWords(EnumToString(Entry()), "DEAL_ENTRY_"); }

  double Volume() const { return HistoryDealGetDouble(m_ticket, DEAL_VOLUME); }
  double Price() const { return HistoryDealGetDouble(m_ticket, DEAL_PRICE); }
  double Commission() const { return HistoryDealGetDouble(m_ticket, DEAL_COMMISSION); }
  double Swap() const { return HistoryDealGetDouble(m_ticket, DEAL_SWAP); }
  double Profit() const { return HistoryDealGetDouble(m_ticket, DEAL_PROFIT); }

  string Symbol() const { return HistoryDealGetString(m_ticket, DEAL_SYMBOL); }
  string Comment() const { return HistoryDealGetString(m_ticket, DEAL_COMMENT); }
  string ExternalId() const { return HistoryDealGetString(m_ticket, DEAL_EXTERNAL_ID); }

  bool InfoInteger(const ENUM_DEAL_PROPERTY_INTEGER id, long &value) const {
    return HistoryDealGetInteger(m_ticket, id, value);
  }

  bool InfoDouble(const ENUM_DEAL_PROPERTY_DOUBLE id, double &value) const {
    return HistoryDealGetDouble(m_ticket, id, value);
  }

  bool InfoString(const ENUM_DEAL_PROPERTY_STRING id, string &value) const {
    return HistoryDealGetString(m_ticket, id, value);
  }
};
