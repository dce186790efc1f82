#include <ChartObjects/ChartObject.mqh>

class CChartObjectVLine : public CChartObject {
public:
  virtual int Type() const { return OBJ_VLINE; }

  bool Create(const long chart, const string name, const int window, const datetime time) {
    return CreateOnChart(chart, name, window, 1, time, 0);
  }
};

class CChartObjectHLine : public CChartObject {
public:
  virtual int Type() const { return OBJ_HLINE; }

  bool Create(const long chart, const string name, const int window, const double price) {
    return CreateOnChart(chart, name, window, 1, 0, price);
  }
};

class CChartObjectTrend : public CChartObject {
public:
  virtual int Type() const { return OBJ_TREND; }
  STDLIB_CREATE_ON_TWO_POINTS
  STDLIB_INTEGER_PROPERTY(bool, RayLeft, OBJPROP_RAY_LEFT)
  STDLIB_INTEGER_PROPERTY(bool, RayRight, OBJPROP_RAY_RIGHT)
};

class CChartObjectTrendByAngle : public CChartObjectTrend {
public:
  virtual int Type() const { return OBJ_TRENDBYANGLE; }
  STDLIB_DOUBLE_PROPERTY(Angle, OBJPROP_ANGLE)
};

class CChartObjectCycles : public CChartObject {
public:
  virtual int Type() const { return OBJ_CYCLES; }
  STDLIB_CREATE_ON_TWO_POINTS
};
