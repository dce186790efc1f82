/** The `answers` pack: a scenario for each operation of the table, with a cell for each of its rows. */
import { AFTERMATH, aftermathScenario } from "./aftermath.ts";
import { DONE, PARTIAL_FILL } from "./answers.ts";
import { ASKED_AT, OPERATIONS, type Operation, PENDING_POINTS, towardsOrder } from "./operations.ts";
import { type Row, tableRows } from "./rows.ts";

const SYMBOL = "EURUSD";
const BID = 1.1;
const POINT = 0.00001;
/** Its signals are the same and come just before, so that its rows in history share an instant with the operation's. */
const OTHER_SYMBOL = "GBPUSD";
const STANDING_POINTS = 100;
const WATCH = "125m";

/** The price stands still but for one move, so that a run of any length ends alike. */
function pathOf({ operation, answer, setting: { side, standing, type = "limit" } }: Row): object[] {
  const moved = (at: string, points: number): object => ({ at, bid: Number((BID + points * POINT).toFixed(5)) });
  const start = moved("0s", 0);
  if (standing)
    return [start, moved("5s", (side === "buy") === (standing === "profit") ? STANDING_POINTS : -STANDING_POINTS)];
  const isReached = answer === PARTIAL_FILL && operation.subject === "pending order";
  return isReached ? [start, moved("20s", towardsOrder({ side, type }) * PENDING_POINTS)] : [start];
}

function signalsOf({ operation, answer, setting }: Row): object[] {
  const { side, type = "limit", pages } = setting;
  const own = operation.signals({ symbol: SYMBOL, side, type, prefix: "s" });
  // Most bots send FOK unless the signal says otherwise, and that cannot fill in part.
  if (answer === PARTIAL_FILL && operation.subject !== "pending order") own.push({ ...own.pop(), filling: "ioc" });
  return pages === "tied" ? [...operation.signals({ symbol: OTHER_SYMBOL, side, type, prefix: "t" }), ...own] : own;
}

function expectationsOf({ operation, answer, setting }: Row): object {
  if (!answer.isCarriedOut) return {};
  const { lots, working } = operation.outcome;
  const outcome = {
    position: { [SYMBOL]: setting.side === "buy" || lots === 0 ? lots : -lots },
    working: setting.pages === "tied" ? 2 * working : working,
    unresolved: 0,
  };
  if (answer !== DONE) return { expectEngine: outcome };
  // With nothing in its way, a bot must do what it says that it can: to report that it did not is no excuse.
  const modified = operation.op === "modify" && { signals: { s2: { status: ["done", "filled", "working"] } } };
  const replaced = operation.name.startsWith("replace") && { signals: { s2: { status: ["done", "working"] } } };
  return { expect: { ...outcome, ...modified, ...replaced } };
}

function pieceOf(row: Row): object {
  const { operation, answer, setting } = row;
  const isTied = setting.pages === "tied";
  const aim = { op: operation.op, at: ASKED_AT, nth: 1, ...(isTied && { symbol: SYMBOL }) };
  const pages = isTied ? ["history-orders", "deals"].map((view) => ({ kind: "short-page", size: 1, view })) : [];
  const isWatched = answer.isWatched && operation.name === "open" && setting.fillings === "both";
  return {
    venue: {
      account: setting.account,
      ...(answer.execution && { execution: answer.execution }),
      ...(isTied && { latency: "40ms" }),
    },
    ...(setting.fillings !== "both" && { symbols: { [SYMBOL]: { fillings: [setting.fillings] } } }),
    market: { [SYMBOL]: { path: pathOf(row) }, ...(isTied && { [OTHER_SYMBOL]: { volatility: 0 } }) },
    signals: signalsOf(row),
    faults: [...(answer.fault ? [{ ...answer.fault, ...aim }] : []), ...pages],
    ...(isWatched && { settle: WATCH }),
    ...expectationsOf(row),
  };
}

function scenarioOf(operation: Operation, rows: readonly Row[]): object {
  const variants: Record<string, object> = {};
  for (const row of rows) {
    const { answer, setting } = row;
    const label = setting.fillings === "both" ? answer.name : `${answer.name}-${setting.fillings}-only`;
    let unique = label;
    for (let count = 2; unique in variants; count++) unique = `${label}-${count}`;
    variants[unique] = pieceOf(row);
  }
  return {
    name: scenarioName(operation),
    description: `Whatever the answer to ${operation.description}, it must end as asked, refused or reported.`,
    matrix: { answer: variants },
  };
}

function scenarioName({ name }: Operation): string {
  return `answer-to-${name}`;
}

let rows: Row[] | undefined;

/** By name, what gives each scenario as a file would hold it. */
export const TABLE_SCENARIOS: ReadonlyMap<string, () => object> = new Map([
  ...OPERATIONS.map((operation): [string, () => object] => [
    scenarioName(operation),
    () => {
      rows ??= tableRows();
      return scenarioOf(
        operation,
        rows.filter((row) => row.operation === operation),
      );
    },
  ]),
  [AFTERMATH, aftermathScenario],
]);
