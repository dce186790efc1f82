#include <Indicators/Indicator.mqh>

class CiAC : public CIndicator {
public:
  CiAC() { DeclareIndicator(IND_AC, "AC", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period) {
    return AdoptHandle(iAC(symbol, period), symbol, period);
  }

  double Main(const int index) const { return GetData(0, index); }
};

class CiAlligator : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const {
    return buffer == GATORJAW_LINE ? JawShift() : (buffer == GATORTEETH_LINE ? TeethShift() : LipsShift());
  }

public:
  CiAlligator() { DeclareIndicator(IND_ALLIGATOR, "Alligator", 3); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int jaw_period, const int jaw_shift,
              const int teeth_period, const int teeth_shift, const int lips_period, const int lips_shift,
              const ENUM_MA_METHOD method, const int applied) {
    int handle = iAlligator(symbol, period, jaw_period, jaw_shift, teeth_period, teeth_shift, lips_period, lips_shift,
                            method, applied);
    return AdoptHandle(handle, symbol, period, jaw_period, jaw_shift, teeth_period, teeth_shift, lips_period,
                       lips_shift, method, applied);
  }

  int JawPeriod() const { return (int)m_arguments[0]; }
  int JawShift() const { return (int)m_arguments[1]; }
  int TeethPeriod() const { return (int)m_arguments[2]; }
  int TeethShift() const { return (int)m_arguments[3]; }
  int LipsPeriod() const { return (int)m_arguments[4]; }
  int LipsShift() const { return (int)m_arguments[5]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[6]; }
  int Applied() const { return (int)m_arguments[7]; }
  double Jaw(const int index) const { return GetData(0, index); }
  double Teeth(const int index) const { return GetData(1, index); }
  double Lips(const int index) const { return GetData(2, index); }
};

class CiAO : public CIndicator {
public:
  CiAO() { DeclareIndicator(IND_AO, "AO", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period) {
    return AdoptHandle(iAO(symbol, period), symbol, period);
  }

  double Main(const int index) const { return GetData(0, index); }
};

class CiBWMFI : public CIndicator {
public:
  CiBWMFI() { DeclareIndicator(IND_BWMFI, "BWMFI", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_APPLIED_VOLUME applied) {
    return AdoptHandle(iBWMFI(symbol, period, applied), symbol, period, applied);
  }

  ENUM_APPLIED_VOLUME Applied() const { return (ENUM_APPLIED_VOLUME)(int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiFractals : public CIndicator {
public:
  CiFractals() { DeclareIndicator(IND_FRACTALS, "Fractals", 2); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period) {
    return AdoptHandle(iFractals(symbol, period), symbol, period);
  }

  double Upper(const int index) const { return GetData(0, index); }
  double Lower(const int index) const { return GetData(1, index); }
};

class CiGator : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return buffer < LOWER_HISTOGRAM ? TeethShift() : LipsShift(); }

public:
  CiGator() { DeclareIndicator(IND_GATOR, "Gator", 3); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int jaw_period, const int jaw_shift,
              const int teeth_period, const int teeth_shift, const int lips_period, const int lips_shift,
              const ENUM_MA_METHOD method, const int applied) {
    int handle = iGator(symbol, period, jaw_period, jaw_shift, teeth_period, teeth_shift, lips_period, lips_shift,
                        method, applied);
    return AdoptHandle(handle, symbol, period, jaw_period, jaw_shift, teeth_period, teeth_shift, lips_period,
                       lips_shift, method, applied);
  }

  int JawPeriod() const { return (int)m_arguments[0]; }
  int JawShift() const { return (int)m_arguments[1]; }
  int TeethPeriod() const { return (int)m_arguments[2]; }
  int TeethShift() const { return (int)m_arguments[3]; }
  int LipsPeriod() const { return (int)m_arguments[4]; }
  int LipsShift() const { return (int)m_arguments[5]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[6]; }
  int Applied() const { return (int)m_arguments[7]; }
  double Upper(const int index) const { return GetData(0, index); }
  double Lower(const int index) const { return GetData(2, index); }
};
