#define ARGB(a, r, g, b) (((uint)(uchar)(a) << 24) | ((uint)(uchar)(r) << 16) | ((uint)(uchar)(g) << 8) | (uchar)(b))
#define XRGB(r, g, b) ARGB(255, r, g, b)
#define TRGB(a, rgb) (((uint)(uchar)(a) << 24) | (uint)(rgb))
#define GETRGB(clr) ((clr) & 0xFFFFFF)
#define GETRGBA(clr) ((uchar)((clr) >> 24))
#define GETRGBR(clr) ((uchar)((clr) >> 16))
#define GETRGBG(clr) ((uchar)((clr) >> 8))
#define GETRGBB(clr) ((uchar)(clr))
#define COLOR2RGB(clr) XRGB(clr, (clr) >> 8, (clr) >> 16)

enum ENUM_LINE_END { LINE_END_ROUND, LINE_END_BUTT, LINE_END_SQUARE };

// Nobody sees the chart, so a canvas keeps its size, font and chart object, and draws nothing. There is no PixelGet, as
// it would have no true answer.
class CCanvas {
private:
  bool BindToObject(const long chart, const string name) {
    m_chart_id = chart;
    m_objname = name;
    return ObjectSetString(chart, name, OBJPROP_BMPFILE, m_rcname);
  }

protected:
  long m_chart_id;
  string m_objname;
  string m_rcname;
  int m_width;
  int m_height;
  ENUM_COLOR_FORMAT m_format;
  uint m_pixels[];  // For derived classes that write to it.
  string m_fontname;
  int m_fontsize;
  uint m_fontflags;
  uint m_fontangle;

public:
  CCanvas()
    : m_chart_id(0), m_objname(NULL), m_rcname(NULL), m_width(0), m_height(0), m_format(COLOR_FORMAT_XRGB_NOALPHA),
      m_fontname("arial"), m_fontsize(-120), m_fontflags(0), m_fontangle(0) {}

  virtual bool Create(const string name, const int width, const int height,
                      ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    Destroy();
    m_rcname = "::" + name;
    m_format = format;
    return Resize(width, height);
  }

  bool CreateBitmap(const string name, const datetime time, const double price, const int width, const int height,
                    ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    return CreateBitmap(0, 0, name, time, price, width, height, format);
  }

  bool CreateBitmap(const long chart, const int window, const string name, const datetime time, const double price,
                    const int width, const int height, ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    return Create(name, width, height, format) && ObjectCreate(chart, name, OBJ_BITMAP, window, time, price) &&
           BindToObject(chart, name);
  }

  bool CreateBitmapLabel(const string name, const int x, const int y, const int width, const int height,
                         ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    return CreateBitmapLabel(0, 0, name, x, y, width, height, format);
  }

  bool CreateBitmapLabel(const long chart, const int window, const string name, const int x, const int y,
                         const int width, const int height, ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    return Create(name, width, height, format) && ObjectCreate(chart, name, OBJ_BITMAP_LABEL, window, 0, 0) &&
           ObjectSetInteger(chart, name, OBJPROP_XDISTANCE, x) && ObjectSetInteger(chart, name, OBJPROP_YDISTANCE, y) &&
           BindToObject(chart, name);
  }

  virtual bool Attach(const long chart, const string name, const int width, const int height,
                      ENUM_COLOR_FORMAT format = COLOR_FORMAT_XRGB_NOALPHA) {
    return ObjectFind(chart, name) >= 0 && Create(name, width, height, format) && BindToObject(chart, name);
  }

  virtual void Destroy() {
    if (m_objname != NULL) ObjectDelete(m_chart_id, m_objname);
    m_objname = NULL;
    m_rcname = NULL;
    m_width = 0;
    m_height = 0;
    ArrayFree(m_pixels);
  }

  bool Resize(const int width, const int height) {
    if (m_rcname == NULL || width <= 0 || height <= 0 || ArrayResize(m_pixels, width * height) < 0) return false;
    m_width = width;
    m_height = height;
    return true;
  }

  string ChartObjectName() const { return m_objname; }
  string ResourceName() const { return m_rcname; }
  int Width() const { return m_width; }
  int Height() const { return m_height; }

  bool FontSet(const string name, const int size, const uint flags = 0, const uint angle = 0) {
    m_fontname = name;
    m_fontsize = size;
    m_fontflags = flags;
    m_fontangle = angle;
    return true;
  }

  void FontGet(string &name, int &size, uint &flags, uint &angle) const {
    name = m_fontname;
    size = m_fontsize;
    flags = m_fontflags;
    angle = m_fontangle;
  }

  bool FontNameSet(const string name) { return FontSet(name, m_fontsize, m_fontflags, m_fontangle); }
  bool FontSizeSet(const int size) { return FontSet(m_fontname, size, m_fontflags, m_fontangle); }
  bool FontFlagsSet(const uint flags) { return FontSet(m_fontname, m_fontsize, flags, m_fontangle); }
  bool FontAngleSet(const uint angle) { return FontSet(m_fontname, m_fontsize, m_fontflags, angle); }
  string FontNameGet() const { return m_fontname; }
  int FontSizeGet() const { return m_fontsize; }
  uint FontFlagsGet() const { return m_fontflags; }
  uint FontAngleGet() const { return m_fontangle; }

