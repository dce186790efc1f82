#include <Arrays/Array.mqh>

// The workings of the typed arrays and of CArrayObj.
template <typename T>
class CStdLibArray : public CArray {
protected:
  T m_data[];

  // Below, at or above 0 as `a` sorts before, with or after `b`.
  virtual int OrderOf(T a, T b) const = 0;
  virtual T MissingElement() const = 0;
  virtual bool WriteElement(const int file_handle, const int pos) = 0;
  virtual bool ReadElement(const int file_handle, const int pos) = 0;
  virtual bool AcceptsElement(T element) const { return true; }
  virtual void ReleaseElement(const int pos) {}

  bool HasPosition(const int pos) const { return pos >= 0 && pos < m_data_total; }

  // Shell's sort.
  virtual void SortElements() {
    int gap = 1;
    while (gap < m_data_total / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
      for (int i = gap; i < m_data_total; i++) {
        T element = m_data[i];
        int to = i;
        for (; to >= gap && OrderOf(m_data[to - gap], element) > 0; to -= gap) m_data[to] = m_data[to - gap];
        m_data[to] = element;
      }
    }
  }

  // Makes room for `count` elements at `pos`, or at the end if `pos` lies past it. Gives where the room starts, or -1.
  int OpenGap(const int pos, const int count) {
    if (pos < 0 || (count > 0 && !Reserve(count))) return -1;
    int start = pos < m_data_total ? pos : m_data_total;
    for (int i = m_data_total - 1; i >= start; i--) m_data[i + count] = m_data[i];
    m_data_total += count;
    m_sort_mode = -1;
    return start;
  }

  void CloseGap(const int start, const int count) {
    for (int i = start + count; i < m_data_total; i++) m_data[i - count] = m_data[i];
    m_data_total -= count;
  }

  // In a sorted array, how many elements come before the sample, with or without its equals.
  int CountBefore(T sample, const bool with_equals) const {
    int low = 0;
    int high = m_data_total;
    while (low < high) {
      int middle = low + (high - low) / 2;
      int order = OrderOf(m_data[middle], sample);
      if (order < 0 || (with_equals && order == 0)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  int SearchSorted(T sample, const bool with_equals, const int step) const {
    if (m_sort_mode < 0 || !AcceptsElement(sample)) return -1;
    int pos = CountBefore(sample, with_equals) + step;
    return HasPosition(pos) ? pos : -1;
  }

  int IfEqualAt(const int pos, T sample) const { return pos >= 0 && OrderOf(m_data[pos], sample) == 0 ? pos : -1; }

  bool InsertFrom(const CStdLibArray<T> *source, const int pos) {
    if (CheckPointer(source) == POINTER_INVALID) return false;
    T copy[];  // The source may be this array.
    int count = ArrayResize(copy, source.Total());
    for (int i = 0; i < count; i++) copy[i] = source.At(i);
    int start = OpenGap(pos, count);
    if (start < 0) return false;
    for (int i = 0; i < count; i++) m_data[start + i] = copy[i];
    return true;
  }

  bool AssignFrom(const CStdLibArray<T> *source) {
    if (CheckPointer(source) == POINTER_INVALID) return false;
    if (source == GetPointer(this)) return true;
    Clear();
    if (!InsertFrom(source, 0)) return false;
    m_sort_mode = source.SortMode();
    return true;
  }

  bool EqualsArray(const CStdLibArray<T> *other) const {
    if (CheckPointer(other) == POINTER_INVALID || other.Total() != m_data_total) return false;
    for (int i = 0; i < m_data_total; i++) {
      if (OrderOf(m_data[i], other.At(i)) != 0) return false;
    }
    return true;
  }

public:
  T At(const int pos) const { return HasPosition(pos) ? m_data[pos] : MissingElement(); }
  T operator[](const int pos) const { return At(pos); }

  bool Reserve(const int count) { return count > 0 && (count <= Available() || Resize(m_data_total + count)); }

  bool Resize(const int size) {
    if (size < 0) return false;
    if (size < m_data_total) DeleteRange(size, m_data_total - 1);
    int capacity = (size / m_step_resize + 1) * m_step_resize;
    if (ArrayResize(m_data, capacity) != capacity) return false;
    m_data_max = capacity;
    return true;
  }

  virtual void Clear() { DeleteRange(0, m_data_total - 1); }

  bool Shutdown() {
    Clear();
    m_data_max = 0;
    return ArrayResize(m_data, 0) == 0;
  }

  bool Add(T element) { return Insert(element, m_data_total); }

  bool Insert(T element, const int pos) {
    int at = AcceptsElement(element) ? OpenGap(pos, 1) : -1;
    if (at >= 0) m_data[at] = element;
    return at >= 0;
  }

  bool InsertSort(T element) {
    int mode = m_sort_mode;
    if (mode < 0 || !AcceptsElement(element) || !Insert(element, CountBefore(element, true))) return false;
    m_sort_mode = mode;
    return true;
  }

  bool Update(const int pos, T element) {
    if (!HasPosition(pos) || !AcceptsElement(element)) return false;
    if (m_data[pos] != element) ReleaseElement(pos);
    m_data[pos] = element;
    m_sort_mode = -1;
    return true;
  }

  bool Shift(const int pos, const int shift) {
    if (!HasPosition(pos) || !HasPosition(pos + shift)) return false;
    if (shift == 0) return true;
    T element = m_data[pos];
    CloseGap(pos, 1);
    return Insert(element, pos + shift);
  }

  bool Delete(const int pos) { return DeleteRange(pos, pos); }

  bool DeleteRange(const int from, const int to) {
    if (!HasPosition(from) || to < from) return false;
    int last = to < m_data_total ? to : m_data_total - 1;
    for (int i = from; i <= last; i++) ReleaseElement(i);
    CloseGap(from, last - from + 1);
    return true;
  }

  // These give -1 for an array that is not sorted, even if it holds the sample.
  int Search(T sample) const { return SearchFirst(sample); }
  int SearchFirst(T sample) const { return IfEqualAt(SearchGreatOrEqual(sample), sample); }
  int SearchLast(T sample) const { return IfEqualAt(SearchLessOrEqual(sample), sample); }
  int SearchGreat(T sample) const { return SearchSorted(sample, true, 0); }
  int SearchGreatOrEqual(T sample) const { return SearchSorted(sample, false, 0); }
  int SearchLess(T sample) const { return SearchSorted(sample, false, -1); }
  int SearchLessOrEqual(T sample) const { return SearchSorted(sample, true, -1); }

  virtual bool Save(const int file_handle) {
    bool saved = CArray::Save(file_handle) && FileWriteInteger(file_handle, m_data_total, INT_VALUE) == INT_VALUE;
    for (int i = 0; saved && i < m_data_total; i++) saved = WriteElement(file_handle, i);
    return saved;
  }

  virtual bool Load(const int file_handle) {
    if (!CArray::Load(file_handle) || FileIsEnding(file_handle)) return false;
    int count = FileReadInteger(file_handle, INT_VALUE);
    Clear();
    m_sort_mode = -1;
    while (m_data_total < count && Reserve(1) && ReadElement(file_handle, m_data_total)) m_data_total++;
    return m_data_total == count;
  }
};
