import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { mismatchOf } from "../../harness/judge/suitability.ts";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import { CAPABILITIES } from "../../harness/run/bot.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import { formatCell } from "../format.ts";
import { cellsOf } from "../load.ts";
import { planVenue } from "../plan/venue.ts";
import { isCrashLoop } from "./faults.ts";
import { bare, generator } from "./generate.ts";
import { rounder } from "./rounder.ts";
import { simplerCells } from "./simpler.ts";

const RECIPE = { seed: "1", supports: CAPABILITIES, isEngine: true, unreachableFaults: [], dishonest: false };

function cells(count, changes = {}) {
  const cellOf = generator({ ...RECIPE, ...changes });
  return Array.from({ length: count }, (_, place) => cellOf(place + 1));
}

const load = (scenario) => cellsOf(scenario, { vocabulary: VOCABULARY })[0];
const reloaded = (cell) => load(parse(formatCell(cell)));
const kindsIn = (all) => new Set(all.flatMap(({ world }) => world.faults.map(({ kind }) => kind)));

describe("a generated cell", () => {
  it("depends on the seed and its number, and not on what was generated before", () => {
    expect(generator(RECIPE)(40)).toEqual(cells(40).at(-1));
    expect(cells(1, { seed: "2" })).not.toEqual(cells(1));
  });

  it("is a scenario that loads back to itself", () => {
    for (const cell of [...cells(200), ...cells(100, { dishonest: true, seed: "2" })])
      expect(reloaded(cell)).toEqual(cell);
  });

  it("asks only for what the bot supports, and in time for all of it", () => {
    const subsets = [
      ["market"],
      ["pending"],
      ["market", "close"],
      ["pending", "replace"],
      ["market", "modify"],
      CAPABILITIES,
    ];
    for (const supports of subsets) {
      const all = cells(300, { supports });
      expect(
        all.flatMap((cell) => mismatchOf(cell, { supports, isScript: false, unreachableFaults: [] }) ?? []),
      ).toEqual([]);
      for (const capability of supports) {
        const without = supports.filter((each) => each !== capability);
        expect(
          all.some((cell) => mismatchOf(cell, { supports: without, isScript: false, unreachableFaults: [] })),
          capability,
        ).toBe(true);
      }
    }
  });

  it("can hold every kind of fault, but those that are lies only when lies are allowed", () => {
    const all = FAULT_KINDS.map(({ kind }) => kind);
    expect(kindsIn(cells(2000, { dishonest: true }))).toEqual(new Set(all));
    const honest = kindsIn(cells(2000, { unreachableFaults: ["crash"] }));
    expect(all.filter((kind) => !honest.has(kind))).toEqual(["false-cancel", "key-expiry", "crash"]);
  });

  it("never crashes the bot without end", () => {
    expect(cells(3000).flatMap(({ world }) => world.faults.filter(isCrashLoop))).toEqual([]);
  });

  it("keeps what the user says of their broker", () => {
    const venues = cells(100, { venue: { account: "netting", settleWithinMs: null } }).map(({ world }) => world.venue);
    expect(venues.filter(({ account, settleWithinMs }) => account !== "netting" || settleWithinMs)).toEqual([]);
    expect(new Set(venues.map(({ idempotency }) => idempotency)).size).toBe(3);
  });

  it.each([
    { signals: [{ id: "mine", at: "2s", action: "sell", symbol: "XAUUSD", volume: 0.3 }], duration: "3s" },
    { duration: "10m" },
  ])("varies only the faults of a user's scenario", (scenario) => {
    const own = load({
      name: "own",
      venue: { settleWithin: "4s" },
      expect: { orders: 1 },
      maxExposure: 2,
      ...scenario,
    });
    for (const cell of cells(60, { from: [bare(own, "1")] })) {
      expect(cell).toMatchObject({ signals: own.signals, durationMs: own.durationMs, maxExposure: 2 });
      expect([cell.world.venue, cell.expect]).toEqual([own.world.venue, {}]);
      expect(reloaded(cell)).toEqual(cell);
    }
  });
});

describe("a simpler cell", () => {
  it("is a scenario that loads back to itself, and differs from the one it came from", () => {
    for (const cell of cells(12, { seed: "3" })) {
      for (const simpler of simplerCells(cell, planVenue())) {
        expect(reloaded(simpler)).toEqual(simpler);
        expect(simpler).not.toEqual(cell);
      }
    }
  });

  it("leads in a few steps, whichever are taken, to one that has none", () => {
    for (const [place, first] of cells(40, { seed: "4" }).entries()) {
      let steps = 0;
      for (let cell = first; cell; steps++) {
        const simpler = [...simplerCells(cell, planVenue())];
        cell = simpler.at(place % 2 ? -1 : (steps * 7) % simpler.length);
        expect(steps).toBeLessThan(300);
      }
    }
  });

  it.each([
    [0, []],
    [3, [0, 1, 2]],
    [5000, [0, 100, 200, 500, 1000, 2000]],
    [4951, [0, 100, 200, 500, 1000, 2000, 4000, 5000, 4900, 4950, 4960]],
    [-200, [0, -100]],
  ])("rounds %d to %j", (amount, rounded) => expect(rounder(amount)).toEqual(rounded));
});