  void TextSize(const string text, int &width, int &height) {
    uint measured_width = 0, measured_height = 0;
    TextSetFont(m_fontname, m_fontsize, m_fontflags, (int)m_fontangle);
    TextGetSize(text, measured_width, measured_height);
    width = (int)measured_width;
    height = (int)measured_height;
  }

  int TextWidth(const string text) {
    int width = 0, height = 0;
    TextSize(text, width, height);
    return width;
  }

  int TextHeight(const string text) {
    int width = 0, height = 0;
    TextSize(text, width, height);
    return height;
  }

  virtual void Update(const bool redraw = true) {}
  void Erase(uint clr = 0) {}
  void TransparentLevelSet(uchar value) {}
  void LineStyleSet(uint style) {}
  void TextOut(int x, int y, string text, uint clr, uint alignment = 0) {}
  void PixelSet(int x, int y, uint clr) {}
  void PixelSetAA(double x, double y, uint clr) {}
  void Fill(int x, int y, uint clr, uint threshold = 0) {}

  void Line(int x1, int y1, int x2, int y2, uint clr) {}
  void LineAA(int x1, int y1, int x2, int y2, uint clr, uint style = UINT_MAX) {}
  void LineWu(int x1, int y1, int x2, int y2, uint clr, uint style = UINT_MAX) {}
  void LineHorizontal(int x1, int x2, int y, uint clr) {}
  void LineVertical(int x, int y1, int y2, uint clr) {}
  void LineThick(int x1, int y1, int x2, int y2, uint clr, int size, uint style, ENUM_LINE_END end) {}
  void LineThickHorizontal(int x1, int x2, int y, uint clr, int size, uint style, ENUM_LINE_END end) {}
  void LineThickVertical(int x, int y1, int y2, uint clr, int size, uint style, ENUM_LINE_END end) {}

  void Rectangle(int x1, int y1, int x2, int y2, uint clr) {}
  void FillRectangle(int x1, int y1, int x2, int y2, uint clr) {}
  void Triangle(int x1, int y1, int x2, int y2, int x3, int y3, uint clr) {}
  void TriangleAA(int x1, int y1, int x2, int y2, int x3, int y3, uint clr, uint style = UINT_MAX) {}
  void TriangleWu(int x1, int y1, int x2, int y2, int x3, int y3, uint clr, uint style = UINT_MAX) {}
  void FillTriangle(int x1, int y1, int x2, int y2, int x3, int y3, uint clr) {}

  void Circle(int x, int y, int r, uint clr) {}
  void CircleAA(int x, int y, double r, uint clr, uint style = UINT_MAX) {}
  void CircleWu(int x, int y, double r, uint clr, uint style = UINT_MAX) {}
  void FillCircle(int x, int y, int r, uint clr) {}
  void Ellipse(int x1, int y1, int x2, int y2, uint clr) {}
  void EllipseAA(double x1, double y1, double x2, double y2, uint clr, uint style = UINT_MAX) {}
  void EllipseWu(int x1, int y1, int x2, int y2, uint clr, uint style = UINT_MAX) {}
  void FillEllipse(int x1, int y1, int x2, int y2, uint clr) {}
  void Arc(int x, int y, int rx, int ry, double from, double to, uint clr) {}
  void Arc(int x1, int y1, int x2, int y2, int x3, int y3, int x4, int y4, uint clr) {}
  void Pie(int x, int y, int rx, int ry, double from, double to, uint clr, uint fill) {}
  void Pie(int x1, int y1, int x2, int y2, int x3, int y3, int x4, int y4, uint clr, uint fill) {}

  void Polyline(const int &x[], const int &y[], uint clr) {}
  void PolylineAA(const int &x[], const int &y[], uint clr, uint style = UINT_MAX) {}
  void PolylineWu(const int &x[], const int &y[], uint clr, uint style = UINT_MAX) {}
  void PolylineThick(const int &x[], const int &y[], uint clr, int size, uint style, ENUM_LINE_END end) {}
  void PolylineSmooth(const int &x[], const int &y[], uint clr, int size, ENUM_LINE_STYLE style = STYLE_SOLID,
                      ENUM_LINE_END end = LINE_END_ROUND, double tension = 0.5, double step = 10) {}
  void Polygon(const int &x[], const int &y[], uint clr) {}
  void PolygonAA(const int &x[], const int &y[], uint clr, uint style = UINT_MAX) {}
  void PolygonWu(const int &x[], const int &y[], uint clr, uint style = UINT_MAX) {}
  void PolygonThick(const int &x[], const int &y[], uint clr, int size, uint style, ENUM_LINE_END end) {}
  void PolygonSmooth(const int &x[], const int &y[], uint clr, int size, ENUM_LINE_STYLE style = STYLE_SOLID,
                     ENUM_LINE_END end = LINE_END_ROUND, double tension = 0.5, double step = 10) {}
  void FillPolygon(const int &x[], const int &y[], uint clr) {}
};
