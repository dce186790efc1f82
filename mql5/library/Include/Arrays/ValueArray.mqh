#include <Arrays/ElementArray.mqh>

// What arrays of numbers and strings have, and CArrayObj has not.
template <typename T>
class CStdLibValueArray : public CStdLibArray<T> {
protected:
  virtual int OrderOf(T a, T b) const { return a < b ? -1 : (a > b ? 1 : 0); }
  virtual T ReadValue(const int file_handle) = 0;

  virtual bool ReadElement(const int file_handle, const int pos) {
    if (FileIsEnding(file_handle)) return false;
    m_data[pos] = ReadValue(file_handle);
    return true;
  }

  int FindExtreme(const int start, const int count, const bool highest) const {
    if (!HasPosition(start)) return -1;
    int end = count < 0 || count > m_data_total - start ? m_data_total : start + count;
    int best = start;
    for (int i = start + 1; i < end; i++) {
      if (highest ? m_data[i] > m_data[best] : m_data[i] < m_data[best]) best = i;
    }
    return best;
  }

public:
  bool AddArray(const CStdLibValueArray<T> *source) { return InsertFrom(source, m_data_total); }
  bool AddArray(const T &source[]) { return InsertArray(source, m_data_total); }
  bool InsertArray(const CStdLibValueArray<T> *source, const int pos) { return InsertFrom(source, pos); }

  bool InsertArray(const T &source[], const int pos) {
    int count = ArraySize(source);
    int start = OpenGap(pos, count);
    if (start < 0) return false;
    for (int i = 0; i < count; i++) m_data[start + i] = source[i];
    return true;
  }

  bool AssignArray(const CStdLibValueArray<T> *source) { return AssignFrom(source); }

  bool AssignArray(const T &source[]) {
    Clear();
    return InsertArray(source, 0);
  }

  bool CompareArray(const CStdLibValueArray<T> *other) const { return EqualsArray(other); }

  bool CompareArray(const T &other[]) const {
    if (ArraySize(other) != m_data_total) return false;
    for (int i = 0; i < m_data_total; i++) {
      if (OrderOf(m_data[i], other[i]) != 0) return false;
    }
    return true;
  }

  int SearchLinear(T sample) const {
    for (int i = 0; i < m_data_total; i++) {
      if (OrderOf(m_data[i], sample) == 0) return i;
    }
    return -1;
  }

  int Minimum(const int start, const int count) const { return FindExtreme(start, count, false); }
  int Maximum(const int start, const int count) const { return FindExtreme(start, count, true); }
};
