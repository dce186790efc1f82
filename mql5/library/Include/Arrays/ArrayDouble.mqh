#include <Arrays/ValueArray.mqh>

class CArrayDouble : public CStdLibValueArray<double> {
protected:
  double m_delta;

  virtual int OrderOf(double a, double b) const { return MathAbs(a - b) <= m_delta ? 0 : (a < b ? -1 : 1); }
  virtual double MissingElement() const { return DBL_MAX; }
  virtual double ReadValue(const int file) { return FileReadDouble(file); }
  virtual bool WriteElement(const int file, const int pos) { return FileWriteDouble(file, m_data[pos]) > 0; }

public:
  CArrayDouble() : m_delta(0) {}

  // Values no further apart than this count as equal.
  void Delta(const double delta) { m_delta = MathAbs(delta); }
  virtual int Type() const { return TYPE_DOUBLE; }
};
