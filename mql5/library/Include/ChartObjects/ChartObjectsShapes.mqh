#include <ChartObjects/ChartObject.mqh>

class CChartObjectRectangle : public CChartObject {
public:
  virtual int Type() const { return OBJ_RECTANGLE; }
  STDLIB_CREATE_ON_TWO_POINTS
};

class CChartObjectTriangle : public CChartObject {
public:
  virtual int Type() const { return OBJ_TRIANGLE; }
  STDLIB_CREATE_ON_THREE_POINTS
};

class CChartObjectEllipse : public CChartObject {
public:
  virtual int Type() const { return OBJ_ELLIPSE; }
  STDLIB_CREATE_ON_THREE_POINTS
};
