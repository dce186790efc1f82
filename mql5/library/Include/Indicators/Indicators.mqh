#include <Indicators/BillWilliams.mqh>
#include <Indicators/Custom.mqh>
#include <Indicators/Oscilators.mqh>
#include <Indicators/TimeSeries.mqh>
#include <Indicators/Trend.mqh>
#include <Indicators/Volumes.mqh>

// Indicators and time series that are refreshed together.
class CIndicators : public CArrayObj {
private:
  datetime m_refreshed_at;

  CSeries *SeriesAt(const int pos) const { return (CSeries *)At(pos); }

  // A number that is the same for all times within one bar.
  long BarNumber(const datetime time, const ENUM_TIMEFRAMES period) const {
    if (period == PERIOD_MN1) {
      MqlDateTime date;
      TimeToStruct(time, date);
      return date.year * 12 + date.mon;
    }
    // Time began on a Thursday, and a weekly bar begins on a Sunday.
    return ((long)time + (period == PERIOD_W1 ? 4 * 86400 : 0)) / PeriodSeconds(period);
  }

  int TimeframesWithNewBar(const datetime now) const {
    if (m_refreshed_at == 0) return OBJ_ALL_PERIODS;
    if (BarNumber(now, PERIOD_M1) == BarNumber(m_refreshed_at, PERIOD_M1)) return 0;
    int flags = 0;
    for (int bit = 0; bit < ArraySize(StdLibTimeframes); bit++) {
      if (BarNumber(now, StdLibTimeframes[bit]) != BarNumber(m_refreshed_at, StdLibTimeframes[bit])) flags |= 1 << bit;
    }
    return flags;
  }

  CIndicator *NewIndicator(const ENUM_INDICATOR type) const {
    switch (type) {
      case IND_ADX: return new CiADX;
      case IND_ADXW: return new CiADXWilder;
      case IND_AMA: return new CiAMA;
      case IND_BANDS: return new CiBands;
      case IND_DEMA: return new CiDEMA;
      case IND_ENVELOPES: return new CiEnvelopes;
      case IND_FRAMA: return new CiFrAMA;
      case IND_ICHIMOKU: return new CiIchimoku;
      case IND_MA: return new CiMA;
      case IND_SAR: return new CiSAR;
      case IND_STDDEV: return new CiStdDev;
      case IND_TEMA: return new CiTEMA;
      case IND_VIDYA: return new CiVIDyA;
      case IND_ATR: return new CiATR;
      case IND_BEARS: return new CiBearsPower;
      case IND_BULLS: return new CiBullsPower;
      case IND_CCI: return new CiCCI;
      case IND_CHAIKIN: return new CiChaikin;
      case IND_DEMARKER: return new CiDeMarker;
      case IND_FORCE: return new CiForce;
      case IND_MACD: return new CiMACD;
      case IND_MOMENTUM: return new CiMomentum;
      case IND_OSMA: return new CiOsMA;
      case IND_RSI: return new CiRSI;
      case IND_RVI: return new CiRVI;
      case IND_STOCHASTIC: return new CiStochastic;
      case IND_TRIX: return new CiTriX;
      case IND_WPR: return new CiWPR;
      case IND_AD: return new CiAD;
      case IND_MFI: return new CiMFI;
      case IND_OBV: return new CiOBV;
      case IND_VOLUMES: return new CiVolumes;
      case IND_AC: return new CiAC;
      case IND_ALLIGATOR: return new CiAlligator;
      case IND_AO: return new CiAO;
      case IND_BWMFI: return new CiBWMFI;
      case IND_FRACTALS: return new CiFractals;
      case IND_GATOR: return new CiGator;
      case IND_CUSTOM: return new CiCustom;
    }
    return NULL;
  }

public:
  CIndicators() : m_refreshed_at(0) {}

  CIndicator *Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_INDICATOR type, const int count,
                     const MqlParam &params[]) {
    CIndicator *indicator = NewIndicator(type);
    if (indicator == NULL) return NULL;
    if (indicator.Create(symbol, period, type, count, params) && Add(indicator)) return indicator;
    delete indicator;
    return NULL;
  }

  bool BufferResize(const int size) {
    for (int i = 0; i < Total(); i++) {
      if (!SeriesAt(i).BufferResize(size)) return false;
    }
    return true;
  }

  // Gives the flags of the timeframes that have begun a bar since the last call.
  int Refresh() {
    datetime now = TimeCurrent();
    int flags = TimeframesWithNewBar(now);
    m_refreshed_at = now;
    for (int i = 0; i < Total(); i++) SeriesAt(i).Refresh(flags);
    return flags;
  }
};
