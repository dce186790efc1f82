#include <Arrays/ElementArray.mqh>

// Deletes the dynamic objects that leave it, unless FreeMode is turned off.
class CArrayObj : public CStdLibArray<CObject *> {
protected:
  bool m_free_mode;

  virtual int OrderOf(CObject *a, CObject *b) const { return a.Compare(b, m_sort_mode < 0 ? 0 : m_sort_mode); }
  virtual CObject *MissingElement() const { return NULL; }
  virtual bool AcceptsElement(CObject *element) const { return CheckPointer(element) != POINTER_INVALID; }
  virtual bool WriteElement(const int file, const int pos) { return m_data[pos].Save(file); }

  virtual bool ReadElement(const int file, const int pos) {
    if (!CreateElement(pos)) return false;
    if (m_data[pos].Load(file)) return true;
    ReleaseElement(pos);
    return false;
  }

  virtual void ReleaseElement(const int pos) {
    if (m_free_mode && CheckPointer(m_data[pos]) == POINTER_DYNAMIC) delete m_data[pos];
    m_data[pos] = NULL;
  }

public:
  CArrayObj() : m_free_mode(true) {}
  ~CArrayObj() { Shutdown(); }

  virtual int Type() const { return 7778; }
  bool FreeMode() const { return m_free_mode; }
  void FreeMode(const bool mode) { m_free_mode = mode; }

  // For Load: a derived class puts a new object in m_data[pos].
  virtual bool CreateElement(const int pos) { return false; }

  bool AddArray(const CArrayObj *source) { return InsertFrom(source, m_data_total); }
  bool InsertArray(const CArrayObj *source, const int pos) { return InsertFrom(source, pos); }
  bool AssignArray(const CArrayObj *source) { return AssignFrom(source); }
  bool CompareArray(const CArrayObj *other) const { return EqualsArray(other); }

  CObject *Detach(const int pos) {
    CObject *element = At(pos);
    if (HasPosition(pos)) CloseGap(pos, 1);
    return element;
  }
};
