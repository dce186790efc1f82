#include <ChartObjects/ChartObject.mqh>

class CChartObjectArrow : public CChartObject {
public:
  virtual int Type() const { return OBJ_ARROW; }
  STDLIB_INTEGER_PROPERTY(char, ArrowCode, OBJPROP_ARROWCODE)
  STDLIB_INTEGER_PROPERTY(ENUM_ARROW_ANCHOR, Anchor, OBJPROP_ANCHOR)

  bool Create(const long chart, const string name, const int window, const datetime time, const double price,
              const char code) {
    return CreateOnChart(chart, name, window, 1, time, price) && ArrowCode(code);
  }
};

#define STDLIB_FIXED_ARROW(Class, type) \
  class Class : public CChartObjectArrow { \
  public: \
    virtual int Type() const { return type; } \
    char ArrowCode() const { return CChartObjectArrow::ArrowCode(); } \
    bool ArrowCode(const char code) { return false; } \
    bool Create(const long chart, const string name, const int window, const datetime time, const double price) { \
      return CreateOnChart(chart, name, window, 1, time, price); \
    } \
  }

STDLIB_FIXED_ARROW(CChartObjectArrowCheck, OBJ_ARROW_CHECK);
STDLIB_FIXED_ARROW(CChartObjectArrowDown, OBJ_ARROW_DOWN);
STDLIB_FIXED_ARROW(CChartObjectArrowUp, OBJ_ARROW_UP);
STDLIB_FIXED_ARROW(CChartObjectArrowStop, OBJ_ARROW_STOP);
STDLIB_FIXED_ARROW(CChartObjectArrowThumbDown, OBJ_ARROW_THUMB_DOWN);
STDLIB_FIXED_ARROW(CChartObjectArrowThumbUp, OBJ_ARROW_THUMB_UP);
STDLIB_FIXED_ARROW(CChartObjectArrowLeftPrice, OBJ_ARROW_LEFT_PRICE);
STDLIB_FIXED_ARROW(CChartObjectArrowRightPrice, OBJ_ARROW_RIGHT_PRICE);
