#include <Arrays/ValueArray.mqh>

class CArrayFloat : public CStdLibValueArray<float> {
protected:
  float m_delta;

  virtual int OrderOf(float a, float b) const { return MathAbs(a - b) <= m_delta ? 0 : (a < b ? -1 : 1); }
  virtual float MissingElement() const { return FLT_MAX; }
  virtual float ReadValue(const int file) { return FileReadFloat(file); }
  virtual bool WriteElement(const int file, const int pos) { return FileWriteFloat(file, m_data[pos]) > 0; }

public:
  CArrayFloat() : m_delta(0) {}

  // Values no further apart than this count as equal.
  void Delta(const float delta) { m_delta = MathAbs(delta); }
  virtual int Type() const { return TYPE_FLOAT; }
};
