#include <Indicators/Series.mqh>

class CIndicatorBuffer : public CDoubleBuffer {
protected:
  string m_name;
  int m_offset;  // A line drawn this many bars ahead is read from its far end, so index 0 is its newest value.

public:
  CIndicatorBuffer() : m_name(""), m_offset(0) {}

  string Name() const { return m_name; }
  void Name(const string name) { m_name = name; }
  int Offset() const { return m_offset; }
  void Offset(const int offset) { m_offset = offset; }

  bool Refresh(const int handle, const int buffer) {
    int copied = CopyBuffer(handle, buffer, -m_offset, m_size, m_data);
    m_data_total = copied > 0 ? copied : 0;
    m_data_max = ArraySize(m_data);
    return copied > 0;
  }

  bool RefreshCurrent(const int handle, const int buffer) {
    if (m_data_total == 0) return Refresh(handle, buffer);
    double newest[1];
    if (CopyBuffer(handle, buffer, -m_offset, 1, newest) != 1) return false;
    m_data[0] = newest[0];
    return true;
  }
};

class CIndicator : public CSeries {
private:
  CIndicatorBuffer *BufferAt(const int buffer) const { return (CIndicatorBuffer *)At(buffer); }

protected:
  int m_handle;
  string m_status;
  bool m_full_release;
  int m_indicator_type;
  double m_arguments[8];  // What the indicator's function took after the symbol and the timeframe.

  virtual int BufferOffset(const int buffer) const { return 0; }

  void DeclareIndicator(const ENUM_INDICATOR type, const string name, const int buffers) {
    m_indicator_type = type;
    m_name = name;
    m_buffers_total = buffers;
  }

  // Takes a new handle, and the arguments that made it.
  bool AdoptHandle(const int handle, const string symbol, const ENUM_TIMEFRAMES period, const double a = 0,
                   const double b = 0, const double c = 0, const double d = 0, const double e = 0, const double f = 0,
                   const double g = 0, const double h = 0) {
    m_handle = handle;
    m_arguments[0] = a;
    m_arguments[1] = b;
    m_arguments[2] = c;
    m_arguments[3] = d;
    m_arguments[4] = e;
    m_arguments[5] = f;
    m_arguments[6] = g;
    m_arguments[7] = h;
    return handle != INVALID_HANDLE && CreateBuffers(symbol, period, m_buffers_total);
  }

  // Called by Create once it has the handle.
  virtual bool Initialize(const string symbol, const ENUM_TIMEFRAMES period, const int count,
                          const MqlParam &params[]) {
    for (int i = 0; i < count && i < ArraySize(m_arguments); i++) {
      bool fractional = params[i].type == TYPE_DOUBLE || params[i].type == TYPE_FLOAT;
      m_arguments[i] = fractional ? params[i].double_value : (double)params[i].integer_value;
    }
    return CreateBuffers(symbol, period, m_buffers_total);
  }

  bool CreateBuffers(const string symbol, const ENUM_TIMEFRAMES period, const int buffers) {
    SetSymbolPeriod(symbol, period);
    Clear();
    m_buffers_total = buffers;
    for (int i = 0; i < buffers; i++) {
      CIndicatorBuffer *buffer = new CIndicatorBuffer;
      buffer.Size(m_buffer_size);
      buffer.Offset(BufferOffset(i));
      Add(buffer);
    }
    m_status = "(" + m_symbol + ", " + PeriodDescription() + ") handle " + (string)m_handle;
    return buffers > 0;
  }

  virtual void CopyAllBars() {
    for (int i = 0; i < Total(); i++) BufferAt(i).Refresh(m_handle, i);
  }

  virtual void CopyFormingBar() {
    for (int i = 0; i < Total(); i++) BufferAt(i).RefreshCurrent(m_handle, i);
  }

public:
  CIndicator() : m_handle(INVALID_HANDLE), m_status(""), m_full_release(false), m_indicator_type(IND_CUSTOM) {}

  ~CIndicator() {
    if (m_full_release && m_handle != INVALID_HANDLE) IndicatorRelease(m_handle);
  }

  bool Create(const string symbol, const ENUM_TIMEFRAMES period, const ENUM_INDICATOR type, const int count,
              const MqlParam &params[]) {
    m_handle = IndicatorCreate(symbol, period, type, count, params);
    return m_handle != INVALID_HANDLE && Initialize(symbol, period, count, params);
  }

  virtual int Type() const { return m_indicator_type; }
  int Handle() const { return m_handle; }
  string Status() const { return m_status; }
  int BarsCalculated() const { return ::BarsCalculated(m_handle); }
  void FullRelease(const bool flag = true) { m_full_release = flag; }

  virtual bool BufferResize(const int size) {
    if (!CSeries::BufferResize(size)) return false;
    for (int i = 0; i < Total(); i++) BufferAt(i).Size(m_buffer_size);
    return true;
  }

  // This reads the copy. The forms that fill an array read the terminal.
  double GetData(const int buffer, const int index) const {
    return HasPosition(buffer) ? BufferAt(buffer).At(index) : EMPTY_VALUE;
  }

  int GetData(const int start, const int count, const int buffer, double &values[]) const {
    return CopyBuffer(m_handle, buffer, start, count, values);
  }

  int GetData(const datetime start, const int count, const int buffer, double &values[]) const {
    return CopyBuffer(m_handle, buffer, start, count, values);
  }

  int GetData(const datetime start, const datetime stop, const int buffer, double &values[]) const {
    return CopyBuffer(m_handle, buffer, start, stop, values);
  }

  int Minimum(const int buffer, const int start, const int count) const {
    return HasPosition(buffer) ? BufferAt(buffer).Minimum(start, count) : -1;
  }

  int Maximum(const int buffer, const int start, const int count) const {
    return HasPosition(buffer) ? BufferAt(buffer).Maximum(start, count) : -1;
  }

  double MinValue(const int buffer, const int start, const int count, int &index) const {
    index = Minimum(buffer, start, count);
    return GetData(buffer, index);
  }

  double MaxValue(const int buffer, const int start, const int count, int &index) const {
    index = Maximum(buffer, start, count);
    return GetData(buffer, index);
  }

  bool AddToChart(const long chart, const int window) { return ChartIndicatorAdd(chart, window, m_handle); }

  static string MethodDescription(const int value) { return StdLibWords(EnumToString((ENUM_MA_METHOD)value), "MODE_"); }

  static string PriceDescription(const int value) {
    return StdLibWords(EnumToString((ENUM_APPLIED_PRICE)value), "PRICE_");
  }

  static string VolumeDescription(const int value) {
    return StdLibWords(EnumToString((ENUM_APPLIED_VOLUME)value), "VOLUME_");
  }
};
