#include <Arrays/ValueArray.mqh>

class CArrayShort : public CStdLibValueArray<short> {
protected:
  virtual short MissingElement() const { return SHORT_MAX; }
  virtual short ReadValue(const int file) { return (short)FileReadInteger(file, SHORT_VALUE); }

  virtual bool WriteElement(const int file, const int pos) {
    return FileWriteInteger(file, m_data[pos], SHORT_VALUE) > 0;
  }

public:
  virtual int Type() const { return TYPE_SHORT; }
};
