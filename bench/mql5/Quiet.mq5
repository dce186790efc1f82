// On every tick it reads a price, an indicator and the positions, and prints. It never trades.
int handle;
double average[];

void OnInit() { handle = iMA(_Symbol, PERIOD_H1, 10, 0, MODE_EMA, PRICE_CLOSE); }

void OnTick() {
  CopyBuffer(handle, 0, 0, 1, average);
  Print(PositionsTotal(), " ", SymbolInfoDouble(_Symbol, SYMBOL_BID) > average[0]);
}
