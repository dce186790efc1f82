#include <Indicators/Series.mqh>

template <typename T>
class CStdLibTimeSeries : public CSeries {
protected:
  T m_values[];
  int m_values_total;

  virtual int CopyNewest(const int count, T &values[]) const = 0;
  virtual void CopyAllBars() { m_values_total = CopyNewest(m_buffer_size, m_values); }

  virtual void CopyFormingBar() {
    T newest[1];
    if (m_values_total <= 0) CopyAllBars();
    else if (CopyNewest(1, newest) == 1) m_values[0] = newest[0];
  }

  bool HasBar(const int index) const { return index >= 0 && index < m_values_total; }

public:
  CStdLibTimeSeries() : m_values_total(0) {
    m_buffers_total = 1;
    ArraySetAsSeries(m_values, true);
  }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period) {
    SetSymbolPeriod(symbol, period);
    m_values_total = 0;
    return SymbolSelect(m_symbol, true);
  }
};

class CPriceSeries : public CStdLibTimeSeries<double> {
private:
  int FindExtreme(const int start, const int count, const bool highest) const {
    if (!HasBar(start)) return -1;
    int best = start;
    for (int i = start + 1; HasBar(i) && (count < 0 || i - start < count); i++) {
      if (highest ? m_values[i] > m_values[best] : m_values[i] < m_values[best]) best = i;
    }
    return best;
  }

public:
  double GetData(const int index) const { return HasBar(index) ? m_values[index] : EMPTY_VALUE; }
  virtual int MinIndex(const int start, const int count) const { return FindExtreme(start, count, false); }
  virtual int MaxIndex(const int start, const int count) const { return FindExtreme(start, count, true); }

  virtual double MinValue(const int start, const int count, int &index) const {
    index = MinIndex(start, count);
    return GetData(index);
  }

  virtual double MaxValue(const int start, const int count, int &index) const {
    index = MaxIndex(start, count);
    return GetData(index);
  }
};

// GetData by index reads the copy. The forms that fill an array read the terminal.
#define STDLIB_TIME_SERIES(Class, Base, T, label, Copy, missing) \
  class Class : public Base { \
  protected: \
    virtual int CopyNewest(const int count, T &values[]) const { return Copy(m_symbol, m_period, 0, count, values); } \
  public: \
    Class() { m_name = label; } \
    T GetData(const int index) const { return HasBar(index) ? m_values[index] : missing; } \
    int GetData(const int start, const int count, T &values[]) const { \
      return Copy(m_symbol, m_period, start, count, values); \
    } \
    int GetData(const datetime start, const int count, T &values[]) const { \
      return Copy(m_symbol, m_period, start, count, values); \
    } \
    int GetData(const datetime start, const datetime stop, T &values[]) const { \
      return Copy(m_symbol, m_period, start, stop, values); \
    } \
  }

STDLIB_TIME_SERIES(CiOpen, CPriceSeries, double, "Open", CopyOpen, EMPTY_VALUE);
STDLIB_TIME_SERIES(CiHigh, CPriceSeries, double, "High", CopyHigh, EMPTY_VALUE);
STDLIB_TIME_SERIES(CiLow, CPriceSeries, double, "Low", CopyLow, EMPTY_VALUE);
STDLIB_TIME_SERIES(CiClose, CPriceSeries, double, "Close", CopyClose, EMPTY_VALUE);
STDLIB_TIME_SERIES(CiTime, CStdLibTimeSeries<datetime>, datetime, "Time", CopyTime, 0);
STDLIB_TIME_SERIES(CiSpread, CStdLibTimeSeries<int>, int, "Spread", CopySpread, 0);
STDLIB_TIME_SERIES(CiTickVolume, CStdLibTimeSeries<long>, long, "TickVolume", CopyTickVolume, 0);
STDLIB_TIME_SERIES(CiRealVolume, CStdLibTimeSeries<long>, long, "RealVolume", CopyRealVolume, 0);
