import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{engine,simulator,scenarios,reports,harness,mql5,examples,docs,bench}/**/*.test.{ts,tsx}"],
    maxWorkers: "100%",
    // Tests that start the command line, an interpreter or a browser share a few cores on CI.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
