/** The `answers` pack against its table. What each cell holds is read off the cell, and off what the engine meets in it. */
import { expect, it } from "vitest";
import { openDriver } from "../../harness/drivers/open.ts";
import { loadCells } from "../load.ts";
import { OPTIONS } from "../testing/files.ts";
import { ANSWERS } from "./answers.ts";
import { OPERATIONS } from "./operations.ts";

const HOUR_MS = 3_600_000;
const SUBJECTS = new Map(OPERATIONS.map(({ name, subject }) => [name, subject]));
const NAMES = ANSWERS.map(({ name }) => name).sort((one, other) => other.length - one.length);

function valuesOf({ scenario, axes, world: { venue, symbols, faults }, signals }) {
  const operation = scenario.replace("answer-to-", "");
  const { side, type } = signals.at(-1);
  const { path, fillings } = symbols.EURUSD;
  const hasRisen = path.at(-1).bid > path[0].bid;
  return {
    operation,
    answer: NAMES.find((name) => axes.answer.startsWith(name)),
    account: venue.account,
    side,
    fillings: fillings.join("+"),
    pages: faults.some(({ kind }) => kind === "short-page") ? "tied" : "whole",
    ...(SUBJECTS.get(operation) === "position" && { standing: hasRisen === (side === "buy") ? "profit" : "loss" }),
    ...(SUBJECTS.get(operation) === "pending order" && { type }),
  };
}

function pairsOf(values) {
  const terms = Object.entries(values).map((entry) => entry.join("="));
  return terms.flatMap((one, index) => terms.slice(index + 1).map((other) => `${one} ${other}`));
}

const ofTable = (loaded) => loaded.filter(({ scenario }) => scenario.startsWith("answer-to-"));
const cells = ofTable(await loadCells(["answers"], OPTIONS));

it.each([undefined, "hedging", "netting"])(
  "gives each operation each answer that it can get, on a symbol that any bot can trade (account: %s)",
  async (account) => {
    const loaded = await loadCells(["answers"], { ...OPTIONS, venue: account && { account } });
    const open = ofTable(loaded)
      .map(valuesOf)
      .filter(({ fillings }) => fillings === "fok+ioc");
    const wanted = ANSWERS.flatMap(({ name, operations }) => operations.map((operation) => `${operation} ${name}`));
    expect(new Set(open.map(({ operation, answer }) => `${operation} ${answer}`))).toEqual(new Set(wanted));
    if (account) expect(new Set(open.map((values) => values.account))).toEqual(new Set([account]));
  },
);

it("holds every pair of values that can be", () => {
  const factors = {
    account: ["hedging", "netting"],
    side: ["buy", "sell"],
    fillings: ["fok+ioc", "fok", "ioc"],
    pages: ["whole", "tied"],
  };
  const extra = { position: { standing: ["profit", "loss"] }, "pending order": { type: ["limit", "stop"] } };
  const covered = new Set(cells.map(valuesOf).flatMap(pairsOf));
  const missing = new Set();
  for (const { name: answer, operations } of ANSWERS) {
    for (const operation of operations) {
      let all = [{ operation, answer }];
      for (const [factor, values] of Object.entries({ ...factors, ...extra[SUBJECTS.get(operation)] })) {
        all = all.flatMap((row) => values.map((value) => ({ ...row, [factor]: value })));
      }
      for (const pair of all.flatMap(pairsOf)) if (!covered.has(pair)) missing.add(pair);
    }
  }
  expect([...missing]).toEqual(["answer=done pages=tied", "answer=partial-fill fillings=fok"]);
});

it("has every unclear code and status, executed and not", () => {
  const unclear =
    "silence reset garbled http-408 http-409 http-500 http-502 http-503 http-504 code-10011 code-10012 code-10028 code-10031 code-10099 code-0";
  for (const name of unclear.split(" ").flatMap((one) => [`${one}-executed`, `${one}-not-executed`])) {
    expect(ANSWERS.find((answer) => answer.name === name)?.operations, name).toHaveLength(OPERATIONS.length);
  }
});

it("watches a market order for two hours after each unclear answer and a partial fill", () => {
  const watched = cells.filter(({ settleMs }) => settleMs > 2 * HOUR_MS).map((cell) => valuesOf(cell).answer);
  const unclear = NAMES.filter((name) => name.endsWith("-executed") && !name.endsWith("-not-executed"));
  expect(new Set(watched)).toEqual(new Set([...unclear, "placed-then-filled", "partial-fill"]));
});

it("ends pages among rows of one instant, where it says that it does", async () => {
  const driver = await openDriver({ bot: "reference", driver: "direct" });
  const isTied = (values) =>
    values.pages === "tied" && values.operation === "open" && values.answer.endsWith("executed");
  const tied = cells.filter(
    (cell) => isTied(valuesOf(cell)) && cell.expectEngine.position && !cell.name.includes("crash"),
  );
  expect(tied.length).toBeGreaterThan(0);
  for (const cell of tied) {
    const { history } = await driver.run(cell, "1");
    const deals = history.filter(({ type }) => type === "deal").map(({ deal }) => deal);
    expect(
      deals.map(({ symbol }) => symbol),
      cell.name,
    ).toEqual(["GBPUSD", "EURUSD"]);
    expect(deals[0].timeMs).toBe(deals[1].timeMs);
    expect(history.some(({ page }) => page?.tickets.length === 1 && page.total === 2)).toBe(true);
  }
  await driver.close();
});
