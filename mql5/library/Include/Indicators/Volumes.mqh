#include <Indicators/Indicator.mqh>

class CiAD : public CIndicator {
public:
  CiAD() { DeclareIndicator(IND_AD, "AD", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iAD(symbol, period, applied), symbol, period, applied);
  }

  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiMFI : public CIndicator {
public:
  CiMFI() { DeclareIndicator(IND_MFI, "MFI", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period,
              const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iMFI(symbol, period, ma_period, applied), symbol, period, ma_period, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiOBV : public CIndicator {
public:
  CiOBV() { DeclareIndicator(IND_OBV, "OBV", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iOBV(symbol, period, applied), symbol, period, applied);
  }

  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiVolumes : public CIndicator {
public:
  CiVolumes() { DeclareIndicator(IND_VOLUMES, "Volumes", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iVolumes(symbol, period, applied), symbol, period, applied);
  }

  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};
