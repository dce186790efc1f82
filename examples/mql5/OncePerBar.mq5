// Flawed: only a variable remembers that this bar was traded. A restart, or a change of timeframe, forgets it.
#include <Trade/Trade.mqh>

input double Lots = 0.1;

CTrade trade;
datetime traded_bar;

int OnInit() {
  traded_bar = 0;
  return INIT_SUCCEEDED;
}

void OnTick() {
  datetime bar = iTime(_Symbol, PERIOD_H1, 0);
  if (bar == traded_bar) return;
  traded_bar = bar;

  double ask = SymbolInfoDouble(_Symbol, SYMBOL_ASK);
  trade.Buy(Lots, _Symbol, ask, ask - 500 * _Point, ask + 500 * _Point);
}
