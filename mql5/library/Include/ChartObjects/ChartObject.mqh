#include <Object.mqh>

// A getter and a setter of one name, for a property of the object or of one of its points or levels.
#define STDLIB_PROPERTY(T, Method, Get, Set, id) \
  T Method() const { return (T)Get(id); } \
  bool Method(const T value) { return Set(id, value); }
#define STDLIB_INDEXED_PROPERTY(T, Method, Get, Set, id) \
  T Method(const int index) const { return (T)Get(id, index); } \
  bool Method(const int index, const T value) { return Set(id, index, value); }
#define STDLIB_INTEGER_PROPERTY(T, Method, id) STDLIB_PROPERTY(T, Method, GetInteger, SetInteger, id)
#define STDLIB_DOUBLE_PROPERTY(Method, id) STDLIB_PROPERTY(double, Method, GetDouble, SetDouble, id)
#define STDLIB_STRING_PROPERTY(Method, id) STDLIB_PROPERTY(string, Method, GetString, SetString, id)

// Stands for an object on a chart, and deletes it when destroyed, unless Detach came first.
class CChartObject : public CObject {
protected:
  long m_chart_id;  // -1 when attached to nothing
  int m_window;
  string m_name;
  int m_num_points;

  // Makes an object of the derived class's Type.
  bool CreateOnChart(const long chart, const string name, const int window, const int points, const datetime time1,
                     const double price1, const datetime time2 = 0, const double price2 = 0, const datetime time3 = 0,
                     const double price3 = 0) {
    return ObjectCreate(chart, name, (ENUM_OBJECT)Type(), window, time1, price1, time2, price2, time3, price3) &&
           Attach(chart, name, window, points);
  }

public:
  CChartObject() { Detach(); }
  ~CChartObject() { Delete(); }

  long ChartId() const { return m_chart_id; }
  int Window() const { return m_window; }
  int NumPoints() const { return m_num_points; }
  string Name() const { return m_name; }

  bool Name(const string name) {
    if (!SetString(OBJPROP_NAME, name)) return false;
    m_name = name;
    return true;
  }

  bool Attach(const long chart, const string name, const int window, const int points) {
    if (ObjectFind(chart, name) < 0) return false;
    m_chart_id = chart == 0 ? ChartID() : chart;
    m_name = name;
    m_window = window;
    m_num_points = points;
    return true;
  }

  void Detach() {
    m_chart_id = -1;
    m_window = -1;
    m_name = NULL;
    m_num_points = 0;
  }

  bool Delete() {
    bool deleted = m_chart_id != -1 && ObjectDelete(m_chart_id, m_name);
    Detach();
    return deleted;
  }

  // Objects are not stored in files.
  virtual bool Save(const int file_handle) { return false; }
  virtual bool Load(const int file_handle) { return false; }

  long GetInteger(const ENUM_OBJECT_PROPERTY_INTEGER id, const int modifier = -1) const {
    return ObjectGetInteger(m_chart_id, m_name, id, modifier < 0 ? 0 : modifier);
  }

  bool GetInteger(const ENUM_OBJECT_PROPERTY_INTEGER id, const int modifier, long &value) const {
    return ObjectGetInteger(m_chart_id, m_name, id, modifier, value);
  }

  bool SetInteger(const ENUM_OBJECT_PROPERTY_INTEGER id, const long value) {
    return ObjectSetInteger(m_chart_id, m_name, id, value);
  }

  bool SetInteger(const ENUM_OBJECT_PROPERTY_INTEGER id, const int modifier, const long value) {
    return ObjectSetInteger(m_chart_id, m_name, id, modifier, value);
  }

  double GetDouble(const ENUM_OBJECT_PROPERTY_DOUBLE id, const int modifier = -1) const {
    return ObjectGetDouble(m_chart_id, m_name, id, modifier < 0 ? 0 : modifier);
  }

  bool GetDouble(const ENUM_OBJECT_PROPERTY_DOUBLE id, const int modifier, double &value) const {
    return ObjectGetDouble(m_chart_id, m_name, id, modifier, value);
  }

  bool SetDouble(const ENUM_OBJECT_PROPERTY_DOUBLE id, const double value) {
    return ObjectSetDouble(m_chart_id, m_name, id, value);
  }

  bool SetDouble(const ENUM_OBJECT_PROPERTY_DOUBLE id, const int modifier, const double value) {
    return ObjectSetDouble(m_chart_id, m_name, id, modifier, value);
  }

