// On every tick: long while the fast average is above the slow one, and flat while it is below.
#include <Trade/Trade.mqh>

CTrade trade;
int fast_handle, slow_handle;
double fast[], slow[];

void OnInit() {
  trade.LogLevel(LOG_LEVEL_NO);
  fast_handle = iMA(_Symbol, PERIOD_M15, 10, 0, MODE_SMA, PRICE_CLOSE);
  slow_handle = iMA(_Symbol, PERIOD_M15, 50, 0, MODE_SMA, PRICE_CLOSE);
}

void OnTick() {
  static bool was_above = false;
  if (CopyBuffer(fast_handle, 0, 0, 1, fast) < 1 || CopyBuffer(slow_handle, 0, 0, 1, slow) < 1) return;
  bool is_above = fast[0] > slow[0];
  if (is_above == was_above) return;
  was_above = is_above;

  if (PositionSelect(_Symbol)) trade.PositionClose(_Symbol);
  if (is_above) trade.Buy(0.1);
}
