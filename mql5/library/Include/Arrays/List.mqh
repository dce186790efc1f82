#include <Arrays/ArrayObj.mqh>

// A doubly linked list with a current node, which is the last one added or fetched. It deletes the dynamic objects that
// leave it, unless FreeMode is turned off.
class CList : public CObject {
private:
  void JoinNodes(CObject *before, CObject *after) {
    if (before == NULL) m_first_node = after;
    else before.Next(after);
    if (after == NULL) m_last_node = before;
    else after.Prev(before);
  }

  CObject *MakeCurrent(CObject *node, const int index) {
    if (node == NULL) return NULL;
    m_curr_node = node;
    m_curr_idx = index;
    return node;
  }

  void CopyNodes(CArrayObj &nodes) {
    nodes.FreeMode(false);
    for (CObject *node = m_first_node; node != NULL; node = node.Next()) nodes.Add(node);
  }

  void RelinkNodes(CArrayObj &nodes) {
    for (int i = 0; i <= nodes.Total(); i++) JoinNodes(nodes.At(i - 1), nodes.At(i));
    m_curr_node = nodes.At(m_curr_idx);
  }

protected:
  CObject *m_first_node;
  CObject *m_last_node;
  CObject *m_curr_node;
  int m_curr_idx;
  int m_data_total;
  int m_sort_mode;  // -1 when not sorted
  bool m_free_mode;

public:
  CList()
    : m_first_node(NULL), m_last_node(NULL), m_curr_node(NULL), m_curr_idx(-1), m_data_total(0), m_sort_mode(-1),
      m_free_mode(true) {}
  ~CList() { Clear(); }

  virtual int Type() const { return 7779; }
  int Total() const { return m_data_total; }
  bool FreeMode() const { return m_free_mode; }
  void FreeMode(const bool mode) { m_free_mode = mode; }
  int SortMode() const { return m_sort_mode; }
  bool IsSorted(const int mode = 0) const { return m_sort_mode == mode; }

  // For Load: a derived class gives a new object.
  virtual CObject *CreateElement() { return NULL; }

  CObject *GetCurrentNode() { return m_curr_node; }
  CObject *GetFirstNode() { return MakeCurrent(m_first_node, 0); }
  CObject *GetLastNode() { return MakeCurrent(m_last_node, m_data_total - 1); }
  CObject *GetNextNode() { return m_curr_node == NULL ? NULL : MakeCurrent(m_curr_node.Next(), m_curr_idx + 1); }
  CObject *GetPrevNode() { return m_curr_node == NULL ? NULL : MakeCurrent(m_curr_node.Prev(), m_curr_idx - 1); }

  CObject *GetNodeAtIndex(const int pos) {
    if (pos < 0 || pos >= m_data_total) return NULL;
    while (m_curr_idx < pos && GetNextNode() != NULL) {}
    while (m_curr_idx > pos && GetPrevNode() != NULL) {}
    return m_curr_node;
  }

  int IndexOf(CObject *sought) {
    int pos = 0;
    for (CObject *node = m_first_node; node != NULL; node = node.Next(), pos++) {
      if (node == sought) return pos;
    }
    return -1;
  }

  int Add(CObject *node) { return Insert(node, m_data_total); }

  int Insert(CObject *node, const int pos) {
    if (CheckPointer(node) == POINTER_INVALID || pos < 0 || pos > m_data_total) return -1;
    CObject *after = GetNodeAtIndex(pos);
    JoinNodes(after == NULL ? m_last_node : after.Prev(), node);
    JoinNodes(node, after);
    MakeCurrent(node, pos);
    m_data_total++;
    m_sort_mode = -1;
    return pos;
  }

  // The next node becomes current or, at the end of the list, the one before.
  CObject *DetachCurrent() {
    CObject *node = m_curr_node;
    if (node == NULL) return NULL;
    JoinNodes(node.Prev(), node.Next());
    m_curr_node = node.Next();
    if (m_curr_node == NULL) {
      m_curr_node = node.Prev();
      m_curr_idx--;
    }
    m_data_total--;
    node.Prev(NULL);
    node.Next(NULL);
    return node;
  }

  bool DeleteCurrent() {
    CObject *node = DetachCurrent();
    if (node == NULL) return false;
    if (m_free_mode && CheckPointer(node) == POINTER_DYNAMIC) delete node;
    return true;
  }

  bool Delete(const int pos) { return GetNodeAtIndex(pos) != NULL && DeleteCurrent(); }

  // Stops at a node that its owner has already deleted, as happens when globals are destroyed before the list.
  void Clear() {
    CObject *node = m_first_node;
    m_first_node = m_last_node = m_curr_node = NULL;
    m_curr_idx = -1;
    m_data_total = 0;
    while (CheckPointer(node) != POINTER_INVALID) {
      CObject *next = node.Next();
      node.Prev(NULL);
      node.Next(NULL);
      if (m_free_mode && CheckPointer(node) == POINTER_DYNAMIC) delete node;
      node = next;
    }
  }

  bool MoveToIndex(const int pos) { return pos >= 0 && pos < m_data_total && Insert(DetachCurrent(), pos) >= 0; }

  bool Exchange(CObject *first, CObject *second) {
    int first_pos = IndexOf(first);
    int second_pos = IndexOf(second);
    if (first_pos < 0 || second_pos < 0) return false;
    CArrayObj nodes;
    CopyNodes(nodes);
    nodes.Update(first_pos, second);
    nodes.Update(second_pos, first);
    RelinkNodes(nodes);
    m_sort_mode = -1;
    return true;
  }

  void Sort(const int mode) {
    CArrayObj nodes;
    CopyNodes(nodes);
    nodes.Sort(mode);
    RelinkNodes(nodes);
    m_sort_mode = mode;
  }

  // NULL for a list that is not sorted, even if it holds the sample.
  CObject *Search(CObject *sample) {
    if (m_sort_mode < 0 || CheckPointer(sample) == POINTER_INVALID) return NULL;
    CObject *node = GetFirstNode();
    while (node != NULL && node.Compare(sample, m_sort_mode) != 0) node = GetNextNode();
    return node;
  }

  bool CompareList(CList *other) {
    if (CheckPointer(other) == POINTER_INVALID || other.Total() != m_data_total) return false;
    CObject *theirs = other.m_first_node;
    for (CObject *node = m_first_node; node != NULL; node = node.Next(), theirs = theirs.Next()) {
      if (node.Compare(theirs) != 0) return false;
    }
    return true;
  }

  virtual bool Save(const int file) {
    bool saved = FileWriteInteger(file, Type(), INT_VALUE) > 0 && FileWriteInteger(file, m_data_total, INT_VALUE) > 0;
    for (CObject *node = m_first_node; saved && node != NULL; node = node.Next()) saved = node.Save(file);
    return saved;
  }

  virtual bool Load(const int file) {
    if (file == INVALID_HANDLE || FileReadInteger(file, INT_VALUE) != Type() || FileIsEnding(file)) return false;
    int count = FileReadInteger(file, INT_VALUE);
    Clear();
    while (m_data_total < count) {
      if (Add(CreateElement()) < 0) return false;
      if (!m_curr_node.Load(file)) {
        DeleteCurrent();
        return false;
      }
    }
    return m_data_total == count;
  }
};
