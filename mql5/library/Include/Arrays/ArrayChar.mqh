#include <Arrays/ValueArray.mqh>

class CArrayChar : public CStdLibValueArray<char> {
protected:
  virtual char MissingElement() const { return CHAR_MAX; }
  virtual char ReadValue(const int file) { return (char)FileReadInteger(file, CHAR_VALUE); }

  virtual bool WriteElement(const int file, const int pos) {
    return FileWriteInteger(file, m_data[pos], CHAR_VALUE) > 0;
  }

public:
  virtual int Type() const { return TYPE_CHAR; }
};
