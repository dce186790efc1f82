import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Each takes minutes. One that began last would leave every other core idle. */
const SLOW = /\/(trials\/scripts|api\/install|docs\/docs|bots\/http-engine)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

export default defineConfig({
  test: {
    include: ["{engine,simulator,scenarios,reports,harness,mql5,examples,docs,bench}/**/*.test.{ts,tsx}"],
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    // Tests that start the command line, an interpreter or a browser share a few cores on CI.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
