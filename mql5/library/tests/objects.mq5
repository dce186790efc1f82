#include <Arrays/ArrayObj.mqh>
#include <Arrays/List.mqh>
#include "Expect.mqh"

int alive = 0;

class CDigit : public CObject {
public:
  int value;

  CDigit(const int digit) : value(digit) { alive++; }
  ~CDigit() { alive--; }

  // Mode 1 sorts downwards.
  virtual int Compare(const CObject *node, const int mode = 0) const {
    const CDigit *other = node;
    return mode == 1 ? other.value - value : value - other.value;
  }
};

int ValueOf(CDigit *digit) { return digit.value; }

// Forwards and then backwards, to show both links.
string Joined(CList &list) {
  string text = "";
  for (CDigit *digit = list.GetFirstNode(); digit != NULL; digit = list.GetNextNode()) text += (string)digit.value;
  text += "|";
  for (CDigit *digit = list.GetLastNode(); digit != NULL; digit = list.GetPrevNode()) text += (string)digit.value;
  return text;
}

void ArrayOwnsItsObjects() {
  CArrayObj array;
  for (int i = 1; i <= 4; i++) array.Add(new CDigit(i));
  EXPECT(!array.Add(NULL) && array.At(4) == NULL);
  array.Sort(1);
  EXPECT(ValueOf(array.At(0)) == 4 && ValueOf(array.At(3)) == 1);
  EXPECT(array.Delete(0) && alive == 3);
  EXPECT(array.Update(0, array.At(0)) && alive == 3);
  CObject *detached = array.Detach(0);
  EXPECT(alive == 3 && array.Total() == 2);
  CArrayObj borrowed;
  borrowed.FreeMode(false);
  borrowed.Add(detached);
  borrowed.Clear();
  EXPECT(alive == 3);
  delete detached;
}

void ListKeepsItsLinks() {
  CList list;
  EXPECT(list.Add(new CDigit(3)) == 0 && list.GetNextNode() == NULL);
  list.Add(new CDigit(1));
  EXPECT(list.Insert(new CDigit(2), 1) == 1);
  EXPECT(Joined(list) == "321|123");
  list.Sort(0);
  EXPECT(Joined(list) == "123|321");
  CDigit two(2);
  EXPECT(list.IndexOf(list.Search(GetPointer(two))) == 1);
  list.Exchange(list.GetNodeAtIndex(0), list.GetNodeAtIndex(1));
  EXPECT(Joined(list) == "213|312");
  list.GetFirstNode();
  list.MoveToIndex(2);
  EXPECT(Joined(list) == "132|231");
  list.Delete(1);
  EXPECT(ValueOf(list.GetCurrentNode()) == 2);
  list.DeleteCurrent();
  EXPECT(ValueOf(list.GetCurrentNode()) == 1 && list.Total() == 1);
}

void OnStart() {
  ArrayOwnsItsObjects();
  EXPECT(alive == 0);
  ListKeepsItsLinks();
  EXPECT(alive == 0);
  Print("finished");
}
