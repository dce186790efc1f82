#include <ChartObjects/ChartObjectsLines.mqh>

class CChartObjectChannel : public CChartObjectTrend {
public:
  virtual int Type() const { return OBJ_CHANNEL; }
  STDLIB_CREATE_ON_THREE_POINTS
};
