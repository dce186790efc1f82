import fc from "fast-check";
import { expect, it } from "vitest";
import { formatCell } from "./format.ts";
import { cellsOf, loadCells } from "./load.ts";
import { load, OPTIONS } from "./testing/files.ts";
import { scenarios } from "./testing/scenarios.ts";

it("writes only what is not a default, and says what each fault does", async () => {
  const [cell] = await load(`
name: found
seed: 42
settle: 2m
venue: { account: hedging, idempotency: keyed, latency: { min: 20ms, max: 60ms } }
signals:
  - { id: s1, at: 0s, action: buy, type: market, symbol: EURUSD, volume: 1 }
  - { at: 1500ms, action: close, target: s1, symbol: EURUSD, volume: 1 }
faults: [{ kind: timeout, executes: false, op: close }]`);
  expect(formatCell(cell, { header: "Fails duplicate-fill.\nname: not a key" })).toBe(`# Fails duplicate-fill.
# name: not a key

name: found
seed: "42"
venue: { idempotency: keyed }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1.5s, action: close, target: s1 }
faults:
  # The broker answers 10012, which leaves the outcome unknown.
  - { kind: timeout, op: close }
`);
});

it("writes any cell so that it loads back the same", async () => {
  const property = fc.asyncProperty(scenarios, fc.string({ unit: "binary" }), async (scenario, header) => {
    const [cell] = cellsOf(scenario, OPTIONS);
    expect(await load(formatCell(cell, { header }))).toEqual([cell]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it("writes a matrix's cell as a scenario of that name", async () => {
  const cells = await loadCells(["restarts", "soak"], OPTIONS);
  const loaded = await load(cells.map((cell) => formatCell(cell)).join("---\n"));
  expect(loaded).toEqual(cells.map(({ pack: _, source: __, ...cell }) => ({ ...cell, scenario: cell.name, axes: {} })));
});