  string GetString(const ENUM_OBJECT_PROPERTY_STRING id, const int modifier = -1) const {
    return ObjectGetString(m_chart_id, m_name, id, modifier < 0 ? 0 : modifier);
  }

  bool GetString(const ENUM_OBJECT_PROPERTY_STRING id, const int modifier, string &value) const {
    return ObjectGetString(m_chart_id, m_name, id, modifier, value);
  }

  bool SetString(const ENUM_OBJECT_PROPERTY_STRING id, const string value) {
    return ObjectSetString(m_chart_id, m_name, id, value);
  }

  bool SetString(const ENUM_OBJECT_PROPERTY_STRING id, const int modifier, const string value) {
    return ObjectSetString(m_chart_id, m_name, id, modifier, value);
  }

  STDLIB_INTEGER_PROPERTY(color, Color, OBJPROP_COLOR)
  STDLIB_INTEGER_PROPERTY(ENUM_LINE_STYLE, Style, OBJPROP_STYLE)
  STDLIB_INTEGER_PROPERTY(int, Width, OBJPROP_WIDTH)
  STDLIB_INTEGER_PROPERTY(bool, Background, OBJPROP_BACK)
  STDLIB_INTEGER_PROPERTY(bool, Fill, OBJPROP_FILL)
  STDLIB_INTEGER_PROPERTY(long, Z_Order, OBJPROP_ZORDER)
  STDLIB_INTEGER_PROPERTY(bool, Selected, OBJPROP_SELECTED)
  STDLIB_INTEGER_PROPERTY(bool, Selectable, OBJPROP_SELECTABLE)
  STDLIB_INTEGER_PROPERTY(int, Timeframes, OBJPROP_TIMEFRAMES)
  STDLIB_INTEGER_PROPERTY(int, LevelsCount, OBJPROP_LEVELS)
  STDLIB_STRING_PROPERTY(Description, OBJPROP_TEXT)
  STDLIB_STRING_PROPERTY(Tooltip, OBJPROP_TOOLTIP)
  STDLIB_INDEXED_PROPERTY(datetime, Time, GetInteger, SetInteger, OBJPROP_TIME)
  STDLIB_INDEXED_PROPERTY(double, Price, GetDouble, SetDouble, OBJPROP_PRICE)
  STDLIB_INDEXED_PROPERTY(color, LevelColor, GetInteger, SetInteger, OBJPROP_LEVELCOLOR)
  STDLIB_INDEXED_PROPERTY(ENUM_LINE_STYLE, LevelStyle, GetInteger, SetInteger, OBJPROP_LEVELSTYLE)
  STDLIB_INDEXED_PROPERTY(int, LevelWidth, GetInteger, SetInteger, OBJPROP_LEVELWIDTH)
  STDLIB_INDEXED_PROPERTY(double, LevelValue, GetDouble, SetDouble, OBJPROP_LEVELVALUE)
  STDLIB_INDEXED_PROPERTY(string, LevelDescription, GetString, SetString, OBJPROP_LEVELTEXT)

  datetime CreateTime() const { return (datetime)GetInteger(OBJPROP_CREATETIME); }

  bool SetPoint(const int point, const datetime time, const double price) {
    return point >= 0 && point < m_num_points && ObjectMove(m_chart_id, m_name, point, time, price);
  }

  bool ShiftPoint(const int point, const datetime by_time, const double by_price) {
    return SetPoint(point, Time(point) + by_time, Price(point) + by_price);
  }

  bool ShiftObject(const datetime by_time, const double by_price) {
    bool moved = m_chart_id != -1;
    for (int point = 0; moved && point < m_num_points; point++) moved = ShiftPoint(point, by_time, by_price);
    return moved;
  }
};

// The Create of an object that stands on two points of a chart, and of one that stands on three.
#define STDLIB_CREATE_ON_TWO_POINTS \
  bool Create(const long chart, const string name, const int window, const datetime time1, const double price1, \
              const datetime time2, const double price2) { \
    return CreateOnChart(chart, name, window, 2, time1, price1, time2, price2); \
  }
#define STDLIB_CREATE_ON_THREE_POINTS \
  bool Create(const long chart, const string name, const int window, const datetime time1, const double price1, \
              const datetime time2, const double price2, const datetime time3, const double price3) { \
    return CreateOnChart(chart, name, window, 3, time1, price1, time2, price2, time3, price3); \
  }
