#include <MovingAverages.mqh>
#include "Expect.mqh"

void OnStart() {
  double price[] = {3, 6, 12, 9};
  EXPECT_NEAR(SimpleMA(3, 3, price), 9);
  EXPECT_NEAR(SimpleMA(1, 3, price), 0);
  EXPECT_NEAR(LinearWeightedMA(3, 3, price), (6 + 2 * 12 + 3 * 9) / 6.0);
  EXPECT_NEAR(ExponentialMA(3, 3, 5, price), 7);
  EXPECT_NEAR(SmoothedMA(3, 3, 6, price), 7);

  double buffer[];
  ArrayResize(buffer, 4);
  EXPECT(SimpleMAOnBuffer(4, 0, 1, 2, price, buffer) == 4);
  EXPECT(buffer[1] == 0 && buffer[2] == 9 && buffer[3] == 10.5);
  SmoothedMAOnBuffer(4, 0, 0, 2, price, buffer);
  EXPECT(buffer[1] == 4.5 && buffer[2] == 8.25 && buffer[3] == 8.625);

  // A series gets the same values from the other end, also when a bar is added later.
  ExponentialMAOnBuffer(3, 0, 0, 3, price, buffer);
  ArraySetAsSeries(buffer, true);
  ExponentialMAOnBuffer(4, 3, 0, 3, price, buffer);
  EXPECT(ArrayGetAsSeries(buffer) && buffer[3] == 3 && buffer[2] == 4.5 && buffer[0] == 8.625);
  Print("finished");
}
