/** Picks the cells: every operation with every answer, in settings that between them hold every pair of values. */
import { ANSWERS, type Answer, DONE, PARTIAL_FILL } from "./answers.ts";
import { OPERATIONS, type Operation, type OperationName } from "./operations.ts";

export interface Setting {
  readonly account: "hedging" | "netting";
  readonly side: "buy" | "sell";
  /** The filling modes that the symbol allows. */
  readonly fillings: "both" | "fok" | "ioc";
  /** `tied`: pages of history end among rows of one instant. */
  readonly pages: "whole" | "tied";
  /** Of the position, for an operation on one. */
  readonly standing?: "profit" | "loss";
  /** Of the pending order, for an operation on one. */
  readonly type?: "limit" | "stop";
}

export interface Row {
  readonly operation: Operation;
  readonly answer: Answer;
  readonly setting: Setting;
}

function settingsFor({ subject }: Operation): Setting[] {
  const factors = {
    account: ["hedging", "netting"],
    side: ["buy", "sell"],
    fillings: ["both", "fok", "ioc"],
    pages: ["whole", "tied"],
    ...(subject === "position" && { standing: ["profit", "loss"] }),
    ...(subject === "pending order" && { type: ["limit", "stop"] }),
  };
  return Object.entries(factors).reduce<object[]>(
    (settings, [name, values]) => settings.flatMap((setting) => values.map((value) => ({ ...setting, [name]: value }))),
    [{}],
  ) as Setting[];
}

/** FOK does not fill in part. And short pages are a fault, which a cell with a plain "done" must do without. */
function isPossible(answer: Answer, { fillings, pages }: Setting): boolean {
  return !(answer === PARTIAL_FILL && fillings === "fok") && !(answer === DONE && pages === "tied");
}

/** How often each pair of values has stood in a cell. Values are numbered, since every run of the command pays for this. */
class PairCounts {
  private static readonly MOST_VALUES = 256;
  private readonly numbers = new Map<string, number>();
  private readonly counts = new Uint16Array(PairCounts.MOST_VALUES ** 2);

  number(value: string): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
    return this.numbers.get(value) as number;
  }

  /** How many of the pairs are new, and how often the rest have been used. */
  weigh(values: readonly number[], add = 0): { fresh: number; uses: number } {
    let fresh = 0;
    let uses = 0;
    for (let one = 0; one < values.length; one++) {
      for (let other = 0; other < one; other++) {
        const pair = (values[one] as number) * PairCounts.MOST_VALUES + (values[other] as number);
        const count = this.counts[pair] as number;
        if (count === 0) fresh++;
        uses += count;
        this.counts[pair] = count + add;
      }
    }
    return { fresh, uses };
  }
}

interface Candidate extends Row {
  readonly values: readonly number[];
}

export function tableRows(): Row[] {
  const pairs = new PairCounts();
  const rows: Row[] = [];
  const settings = new Map(
    OPERATIONS.map((operation) => [
      operation.name,
      settingsFor(operation).map((setting) => ({
        setting,
        values: Object.values(setting).map((value) => pairs.number(value)),
      })),
    ]),
  );

  function candidates(name: OperationName, answer: Answer): Candidate[] {
    const operation = OPERATIONS.find((one) => one.name === name) as Operation;
    const head = [pairs.number(`operation ${name}`), pairs.number(`answer ${answer.name}`)];
    return (settings.get(name) ?? [])
      .filter(({ setting }) => isPossible(answer, setting))
      .map(({ setting, values }) => ({ operation, answer, setting, values: head.concat(values) }));
  }

  /** Takes the one with the most new pairs; among equals, one with whole pages, then the least used. */
  function take(among: readonly Candidate[], leastFresh: number): boolean {
    let best: Candidate | undefined;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (const candidate of among) {
      const { fresh, uses } = pairs.weigh(candidate.values);
      const score = fresh * 1e8 - (candidate.setting.pages === "tied" ? 1e7 : 0) - uses / candidate.values.length ** 2;
      if (fresh < leastFresh || score <= bestScore) continue;
      best = candidate;
      bestScore = score;
    }
    if (!best) return false;
    pairs.weigh(best.values, 1);
    rows.push({ operation: best.operation, answer: best.answer, setting: best.setting });
    return true;
  }

  for (const [index, answer] of ANSWERS.entries()) {
    const byOperation = answer.operations.map((name) => candidates(name, answer));
    // Each answer starts with another operation, or the first would get all the tied pages.
    for (const [place] of byOperation.entries()) {
      const own = byOperation[(place + index) % byOperation.length] as Candidate[];
      // Many bots know one filling mode, and cannot trade a symbol that bars it. They must still meet every answer.
      const open = own.filter(({ setting }) => setting.fillings === "both");
      take(open, 0);
      // With no fault in the way, a mistake that depends on the setting alone is sure to show.
      if (answer === DONE) while (take(open, 1) || take(own, 1));
    }
    const all = byOperation.flat();
    while (take(all, 1));
  }
  return rows;
}
