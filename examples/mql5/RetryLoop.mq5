// Flawed: it takes every false from Buy to mean "not executed". After a timeout the order may well have filled.
#include <Trade/Trade.mqh>

input double Lots = 0.1;

CTrade trade;
datetime last_try = 0;

void OnTick() {
  if (PositionSelect(_Symbol) || TimeCurrent() < last_try + 3600) return;
  last_try = TimeCurrent();

  for (int attempt = 0; attempt < 3; attempt++) {
    if (trade.Buy(Lots)) break;
    Sleep(500);
  }
}
