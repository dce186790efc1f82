#include <ChartObjects/ChartObjectsLines.mqh>

class CChartObjectFibo : public CChartObjectTrend {
public:
  virtual int Type() const { return OBJ_FIBO; }
};
