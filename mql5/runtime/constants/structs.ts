/** The built-in structures, in MQL5. */
export const STRUCTS: Readonly<Record<string, string>> = {
  MqlDateTime: "int year, mon, day, hour, min, sec, day_of_week, day_of_year;",
  MqlParam: "ENUM_DATATYPE type; long integer_value; double double_value; string string_value;",
  MqlRates: "datetime time; double open, high, low, close; long tick_volume; int spread; long real_volume;",
  MqlTick: "datetime time; double bid, ask, last; ulong volume; long time_msc; uint flags; double volume_real;",
  MqlBookInfo: "ENUM_BOOK_TYPE type; double price; long volume; double volume_real;",
  MqlTradeRequest: `
    ENUM_TRADE_REQUEST_ACTIONS action; ulong magic, order; string symbol; double volume, price, stoplimit, sl, tp;
    ulong deviation; ENUM_ORDER_TYPE type; ENUM_ORDER_TYPE_FILLING type_filling; ENUM_ORDER_TYPE_TIME type_time;
    datetime expiration; string comment; ulong position, position_by;`,
  MqlTradeCheckResult:
    "uint retcode; double balance, equity, profit, margin, margin_free, margin_level; string comment;",
  MqlTradeResult: `
    uint retcode; ulong deal, order; double volume, price, bid, ask; string comment; uint request_id;
    int retcode_external;`,
  MqlTradeTransaction: `
    ulong deal, order; string symbol; ENUM_TRADE_TRANSACTION_TYPE type; ENUM_ORDER_TYPE order_type;
    ENUM_ORDER_STATE order_state; ENUM_DEAL_TYPE deal_type; ENUM_ORDER_TYPE_TIME time_type; datetime time_expiration;
    double price, price_trigger, price_sl, price_tp, volume; ulong position, position_by;`,
  MqlCalendarCountry: "ulong id; string name, code, currency, currency_symbol, url_name;",
  MqlCalendarEvent: `
    ulong id; ENUM_CALENDAR_EVENT_TYPE type; ENUM_CALENDAR_EVENT_SECTOR sector; ENUM_CALENDAR_EVENT_FREQUENCY frequency;
    ENUM_CALENDAR_EVENT_TIMEMODE time_mode; ulong country_id; ENUM_CALENDAR_EVENT_UNIT unit;
    ENUM_CALENDAR_EVENT_IMPORTANCE importance; ENUM_CALENDAR_EVENT_MULTIPLIER multiplier; uint digits;
    string source_url, event_code, name;`,
  MqlCalendarValue: `
    ulong id, event_id; datetime time, period; int revision;
    long actual_value, prev_value, revised_prev_value, forecast_value; ENUM_CALENDAR_EVENT_IMPACT impact_type;
    bool HasActualValue() const { return actual_value != LONG_MIN; }
    bool HasPreviousValue() const { return prev_value != LONG_MIN; }
    bool HasRevisedValue() const { return revised_prev_value != LONG_MIN; }
    bool HasForecastValue() const { return forecast_value != LONG_MIN; }
    double GetActualValue() const { return actual_value / 1e6; }
    double GetPreviousValue() const { return prev_value / 1e6; }
    double GetRevisedValue() const { return revised_prev_value / 1e6; }
    double GetForecastValue() const { return forecast_value / 1e6; }`,
};

export const UNSUPPORTED_TYPES = [
  ...["matrix", "matrixf", "matrixc", "matrixcf", "vector", "vectorf", "vectorc", "vectorcf", "complex", "complexf"],
  ...["OnnxTypeInfo", "DXVertexLayout"],
];
