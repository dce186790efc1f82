// A script prints the line of each expectation that fails, and "finished" if it gets to its end.
#define EXPECT(condition) Expect(condition, __LINE__)
#define EXPECT_NEAR(actual, expected) Expect(MathAbs((actual) - (expected)) < 1e-9, __LINE__)

void Expect(const bool holds, const int line) {
  if (!holds) Print("failed at line ", line);
}
