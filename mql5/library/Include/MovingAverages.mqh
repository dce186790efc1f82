// Averages of the `period` prices that end at `position`, with the oldest price first. Each gives 0 where there are too
// few prices.

double SimpleMA(const int position, const int period, const double &price[]) {
  if (period <= 0 || position < period - 1) return 0;
  double sum = 0;
  for (int age = 0; age < period; age++) sum += price[position - age];
  return sum / period;
}

double LinearWeightedMA(const int position, const int period, const double &price[]) {
  if (period <= 0 || position < period - 1) return 0;
  double sum = 0;
  for (int age = 0; age < period; age++) sum += price[position - age] * (period - age);
  return sum / (period * (period + 1.0) / 2);
}

double ExponentialMA(const int position, const int period, const double previous, const double &price[]) {
  if (period <= 0) return 0;
  double weight = 2.0 / (period + 1);
  return price[position] * weight + previous * (1 - weight);
}

double SmoothedMA(const int position, const int period, const double previous, const double &price[]) {
  if (period <= 0 || position < period) return SimpleMA(position, period, price);
  return (previous * (period - 1) + price[position]) / period;
}

// Brings `buffer` up to date from the prices at `begin` and after, as OnCalculate needs. Either array may be a series.
int StdLibAverageOnBuffer(const ENUM_MA_METHOD method, const int rates_total, const int prev_calculated,
                          const int begin, const int period, const double &price[], double &buffer[]) {
  if (period <= 1 || period > rates_total - begin) return 0;
  bool price_was_series = ArrayGetAsSeries(price);
  bool buffer_was_series = ArrayGetAsSeries(buffer);
  ArraySetAsSeries(price, false);
  ArraySetAsSeries(buffer, false);
  int first = method == MODE_EMA ? begin : begin + period - 1;
  for (int i = prev_calculated > 0 ? prev_calculated - 1 : 0; i < rates_total; i++) {
    if (i < first) buffer[i] = 0;
    else if (method == MODE_EMA) buffer[i] = i == first ? price[i] : ExponentialMA(i, period, buffer[i - 1], price);
    else if (method == MODE_LWMA) buffer[i] = LinearWeightedMA(i, period, price);
    else if (method == MODE_SMMA && i > first) buffer[i] = SmoothedMA(i, period, buffer[i - 1], price);
    else buffer[i] = SimpleMA(i, period, price);
  }
  ArraySetAsSeries(price, price_was_series);
  ArraySetAsSeries(buffer, buffer_was_series);
  return rates_total;
}

int SimpleMAOnBuffer(const int rates_total, const int prev_calculated, const int begin, const int period,
                     const double &price[], double &buffer[]) {
  return StdLibAverageOnBuffer(MODE_SMA, rates_total, prev_calculated, begin, period, price, buffer);
}

int ExponentialMAOnBuffer(const int rates_total, const int prev_calculated, const int begin, const int period,
                          const double &price[], double &buffer[]) {
  return StdLibAverageOnBuffer(MODE_EMA, rates_total, prev_calculated, begin, period, price, buffer);
}

int SmoothedMAOnBuffer(const int rates_total, const int prev_calculated, const int begin, const int period,
                       const double &price[], double &buffer[]) {
  return StdLibAverageOnBuffer(MODE_SMMA, rates_total, prev_calculated, begin, period, price, buffer);
}

int LinearWeightedMAOnBuffer(const int rates_total, const int prev_calculated, const int begin, const int period,
                             const double &price[], double &buffer[]) {
  return StdLibAverageOnBuffer(MODE_LWMA, rates_total, prev_calculated, begin, period, price, buffer);
}

int LinearWeightedMAOnBuffer(const int rates_total, const int prev_calculated, const int begin, const int period,
                             const double &price[], double &buffer[], int &weight_sum) {
  weight_sum = period * (period + 1) / 2;
  return LinearWeightedMAOnBuffer(rates_total, prev_calculated, begin, period, price, buffer);
}
