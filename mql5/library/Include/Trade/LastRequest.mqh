#include <Object.mqh>
#include <StdLibWords.mqh>
#include <Trade/RetcodeWords.mqh>

// The part of CTrade that holds its last request and result, and reads them out.
class CStdLibLastRequest : public CObject {
protected:
  MqlTradeRequest m_request;
  MqlTradeResult m_result;
  MqlTradeCheckResult m_check_result;

  void ClearStructures() {
    ZeroMemory(m_request);
    ZeroMemory(m_result);
    ZeroMemory(m_check_result);
  }

public:
  CStdLibLastRequest() { ClearStructures(); }

  void Request(MqlTradeRequest &request) const { request = m_request; }
  ENUM_TRADE_REQUEST_ACTIONS RequestAction() const { return m_request.action; }
  ulong RequestMagic() const { return m_request.magic; }
  ulong RequestOrder() const { return m_request.order; }
  ulong RequestPosition() const { return m_request.position; }
  ulong RequestPositionBy() const { return m_request.position_by; }
  string RequestSymbol() const { return m_request.symbol; }
  double RequestVolume() const { return m_request.volume; }
  double RequestPrice() const { return m_request.price; }
  double RequestStopLimit() const { return m_request.stoplimit; }
  double RequestSL() const { return m_request.sl; }
  double RequestTP() const { return m_request.tp; }
  ulong RequestDeviation() const { return m_request.deviation; }
  ENUM_ORDER_TYPE RequestType() const { return m_request.type; }
  ENUM_ORDER_TYPE_FILLING RequestTypeFilling() const { return m_request.type_filling; }
  ENUM_ORDER_TYPE_TIME RequestTypeTime() const { return m_request.type_time; }
  datetime RequestExpiration() const { return m_request.expiration; }
  string RequestComment() const { return m_request.comment; }

  string RequestActionDescription() const { return StdLibWords(EnumToString(m_request.action), "TRADE_ACTION_"); }
  string RequestTypeDescription() const { return StdLibWords(EnumToString(m_request.type), "ORDER_TYPE_"); }
  string RequestTypeTimeDescription() const { return StdLibWords(EnumToString(m_request.type_time), "ORDER_TIME_"); }

  string RequestTypeFillingDescription() const {
    return StdLibWords(EnumToString(m_request.type_filling), "ORDER_FILLING_");
  }

  void Result(MqlTradeResult &result) const { result = m_result; }
  uint ResultRetcode() const { return m_result.retcode; }
  string ResultRetcodeDescription() const { return StdLibRetcodeWords(m_result.retcode); }
  int ResultRetcodeExternal() const { return m_result.retcode_external; }
  ulong ResultDeal() const { return m_result.deal; }
  ulong ResultOrder() const { return m_result.order; }
  double ResultVolume() const { return m_result.volume; }
  double ResultPrice() const { return m_result.price; }
  double ResultBid() const { return m_result.bid; }
  double ResultAsk() const { return m_result.ask; }
  string ResultComment() const { return m_result.comment; }

  void CheckResult(MqlTradeCheckResult &check_result) const { check_result = m_check_result; }
  uint CheckResultRetcode() const { return m_check_result.retcode; }
  string CheckResultRetcodeDescription() const { return StdLibRetcodeWords(m_check_result.retcode); }
  double CheckResultBalance() const { return m_check_result.balance; }
  double CheckResultEquity() const { return m_check_result.equity; }
  double CheckResultProfit() const { return m_check_result.profit; }
  double CheckResultMargin() const { return m_check_result.margin; }
  double CheckResultMarginFree() const { return m_check_result.margin_free; }
  double CheckResultMarginLevel() const { return m_check_result.margin_level; }
  string CheckResultComment() const { return m_check_result.comment; }

  string FormatRequest(string &text, const MqlTradeRequest &request) const {
    bool places_order = request.action == TRADE_ACTION_DEAL || request.action == TRADE_ACTION_PENDING;
    text = places_order ? StdLibWords(EnumToString(request.type), "ORDER_TYPE_") + " " + (string)request.volume
                        : StdLibWords(EnumToString(request.action), "TRADE_ACTION_");
    if (StringLen(request.symbol) > 0) text += " " + request.symbol;
    if (request.price != 0) text += StringFormat(" at %.10g", request.price);
    if (request.stoplimit != 0) text += StringFormat(", limit %.10g", request.stoplimit);
    if (request.sl != 0) text += StringFormat(", sl %.10g", request.sl);
    if (request.tp != 0) text += StringFormat(", tp %.10g", request.tp);
    if (request.order != 0) text += ", order #" + (string)request.order;
    if (request.position != 0) text += ", position #" + (string)request.position;
    if (request.position_by != 0) text += " by #" + (string)request.position_by;
    return text;
  }

  string FormatRequestResult(string &text, const MqlTradeRequest &request, const MqlTradeResult &result) const {
    text = StdLibRetcodeWords(result.retcode);
    if (result.deal != 0) text += StringFormat(", %.10g at %.10g", result.volume, result.price);
    return text;
  }

  void PrintRequest() const {
    string text;
    Print(FormatRequest(text, m_request));
  }

  void PrintResult() const {
    string text;
    Print(FormatRequestResult(text, m_request, m_result));
  }
};
