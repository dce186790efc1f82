#include <StdLibErr.mqh>

// The base of the library's classes, and a node of CList.
class CObject {
private:
  CObject *m_prev;
  CObject *m_next;

public:
  CObject() : m_prev(NULL), m_next(NULL) {}

  CObject *Prev() const { return m_prev; }
  void Prev(CObject *node) { m_prev = node; }
  CObject *Next() const { return m_next; }
  void Next(CObject *node) { m_next = node; }

  // For derived classes to override. A bare object has nothing to store, and equals any other.
  virtual bool Save(const int file_handle) { return true; }
  virtual bool Load(const int file_handle) { return true; }
  virtual int Type() const { return 0; }
  virtual int Compare(const CObject *node, const int mode = 0) const { return 0; }
};
