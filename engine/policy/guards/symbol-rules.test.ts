import { expect, test } from "vitest";
import { type SymbolInfo, toUnits } from "../../ports/index.ts";
import { distanceDefect, pickFilling, tradableUnits, volumeDefect } from "./symbol-rules.ts";

const info = {
  name: "X",
  digits: 2,
  volumeMin: 0.2,
  volumeMax: 5,
  volumeStep: 0.1,
  stopsLevelPoints: 10,
  execution: "market",
} as SymbolInfo;

test("filling is FOK, else IOC, else RETURN", () => {
  const masks = [["ioc", "fok"], ["ioc"], []] as const;
  expect(masks.map((fillings) => pickFilling({ ...info, fillings }))).toEqual(["fok", "ioc", "return"]);
});

test("volume keeps to the minimum, maximum and step", () => {
  expect([0.1, 0.1 + 0.2, 0.25, 5, 5.1].map((lots) => volumeDefect(info, lots) === undefined)).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
  expect([0.19, 0.35].map((lots) => tradableUnits(info, toUnits(lots)))).toEqual([0, toUnits(0.3)]);
});

test.each([
  [{ side: "buy", type: "market", sl: 99.9, tp: 100.1 }, undefined],
  [{ side: "buy", type: "market", sl: 99.91 }, "stop-loss 99.91 is 9 points from 100, and X needs 10"],
  [{ side: "sell", type: "market", sl: 100.14 }, "stop-loss 100.14 is 9 points from 100.05, and X needs 10"],
  [{ side: "buy", type: "limit", price: 99.95, sl: 99.85 }, undefined],
  [{ side: "sell", type: "stop", price: 101 }, "price 101 is on the wrong side of 100"],
] as const)("distances of %j", (order, defect) => {
  expect(distanceDefect(info, { bid: 100, ask: 100.05 }, order)).toBe(defect);
});
