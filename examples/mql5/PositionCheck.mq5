// Flawed: its only guard is the list of positions, and the next tick can come before the position shows there.
#include <Trade/Trade.mqh>

input double Lots = 0.1;
input int AveragePeriod = 20;

CTrade trade;
int average;

int OnInit() {
  average = iMA(_Symbol, _Period, AveragePeriod, 0, MODE_SMA, PRICE_CLOSE);
  return average == INVALID_HANDLE ? INIT_FAILED : INIT_SUCCEEDED;
}

void OnTick() {
  double values[];
  if (CopyBuffer(average, 0, 1, 1, values) != 1) return;
  bool rising = iClose(_Symbol, _Period, 1) > values[0];

  if (rising && !PositionSelect(_Symbol)) trade.Buy(Lots);
  if (!rising && PositionSelect(_Symbol)) trade.PositionClose(_Symbol);
}
