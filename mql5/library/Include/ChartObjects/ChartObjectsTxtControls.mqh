#include <ChartObjects/ChartObject.mqh>

class CChartObjectText : public CChartObject {
public:
  virtual int Type() const { return OBJ_TEXT; }
  STDLIB_DOUBLE_PROPERTY(Angle, OBJPROP_ANGLE)
  STDLIB_STRING_PROPERTY(Font, OBJPROP_FONT)
  STDLIB_INTEGER_PROPERTY(int, FontSize, OBJPROP_FONTSIZE)
  STDLIB_INTEGER_PROPERTY(ENUM_ANCHOR_POINT, Anchor, OBJPROP_ANCHOR)

  bool Create(const long chart, const string name, const int window, const datetime time, const double price) {
    return CreateOnChart(chart, name, window, 1, time, price);
  }
};

class CChartObjectLabel : public CChartObjectText {
public:
  virtual int Type() const { return OBJ_LABEL; }
  STDLIB_INTEGER_PROPERTY(int, X_Distance, OBJPROP_XDISTANCE)
  STDLIB_INTEGER_PROPERTY(int, Y_Distance, OBJPROP_YDISTANCE)
  STDLIB_INTEGER_PROPERTY(ENUM_BASE_CORNER, Corner, OBJPROP_CORNER)
  int X_Size() const { return (int)GetInteger(OBJPROP_XSIZE); }
  int Y_Size() const { return (int)GetInteger(OBJPROP_YSIZE); }

  bool Create(const long chart, const string name, const int window, const int x, const int y) {
    return CreateOnChart(chart, name, window, 1, 0, 0) && X_Distance(x) && Y_Distance(y);
  }
};

class CChartObjectEdit : public CChartObjectLabel {
public:
  virtual int Type() const { return OBJ_EDIT; }
  STDLIB_INTEGER_PROPERTY(int, X_Size, OBJPROP_XSIZE)
  STDLIB_INTEGER_PROPERTY(int, Y_Size, OBJPROP_YSIZE)
  STDLIB_INTEGER_PROPERTY(color, BackColor, OBJPROP_BGCOLOR)
  STDLIB_INTEGER_PROPERTY(color, BorderColor, OBJPROP_BORDER_COLOR)
  STDLIB_INTEGER_PROPERTY(bool, ReadOnly, OBJPROP_READONLY)
  STDLIB_INTEGER_PROPERTY(ENUM_ALIGN_MODE, TextAlign, OBJPROP_ALIGN)
  bool Angle(const double angle) { return false; }

  bool Create(const long chart, const string name, const int window, const int x, const int y, const int width,
              const int height) {
    return CChartObjectLabel::Create(chart, name, window, x, y) && X_Size(width) && Y_Size(height);
  }
};

class CChartObjectButton : public CChartObjectEdit {
public:
  virtual int Type() const { return OBJ_BUTTON; }
  STDLIB_INTEGER_PROPERTY(bool, State, OBJPROP_STATE)
};

class CChartObjectRectLabel : public CChartObjectLabel {
public:
  virtual int Type() const { return OBJ_RECTANGLE_LABEL; }
  STDLIB_INTEGER_PROPERTY(int, X_Size, OBJPROP_XSIZE)
  STDLIB_INTEGER_PROPERTY(int, Y_Size, OBJPROP_YSIZE)
  STDLIB_INTEGER_PROPERTY(color, BackColor, OBJPROP_BGCOLOR)
  STDLIB_INTEGER_PROPERTY(ENUM_BORDER_TYPE, BorderType, OBJPROP_BORDER_TYPE)
  bool Angle(const double angle) { return false; }

  bool Create(const long chart, const string name, const int window, const int x, const int y, const int width,
              const int height) {
    return CChartObjectLabel::Create(chart, name, window, x, y) && X_Size(width) && Y_Size(height);
  }
};
