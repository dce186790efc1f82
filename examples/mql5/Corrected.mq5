// PositionCheck.mq5 with RetryLoop.mq5's retries, made safe by CSafeTrade in place of CTrade.
#include "../../mql5/SafeOrder.mqh"

input double Lots = 0.1;
input int AveragePeriod = 20;

CSafeTrade trade;
int average;

int OnInit() {
  trade.SetExpertMagicNumber(20250101);
  average = iMA(_Symbol, _Period, AveragePeriod, 0, MODE_SMA, PRICE_CLOSE);
  return average == INVALID_HANDLE ? INIT_FAILED : INIT_SUCCEEDED;
}

void OnTick() {
  double values[];
  if (CopyBuffer(average, 0, 1, 1, values) != 1) return;
  bool rising = iClose(_Symbol, _Period, 1) > values[0];

  if (rising && !PositionSelect(_Symbol)) {
    for (int attempt = 0; attempt < 3; attempt++) {
      if (trade.Buy(Lots)) break;
      Sleep(500);
    }
  }
  if (!rising && PositionSelect(_Symbol)) trade.PositionClose(_Symbol);
}
