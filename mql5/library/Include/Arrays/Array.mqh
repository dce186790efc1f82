#include <Object.mqh>

// What every array has, whatever it holds.
class CArray : public CObject {
protected:
  int m_step_resize;
  int m_data_total;
  int m_data_max;
  int m_sort_mode;  // -1 when not sorted

  virtual void SortElements() {}

public:
  CArray() : m_step_resize(16), m_data_total(0), m_data_max(0), m_sort_mode(-1) {}

  int Total() const { return m_data_total; }
  int Max() const { return m_data_max; }
  int Available() const { return m_data_max - m_data_total; }
  int Step() const { return m_step_resize; }
  int SortMode() const { return m_sort_mode; }
  bool IsSorted(const int mode = 0) const { return m_sort_mode == mode; }
  virtual void Clear() { m_data_total = 0; }

  bool Step(const int step) {
    if (step > 0) m_step_resize = step;
    return step > 0;
  }

  void Sort(const int mode = 0) {
    if (IsSorted(mode)) return;
    m_sort_mode = mode;
    SortElements();
  }

  // Writes the type, so that Load refuses a file that holds something else.
  virtual bool Save(const int file_handle) { return FileWriteInteger(file_handle, Type(), INT_VALUE) == INT_VALUE; }

  virtual bool Load(const int file_handle) {
    return file_handle != INVALID_HANDLE && !FileIsEnding(file_handle) &&
           FileReadInteger(file_handle, INT_VALUE) == Type();
  }
};
