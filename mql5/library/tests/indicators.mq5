#include <Indicators/Indicators.mqh>
#include "Expect.mqh"

double MeanClose(const int newest) {
  return (iClose(_Symbol, PERIOD_M1, newest) + iClose(_Symbol, PERIOD_M1, newest + 1)) / 2;
}

void IndicatorIsAsOldAsItsLastRefresh() {
  CiMA average;
  EXPECT(average.Create(NULL, PERIOD_M1, 2, 0, MODE_SMA, PRICE_CLOSE));
  EXPECT(average.Type() == IND_MA && average.MaPeriod() == 2 && average.Symbol() == _Symbol);
  EXPECT(average.Main(1) == EMPTY_VALUE);
  average.Refresh();
  EXPECT_NEAR(average.Main(1), MeanClose(1));
  Sleep(60000);
  EXPECT_NEAR(average.Main(1), MeanClose(2));
  average.Refresh();
  EXPECT_NEAR(average.Main(1), MeanClose(1));
  EXPECT(average.Main(average.BufferSize()) == EMPTY_VALUE);
}

void ShiftedLineStartsAtItsNewestValue() {
  CiMA average;
  average.Create(_Symbol, PERIOD_M1, 2, 5, MODE_SMA, PRICE_CLOSE);
  average.Refresh();
  EXPECT_NEAR(average.Main(1), MeanClose(1));
}

void CollectionFollowsNewBars() {
  CIndicators all;
  CiHigh *high = new CiHigh;
  CiTime *time = new CiTime;
  EXPECT(high.Create(_Symbol, PERIOD_M1) && time.Create(_Symbol, PERIOD_M1) && all.Add(high) && all.Add(time));
  EXPECT(all.Refresh() == OBJ_ALL_PERIODS);
  EXPECT(all.Refresh() == 0);
  Sleep(65000);
  EXPECT((all.Refresh() & OBJ_PERIOD_M1) != 0);
  EXPECT(time.GetData(1) == iTime(_Symbol, PERIOD_M1, 1));
  int index = -1;
  EXPECT(high.MaxValue(1, 20, index) == iHigh(_Symbol, PERIOD_M1, iHighest(_Symbol, PERIOD_M1, MODE_HIGH, 20, 1)));
}

void OnStart() {
  IndicatorIsAsOldAsItsLastRefresh();
  ShiftedLineStartsAtItsNewestValue();
  CollectionFollowsNewBars();
  Print("finished");
}
