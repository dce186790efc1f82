import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { NOON_MS, openBroker } from "./broker/testing/open-broker.ts";
import { SHIPPED_SYMBOLS } from "./defaults.ts";

it.each(Object.values(SHIPPED_SYMBOLS))("$name trades at the start and is as the manual says", (spec) => {
  const { name, price, digits, spreadPoints, contractSize, volumeMin, volumeMax } = spec;
  expect(openBroker().buy(volumeMin, { symbol: name }).retcode).toBe(10009);
  expect(readFileSync(new URL("../docs/simulator.md", import.meta.url), "utf8")).toContain(
    `| ${name} | ${price.toFixed(digits)} | ${spreadPoints} | ${contractSize} | ${volumeMin} to ${volumeMax} |`,
  );
});

it("the default price stays within 10 points for 10 seconds, and within 100 for 10 minutes", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { broker, wait } = openBroker({ seed: `${seed}`, eurusd: SHIPPED_SYMBOLS.EURUSD });
    for (const [waitMs, points] of [
      [10_000, 10],
      [589_999, 100],
    ]) {
      wait(waitMs);
      const [{ low, high }] = broker.bars({ symbol: "EURUSD", period: 10, fromTimeMs: NOON_MS });
      expect((high - low) * 1e5).toBeLessThan(points);
    }
  }
});
