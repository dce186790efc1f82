import { expect, it } from "vitest";
import { BUY, load, mistakesOf } from "../testing/files.ts";

const HEAD = `name: m\nsignals: [${BUY}]\n`;

it("crosses paths and variants, leaves out exclusions, and applies cases", async () => {
  const cells = await load(`${HEAD}
venue: { idempotency: keyed }
expect: { orders: { max: 1 } }
matrix:
  venue.account: [netting, hedging]
  flow:
    market: {}
    limit: { signals: [{ action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1.0 }] }
exclude: [{ flow: limit, venue.account: netting }]
cases: [{ when: { flow: market }, expect: { position: { EURUSD: 1.0 } } }]`);
  expect(
    cells.map(({ name, signals, expect }) => [name, signals.map(({ type }) => type), Object.keys(expect)]),
  ).toEqual([
    ["m[venue.account=netting,flow=market]", ["market"], ["orders", "position"]],
    ["m[venue.account=hedging,flow=market]", ["market"], ["orders", "position"]],
    ["m[venue.account=hedging,flow=limit]", ["limit"], ["orders"]],
  ]);
  expect(cells[0]).toMatchObject({
    scenario: "m",
    axes: { "venue.account": "netting", flow: "market" },
    world: { venue: { account: "netting", idempotency: "keyed" } },
  });
});

it("reaches into a list, even one that a later variant brings", async () => {
  const cells = await load(`${HEAD}
matrix:
  faults[0].delay: [1s, 500 MS]
  where: { link: { faults: [{ kind: slow-response }] } }`);
  expect(cells.map(({ name, world }) => [name, world.faults[0].parameters.delayMs])).toEqual([
    ["m[faults[0].delay=1s,where=link]", 1000],
    ["m[faults[0].delay=500ms,where=link]", 500],
  ]);
});

it("keeps a metric's dotted name whole", async () => {
  const [cell] = await load(`${HEAD}matrix: { thresholds.ambiguityMs.max: [1s], thresholds.recoveryRate.min: [1] }`);
  expect(cell.thresholds).toEqual({ "ambiguityMs.max": { max: 1000 }, recoveryRate: { min: 1 } });
});

it("selects a value in any spelling, and any item of a list", async () => {
  const cells = await load(`${HEAD}
matrix: { venue.settleWithin: [none, 1s, 60s] }
exclude: [{ venue.settleWithin: [None, 1m] }]`);
  expect(cells.map(({ world }) => world.venue.settleWithinMs)).toEqual([1000]);
});

it("lets an empty value take a key away", async () => {
  const [cell] = await load(`${HEAD}expect: { orders: 1, attempts: 1 }\nmatrix: { v: { a: { Expect: { orders: } } } }`);
  expect(cell.expect).toEqual({ attempts: { min: 1, max: 1 } });
});

it("reports a mistake once, where it was written", async () => {
  const text = `${HEAD}settle: 5
matrix:
  venue.acount: [netting, hedging]
  venue.idempotency: [none, keyd]
  flow:
    a: {}
    b: { signals: [{ action: buy, symbol: EURUSD }] }
cases:
  - when: { flow: a }
    expect: { order: 1 }`;
  expect(await mistakesOf(load(text))).toEqual([
    'a.yaml:3:9: settle: "5" has no unit. Write 5s or 5ms.',
    'a.yaml:5:3: matrix: Unknown key "acount". Did you mean "account"?',
    'a.yaml:6:29: matrix.venue.idempotency[1]: Unknown idempotency "keyd". Did you mean "keyed"?',
    'a.yaml:9:20: matrix.flow.b.signals[0]: A buy needs "volume". Add it.',
    'a.yaml:12:15: cases[0].expect: Unknown key "order". Did you mean "orders"?',
  ]);
});

it.each([
  ["exclude: [{ flwo: a }]", 'no axis "flwo". Did you mean "flow"?'],
  ["exclude: [{ flow: c }]", 'This axis has no value "c"'],
  ["exclude: [{ flow: [] }]", "This matches no cell."],
  ["exclude: [{}]", "Expected matrix values by axis"],
  ["exclude: [{ flow: [a, b] }]", "This leaves no cell to run."],
  ["exclude: [{ flow: a }]\ncases: [{ when: { flow: a } }]", "This matches no cell that is left"],
  ["cases: [{ expect: {} }]", 'A case needs "when"'],
  ["cases: [{ when: { flow: a }, name: other }]", '"name" belongs at the top'],
  ["  seed: []", "An axis needs a list of values"],
  ["  settle: [1s, 1000ms]", '"1000ms" is given twice'],
  ["  size: [small, big]", "is a path such as venue.account"],
  ["  venue: [{ account: netting }]", "write the axis as named variants"],
  ["  signals.1.volume: [1]", 'has no item "1"'],
])("refuses %j", async (rest, message) => {
  const mistakes = await mistakesOf(load(`${HEAD}matrix:\n  flow: { a: {}, b: {} }\n${rest}`));
  expect(mistakes).toEqual([expect.stringContaining(message)]);
});
