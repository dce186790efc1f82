#include <Indicators/Indicator.mqh>

class CiATR : public CIndicator {
public:
  CiATR() { DeclareIndicator(IND_ATR, "ATR", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iATR(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiBearsPower : public CIndicator {
public:
  CiBearsPower() { DeclareIndicator(IND_BEARS, "BearsPower", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iBearsPower(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiBullsPower : public CIndicator {
public:
  CiBullsPower() { DeclareIndicator(IND_BULLS, "BullsPower", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iBullsPower(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiCCI : public CIndicator {
public:
  CiCCI() { DeclareIndicator(IND_CCI, "CCI", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int applied) {
    return AdoptHandle(iCCI(symbol, period, ma_period, applied), symbol, period, ma_period, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int Applied() const { return (int)m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiChaikin : public CIndicator {
public:
  CiChaikin() { DeclareIndicator(IND_CHAIKIN, "Chaikin", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int fast_period, const int slow_period,
              const ENUM_MA_METHOD method, const ENUM_APPLIED_VOLUME applied) {
    int handle = iChaikin(symbol, period, fast_period, slow_period, method, applied);
    return AdoptHandle(handle, symbol, period, fast_period, slow_period, method, applied);
  }

  int FastMaPeriod() const { return (int)m_arguments[0]; }
  int SlowMaPeriod() const { return (int)m_arguments[1]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[2]; }
  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiDeMarker : public CIndicator {
public:
  CiDeMarker() { DeclareIndicator(IND_DEMARKER, "DeMarker", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iDeMarker(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiForce : public CIndicator {
public:
  CiForce() { DeclareIndicator(IND_FORCE, "Force", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const ENUM_MA_METHOD method,
              const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iForce(symbol, period, ma_period, method, applied), symbol, period, ma_period, method, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[1]; }
  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[2]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiMACD : public CIndicator {
public:
  CiMACD() { DeclareIndicator(IND_MACD, "MACD", 2); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int fast_period, const int slow_period,
              const int signal_period, const int applied) {
    int handle = iMACD(symbol, period, fast_period, slow_period, signal_period, applied);
    return AdoptHandle(handle, symbol, period, fast_period, slow_period, signal_period, applied);
  }

  int FastEmaPeriod() const { return (int)m_arguments[0]; }
  int SlowEmaPeriod() const { return (int)m_arguments[1]; }
  int SignalPeriod() const { return (int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
  double Signal(const int index) const { return GetData(1, index); }
};

class CiMomentum : public CIndicator {
public:
  CiMomentum() { DeclareIndicator(IND_MOMENTUM, "Momentum", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int applied) {
    return AdoptHandle(iMomentum(symbol, period, ma_period, applied), symbol, period, ma_period, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int Applied() const { return (int)m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiOsMA : public CIndicator {
public:
  CiOsMA() { DeclareIndicator(IND_OSMA, "OsMA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int fast_period, const int slow_period,
              const int signal_period, const int applied) {
    int handle = iOsMA(symbol, period, fast_period, slow_period, signal_period, applied);
    return AdoptHandle(handle, symbol, period, fast_period, slow_period, signal_period, applied);
  }

  int FastEmaPeriod() const { return (int)m_arguments[0]; }
  int SlowEmaPeriod() const { return (int)m_arguments[1]; }
  int SignalPeriod() const { return (int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiRSI : public CIndicator {
public:
  CiRSI() { DeclareIndicator(IND_RSI, "RSI", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int applied) {
    return AdoptHandle(iRSI(symbol, period, ma_period, applied), symbol, period, ma_period, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int Applied() const { return (int)m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiRVI : public CIndicator {
public:
  CiRVI() { DeclareIndicator(IND_RVI, "RVI", 2); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iRVI(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
  double Signal(const int index) const { return GetData(1, index); }
};

class CiStochastic : public CIndicator {
public:
  CiStochastic() { DeclareIndicator(IND_STOCHASTIC, "Stochastic", 2); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int k_period, const int d_period,
              const int slowing, const ENUM_MA_METHOD method, const ENUM_STO_PRICE price_field) {
    int handle = iStochastic(symbol, period, k_period, d_period, slowing, method, price_field);
    return AdoptHandle(handle, symbol, period, k_period, d_period, slowing, method, price_field);
  }

  int Kperiod() const { return (int)m_arguments[0]; }
  int Dperiod() const { return (int)m_arguments[1]; }
  int Slowing() const { return (int)m_arguments[2]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[3]; }
  ENUM_STO_PRICE PriceField() const { return (ENUM_STO_PRICE)(int)m_arguments[4]; }
  double Main(const int index) const { return GetData(0, index); }
  double Signal(const int index) const { return GetData(1, index); }
};

class CiTriX : public CIndicator {
public:
  CiTriX() { DeclareIndicator(IND_TRIX, "TriX", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int applied) {
    return AdoptHandle(iTriX(symbol, period, ma_period, applied), symbol, period, ma_period, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int Applied() const { return (int)m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiWPR : public CIndicator {
public:
  CiWPR() { DeclareIndicator(IND_WPR, "WPR", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int calc_period) {
    return AdoptHandle(iWPR(symbol, period, calc_period), symbol, period, calc_period);
  }

  int CalcPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};
