#include <Indicators/Indicator.mqh>

class CiCustom : public CIndicator {
private:
  bool HasParam(const int index) const { return index >= 0 && index < m_num_params; }

  bool IsFractional(const int index) const {
    return ParamType(index) == TYPE_DOUBLE || ParamType(index) == TYPE_FLOAT;
  }

protected:
  int m_num_params;
  MqlParam m_params[];

  virtual bool Initialize(const string symbol, const ENUM_TIMEFRAMES period, const int count,
                          const MqlParam &params[]) {
    m_num_params = ArrayResize(m_params, count);
    for (int i = 0; i < count; i++) m_params[i] = params[i];
    // Create may come before NumBuffers.
    CreateBuffers(symbol, period, m_buffers_total);
    return true;
  }

public:
  CiCustom() : m_num_params(0) { DeclareIndicator(IND_CUSTOM, "Custom", 0); }

  bool NumBuffers(const int buffers) { return buffers > 0 && CreateBuffers(m_symbol, m_period, buffers); }
  int NumParams() const { return m_num_params; }

  ENUM_DATATYPE ParamType(const int index) const {
    return HasParam(index) ? m_params[index].type : (ENUM_DATATYPE)WRONG_VALUE;
  }

  long ParamLong(const int index) const {
    return HasParam(index) && !IsFractional(index) && ParamType(index) != TYPE_STRING ? m_params[index].integer_value
                                                                                      : 0;
  }

  double ParamDouble(const int index) const { return IsFractional(index) ? m_params[index].double_value : EMPTY_VALUE; }

  string ParamString(const int index) const {
    return ParamType(index) == TYPE_STRING ? m_params[index].string_value : "";
  }
};
