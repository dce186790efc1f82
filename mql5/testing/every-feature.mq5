// A little of each part of the language, for the fuzzer to damage.
#define SQUARE(x) ((x) * (x))
#ifdef __MQL5__
#define SIZE 3
#endif
#import "user32.dll"
int Beep(int kind);
#import

enum Side { LEFT = -1, RIGHT = 1 << SIZE };
input group "Inputs"
input Side side = LEFT;
typedef int (*Operation)(int);
union Bits { long whole; double real; };
struct Point2 { int x, y; string tags[]; Point2 operator+(const Point2 &other) { Point2 sum = {x + other.x}; return sum; } };
namespace Tools { int Double(int n) { return 2 * n; } }
interface Shape { double Area(); };

template<typename T> class List {
  T items[];
public:
  static int count;
  List() { count++; }
  void Add(T item);
  T operator[](int index) const { return items[index]; }
};
template<typename T> int List::count = 0;
template<typename T> void List::Add(T item) { items[ArrayResize(items, ArraySize(items) + 1) - 1] = item; }
template<typename T> void Swap(T &a, T &b) { T kept = a; a = b; b = kept; }

class Square : public Shape {
  double length;
public:
  Square(double given = 1.5) : length(given) {}
  ~Square() { length = 0; }
  virtual double Area() { return SQUARE(this.length); }
};

void OnStart() {
  static ulong total = 0xFF;
  int grid[2][SIZE] = {{1, 2}, {3}};
  List<Shape *> shapes;
  shapes.Add(new Square(2));
  Operation operation = Tools::Double;
  Point2 a = {1, 2}, b = a + a;
  Bits bits;
  for (int i = 0; i < SIZE && !IsStopped(); i++) {
    switch (i) {
      case 0: Swap(grid[0][i], b.x); break;
      default: total += side == LEFT ? operation(i) : sizeof(bits);
    }
  }
  do bits.real -= shapes[0].Area(); while (bits.whole > 0);
  Print(EnumToString(side) + "x", D'2024.01.01', 'a', (uchar)total, dynamic_cast<Square *>(shapes[0]) != NULL);
  delete shapes[0];
}
