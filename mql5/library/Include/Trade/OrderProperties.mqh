#include <Object.mqh>
#include <StdLibWords.mqh>

// The getters that live and past orders share. A derived class says where the properties come from.
class CStdLibOrder : public CObject {
protected:
  ulong m_ticket;

  virtual long ReadInteger(const ENUM_ORDER_PROPERTY_INTEGER id) const = 0;
  virtual double ReadDouble(const ENUM_ORDER_PROPERTY_DOUBLE id) const = 0;
  virtual string ReadString(const ENUM_ORDER_PROPERTY_STRING id) const = 0;

public:
  long Magic() const { return ReadInteger(ORDER_MAGIC); }
  long PositionId() const { return ReadInteger(ORDER_POSITION_ID); }
  long PositionById() const { return ReadInteger(ORDER_POSITION_BY_ID); }
  datetime TimeSetup() const { return (datetime)ReadInteger(ORDER_TIME_SETUP); }
  ulong TimeSetupMsc() const { return (ulong)ReadInteger(ORDER_TIME_SETUP_MSC); }
  datetime TimeDone() const { return (datetime)ReadInteger(ORDER_TIME_DONE); }
  ulong TimeDoneMsc() const { return (ulong)ReadInteger(ORDER_TIME_DONE_MSC); }
  datetime TimeExpiration() const { return (datetime)ReadInteger(ORDER_TIME_EXPIRATION); }
  ENUM_ORDER_TYPE OrderType() const { return (ENUM_ORDER_TYPE)ReadInteger(ORDER_TYPE); }
  ENUM_ORDER_STATE State() const { return (ENUM_ORDER_STATE)ReadInteger(ORDER_STATE); }
  ENUM_ORDER_TYPE_FILLING TypeFilling() const { return (ENUM_ORDER_TYPE_FILLING)ReadInteger(ORDER_TYPE_FILLING); }
  ENUM_ORDER_TYPE_TIME TypeTime() const { return (ENUM_ORDER_TYPE_TIME)ReadInteger(ORDER_TYPE_TIME); }

  string TypeDescription() const { return StdLibWords(EnumToString(OrderType()), "ORDER_TYPE_"); }
  string StateDescription() const { return StdLibWords(EnumToString(State()), "ORDER_STATE_"); }
  string TypeFillingDescription() const { return StdLibWords(EnumToString(TypeFilling()), "ORDER_FILLING_"); }
  string TypeTimeDescription() const { return StdLibWords(EnumToString(TypeTime()), "ORDER_TIME_"); }

  double VolumeInitial() const { return ReadDouble(ORDER_VOLUME_INITIAL); }
  double VolumeCurrent() const { return ReadDouble(ORDER_VOLUME_CURRENT); }
  double PriceOpen() const { return ReadDouble(ORDER_PRICE_OPEN); }
  double PriceCurrent() const { return ReadDouble(ORDER_PRICE_CURRENT); }
  double PriceStopLimit() const { return ReadDouble(ORDER_PRICE_STOPLIMIT); }
  double StopLoss() const { return ReadDouble(ORDER_SL); }
  double TakeProfit() const { return ReadDouble(ORDER_TP); }

  string Symbol() const { return ReadString(ORDER_SYMBOL); }
  string Comment() const { return ReadString(ORDER_COMMENT); }
  string ExternalId() const { return ReadString(ORDER_EXTERNAL_ID); }
};
