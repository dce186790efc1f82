#include <Arrays/ValueArray.mqh>

class CArrayLong : public CStdLibValueArray<long> {
protected:
  virtual long MissingElement() const { return LONG_MAX; }
  virtual long ReadValue(const int file) { return FileReadLong(file); }
  virtual bool WriteElement(const int file, const int pos) { return FileWriteLong(file, m_data[pos]) > 0; }

public:
  virtual int Type() const { return TYPE_LONG; }
};
