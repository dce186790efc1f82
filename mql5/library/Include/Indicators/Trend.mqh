#include <Indicators/Indicator.mqh>

class CiADX : public CIndicator {
public:
  CiADX() { DeclareIndicator(IND_ADX, "ADX", 3); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iADX(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
  double Plus(const int index) const { return GetData(1, index); }
  double Minus(const int index) const { return GetData(2, index); }
};

class CiADXWilder : public CIndicator {
public:
  CiADXWilder() { DeclareIndicator(IND_ADXW, "ADXWilder", 3); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period) {
    return AdoptHandle(iADXWilder(symbol, period, ma_period), symbol, period, ma_period);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  double Main(const int index) const { return GetData(0, index); }
  double Plus(const int index) const { return GetData(1, index); }
  double Minus(const int index) const { return GetData(2, index); }
};

class CiAMA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return IndShift(); }

public:
  CiAMA() { DeclareIndicator(IND_AMA, "AMA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int fast_period,
              const int slow_period, const int shift, const int applied) {
    int handle = iAMA(symbol, period, ma_period, fast_period, slow_period, shift, applied);
    return AdoptHandle(handle, symbol, period, ma_period, fast_period, slow_period, shift, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int FastEmaPeriod() const { return (int)m_arguments[1]; }
  int SlowEmaPeriod() const { return (int)m_arguments[2]; }
  int IndShift() const { return (int)m_arguments[3]; }
  int Applied() const { return (int)m_arguments[4]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiBands : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return MaShift(); }

public:
  CiBands() { DeclareIndicator(IND_BANDS, "Bands", 3); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int ma_shift,
              const double deviation, const int applied) {
    int handle = iBands(symbol, period, ma_period, ma_shift, deviation, applied);
    return AdoptHandle(handle, symbol, period, ma_period, ma_shift, deviation, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int MaShift() const { return (int)m_arguments[1]; }
  double Deviation() const { return m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Base(const int index) const { return GetData(0, index); }
  double Upper(const int index) const { return GetData(1, index); }
  double Lower(const int index) const { return GetData(2, index); }
};

class CiDEMA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return IndShift(); }

public:
  CiDEMA() { DeclareIndicator(IND_DEMA, "DEMA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int shift,
              const int applied) {
    return AdoptHandle(iDEMA(symbol, period, ma_period, shift, applied), symbol, period, ma_period, shift, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int IndShift() const { return (int)m_arguments[1]; }
  int Applied() const { return (int)m_arguments[2]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiEnvelopes : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return MaShift(); }

public:
  CiEnvelopes() { DeclareIndicator(IND_ENVELOPES, "Envelopes", 2); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int ma_shift,
              const ENUM_MA_METHOD method, const int applied, const double deviation) {
    int handle = iEnvelopes(symbol, period, ma_period, ma_shift, method, applied, deviation);
    return AdoptHandle(handle, symbol, period, ma_period, ma_shift, method, applied, deviation);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int MaShift() const { return (int)m_arguments[1]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Deviation() const { return m_arguments[4]; }
  double Upper(const int index) const { return GetData(0, index); }
  double Lower(const int index) const { return GetData(1, index); }
};

class CiFrAMA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return IndShift(); }

public:
  CiFrAMA() { DeclareIndicator(IND_FRAMA, "FrAMA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int shift,
              const int applied) {
    return AdoptHandle(iFrAMA(symbol, period, ma_period, shift, applied), symbol, period, ma_period, shift, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int IndShift() const { return (int)m_arguments[1]; }
  int Applied() const { return (int)m_arguments[2]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiIchimoku : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const {
    return buffer < SENKOUSPANA_LINE ? 0 : (buffer == CHIKOUSPAN_LINE ? -KijunSenPeriod() : KijunSenPeriod());
  }

public:
  CiIchimoku() { DeclareIndicator(IND_ICHIMOKU, "Ichimoku", 5); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int tenkan_sen, const int kijun_sen,
              const int senkou_span_b) {
    int handle = iIchimoku(symbol, period, tenkan_sen, kijun_sen, senkou_span_b);
    return AdoptHandle(handle, symbol, period, tenkan_sen, kijun_sen, senkou_span_b);
  }

  int TenkanSenPeriod() const { return (int)m_arguments[0]; }
  int KijunSenPeriod() const { return (int)m_arguments[1]; }
  int SenkouSpanBPeriod() const { return (int)m_arguments[2]; }
  double TenkanSen(const int index) const { return GetData(0, index); }
  double KijunSen(const int index) const { return GetData(1, index); }
  double SenkouSpanA(const int index) const { return GetData(2, index); }
  double SenkouSpanB(const int index) const { return GetData(3, index); }
  double ChinkouSpan(const int index) const { return GetData(4, index); }
};

class CiMA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return MaShift(); }

public:
  CiMA() { DeclareIndicator(IND_MA, "MA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int ma_shift,
              const ENUM_MA_METHOD method, const int applied) {
    int handle = iMA(symbol, period, ma_period, ma_shift, method, applied);
    return AdoptHandle(handle, symbol, period, ma_period, ma_shift, method, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int MaShift() const { return (int)m_arguments[1]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiSAR : public CIndicator {
public:
  CiSAR() { DeclareIndicator(IND_SAR, "SAR", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const double step, const double maximum) {
    return AdoptHandle(iSAR(symbol, period, step, maximum), symbol, period, step, maximum);
  }

  double SarStep() const { return m_arguments[0]; }
  double Maximum() const { return m_arguments[1]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiStdDev : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return MaShift(); }

public:
  CiStdDev() { DeclareIndicator(IND_STDDEV, "StdDev", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int ma_shift,
              const ENUM_MA_METHOD method, const int applied) {
    int handle = iStdDev(symbol, period, ma_period, ma_shift, method, applied);
    return AdoptHandle(handle, symbol, period, ma_period, ma_shift, method, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int MaShift() const { return (int)m_arguments[1]; }
  ENUM_MA_METHOD MaMethod() const { return (ENUM_MA_METHOD)(int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiTEMA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return IndShift(); }

public:
  CiTEMA() { DeclareIndicator(IND_TEMA, "TEMA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int ma_period, const int shift,
              const int applied) {
    return AdoptHandle(iTEMA(symbol, period, ma_period, shift, applied), symbol, period, ma_period, shift, applied);
  }

  int MaPeriod() const { return (int)m_arguments[0]; }
  int IndShift() const { return (int)m_arguments[1]; }
  int Applied() const { return (int)m_arguments[2]; }
  double Main(const int index) const { return GetData(0, index); }
};

class CiVIDyA : public CIndicator {
protected:
  virtual int BufferOffset(const int buffer) const { return IndShift(); }

public:
  CiVIDyA() { DeclareIndicator(IND_VIDYA, "VIDyA", 1); }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const int cmo_period, const int ema_period,
              const int shift, const int applied) {
    int handle = iVIDyA(symbol, period, cmo_period, ema_period, shift, applied);
    return AdoptHandle(handle, symbol, period, cmo_period, ema_period, shift, applied);
  }

  int CmoPeriod() const { return (int)m_arguments[0]; }
  int EmaPeriod() const { return (int)m_arguments[1]; }
  int IndShift() const { return (int)m_arguments[2]; }
  int Applied() const { return (int)m_arguments[3]; }
  double Main(const int index) const { return GetData(0, index); }
};
