#include <Arrays/ValueArray.mqh>

class CArrayString : public CStdLibValueArray<string> {
protected:
  virtual string MissingElement() const { return ""; }

  virtual string ReadValue(const int file) {
    int length = FileReadInteger(file, INT_VALUE);
    return length > 0 ? FileReadString(file, length) : "";
  }

  virtual bool WriteElement(const int file, const int pos) {
    int length = StringLen(m_data[pos]);
    if (FileWriteInteger(file, length, INT_VALUE) == 0) return false;
    return length == 0 || FileWriteString(file, m_data[pos], length) > 0;
  }

public:
  virtual int Type() const { return TYPE_STRING; }
};
