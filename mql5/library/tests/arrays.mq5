#include <Arrays/ArrayDouble.mqh>
#include <Arrays/ArrayInt.mqh>
#include <Arrays/ArrayLong.mqh>
#include <Arrays/ArrayString.mqh>
#include "Expect.mqh"

string Joined(CArrayInt &array) {
  string text = "";
  for (int i = 0; i < array.Total(); i++) text += (string)array[i];
  return text;
}

void EditsKeepTheOtherElementsInOrder() {
  CArrayInt array;
  int digits[] = {1, 2, 3, 4};
  EXPECT(array.AddArray(digits) && array.Insert(9, 1) && Joined(array) == "19234");
  EXPECT(array.Shift(1, 2) && Joined(array) == "12394");
  EXPECT(array.Shift(4, -4) && Joined(array) == "41239");
  EXPECT(array.DeleteRange(1, 2) && Joined(array) == "439");
  EXPECT(array.InsertArray(GetPointer(array), 1) && Joined(array) == "443939");
  EXPECT(array.Resize(2) && array.Update(0, 7) && Joined(array) == "74");
  EXPECT(!array.Delete(2) && !array.Insert(1, -1) && !array.Shift(0, 2) && !array.Reserve(0) && Joined(array) == "74");
  EXPECT(array.At(2) == INT_MAX && array.At(-1) == INT_MAX);
}

void SearchesNeedASortedArray() {
  CArrayInt array;
  int digits[] = {5, 3, 7, 3, 1};
  array.AssignArray(digits);
  EXPECT(array.Search(3) == -1 && array.SearchLinear(3) == 1 && !array.InsertSort(4));
  EXPECT(array.Minimum(0, WHOLE_ARRAY) == 4 && array.Maximum(0, 2) == 0);
  array.Sort();
  EXPECT(Joined(array) == "13357");
  EXPECT(array.SearchFirst(3) == 1 && array.SearchLast(3) == 2 && array.Search(4) == -1);
  EXPECT(array.SearchLess(3) == 0 && array.SearchGreat(3) == 3);
  EXPECT(array.SearchLessOrEqual(4) == 2 && array.SearchGreatOrEqual(4) == 3);
  EXPECT(array.SearchLess(1) == -1 && array.SearchGreat(7) == -1);
  EXPECT(array.InsertSort(4) && array.IsSorted() && Joined(array) == "133457");
  EXPECT(array.Add(0) && !array.IsSorted());
}

void SortsMoreThanOneStepOfElements() {
  CArrayLong array;
  for (int i = 0; i < 101; i++) array.Add(i * 37 % 101);
  array.Sort();
  for (int i = 0; i < 101; i++) EXPECT(array.At(i) == i);
}

void DoublesMatchWithinTheirDelta() {
  CArrayDouble array;
  array.Add(1.5);
  EXPECT(array.SearchLinear(1.75) == -1);
  array.Delta(0.25);
  EXPECT(array.SearchLinear(1.75) == 0);
}

void LoadsWhatWasSavedByTheSameType() {
  CArrayString saved, loaded;
  string words[] = {"buy", "", "sell"};
  saved.AssignArray(words);
  int file = FileOpen("array.bin", FILE_READ | FILE_WRITE | FILE_BIN);
  EXPECT(saved.Save(file));
  FileSeek(file, 0, SEEK_SET);
  EXPECT(loaded.Load(file) && loaded.CompareArray(words));
  FileSeek(file, 0, SEEK_SET);
  CArrayInt numbers;
  EXPECT(!numbers.Load(file));
  FileClose(file);
}

void OnStart() {
  EditsKeepTheOtherElementsInOrder();
  SearchesNeedASortedArray();
  SortsMoreThanOneStepOfElements();
  DoublesMatchWithinTheirDelta();
  LoadsWhatWasSavedByTheSameType();
  Print("finished");
}
