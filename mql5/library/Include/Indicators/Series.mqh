#include <Arrays/ArrayDouble.mqh>
#include <Arrays/ArrayObj.mqh>
#include <StdLibWords.mqh>

#define DEFAULT_BUFFER_SIZE 1024

// In the order of their OBJ_PERIOD_ flags, from the lowest bit.
const ENUM_TIMEFRAMES StdLibTimeframes[] = {
  PERIOD_M1, PERIOD_M2, PERIOD_M3, PERIOD_M4, PERIOD_M5, PERIOD_M6, PERIOD_M10, PERIOD_M12, PERIOD_M15, PERIOD_M20,
  PERIOD_M30, PERIOD_H1, PERIOD_H2, PERIOD_H3, PERIOD_H4, PERIOD_H6, PERIOD_H8, PERIOD_H12, PERIOD_D1, PERIOD_W1,
  PERIOD_MN1
};

// A copy of a symbol's newest values on one timeframe. It is as old as the last Refresh, and empty before the first.
class CSeries : public CArrayObj {
protected:
  string m_name;
  string m_symbol;
  ENUM_TIMEFRAMES m_period;
  int m_timeframe_flags;
  int m_buffers_total;
  int m_buffer_size;
  bool m_refresh_current;

  void SetSymbolPeriod(const string symbol, const ENUM_TIMEFRAMES period) {
    m_symbol = symbol == NULL ? _Symbol : symbol;
    m_period = period == PERIOD_CURRENT ? (ENUM_TIMEFRAMES)_Period : period;
    for (int bit = 0; bit < ArraySize(StdLibTimeframes); bit++) {
      if (StdLibTimeframes[bit] == m_period) m_timeframe_flags = 1 << bit;
    }
  }

  virtual void CopyAllBars() {}
  virtual void CopyFormingBar() {}

public:
  CSeries()
    : m_name(""), m_symbol(NULL), m_period(PERIOD_CURRENT), m_timeframe_flags(0), m_buffers_total(0),
      m_buffer_size(DEFAULT_BUFFER_SIZE), m_refresh_current(true) {}

  string Name() const { return m_name; }
  string Symbol() const { return m_symbol; }
  ENUM_TIMEFRAMES Period() const { return m_period; }
  int Timeframe() const { return m_timeframe_flags; }
  int BuffersTotal() const { return m_buffers_total; }
  int BufferSize() const { return m_buffer_size; }
  void RefreshCurrent(const bool flag) { m_refresh_current = flag; }

  string PeriodDescription(const int period = 0) const {
    return StringSubstr(EnumToString(period == 0 ? m_period : (ENUM_TIMEFRAMES)period), StringLen("PERIOD_"));
  }

  // The copy never shrinks.
  virtual bool BufferResize(const int size) {
    if (size > m_buffer_size) m_buffer_size = size;
    return size >= 0;
  }

  // Copies everything if `flags` has this timeframe, and otherwise at most the forming bar.
  virtual void Refresh(const int flags = OBJ_ALL_PERIODS) {
    if ((flags & m_timeframe_flags) != 0) CopyAllBars();
    else if (m_refresh_current) CopyFormingBar();
  }
};

// Values by bar, the newest first. At gives EMPTY_VALUE for a bar that it does not hold.
class CDoubleBuffer : public CArrayDouble {
protected:
  int m_size;

public:
  CDoubleBuffer() : m_size(DEFAULT_BUFFER_SIZE) { ArraySetAsSeries(m_data, true); }

  void Size(const int size) { m_size = size; }
};
