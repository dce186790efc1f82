#include <Arrays/ValueArray.mqh>

class CArrayInt : public CStdLibValueArray<int> {
protected:
  virtual int MissingElement() const { return INT_MAX; }
  virtual int ReadValue(const int file) { return FileReadInteger(file, INT_VALUE); }

  virtual bool WriteElement(const int file, const int pos) {
    return FileWriteInteger(file, m_data[pos], INT_VALUE) > 0;
  }

public:
  virtual int Type() const { return TYPE_INT; }
};
