#include <ChartObjects/ChartObject.mqh>

class CChartObjectBitmap : public CChartObject {
public:
  virtual int Type() const { return OBJ_BITMAP; }
  STDLIB_STRING_PROPERTY(BmpFile, OBJPROP_BMPFILE)
  STDLIB_INTEGER_PROPERTY(int, X_Offset, OBJPROP_XOFFSET)
  STDLIB_INTEGER_PROPERTY(int, Y_Offset, OBJPROP_YOFFSET)

  bool Create(const long chart, const string name, const int window, const datetime time, const double price) {
    return CreateOnChart(chart, name, window, 1, time, price);
  }
};

class CChartObjectBmpLabel : public CChartObject {
public:
  virtual int Type() const { return OBJ_BITMAP_LABEL; }
  STDLIB_INTEGER_PROPERTY(int, X_Distance, OBJPROP_XDISTANCE)
  STDLIB_INTEGER_PROPERTY(int, Y_Distance, OBJPROP_YDISTANCE)
  STDLIB_INTEGER_PROPERTY(ENUM_BASE_CORNER, Corner, OBJPROP_CORNER)
  STDLIB_INTEGER_PROPERTY(int, X_Offset, OBJPROP_XOFFSET)
  STDLIB_INTEGER_PROPERTY(int, Y_Offset, OBJPROP_YOFFSET)
  STDLIB_INTEGER_PROPERTY(bool, State, OBJPROP_STATE)
  int X_Size() const { return (int)GetInteger(OBJPROP_XSIZE); }
  int Y_Size() const { return (int)GetInteger(OBJPROP_YSIZE); }
  string BmpFileOn() const { return GetString(OBJPROP_BMPFILE, 0); }
  bool BmpFileOn(const string name) { return SetString(OBJPROP_BMPFILE, 0, name); }
  string BmpFileOff() const { return GetString(OBJPROP_BMPFILE, 1); }
  bool BmpFileOff(const string name) { return SetString(OBJPROP_BMPFILE, 1, name); }

  bool Create(const long chart, const string name, const int window, const int x, const int y) {
    return CreateOnChart(chart, name, window, 1, 0, 0) && X_Distance(x) && Y_Distance(y);
  }
};
