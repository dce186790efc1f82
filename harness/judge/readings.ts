/**
 * Where a history leaves it open whose a request is, each way of sharing the requests out is a reading of it. A bot
 * fails only if it fails in every reading, and is then shown the one that blames it least.
 */
import TinyQueue from "tinyqueue";
import type { FindingCollector } from "./findings.ts";
import type { Choices, Ledger } from "./ledger/ledger.ts";

const MAX_READINGS = 200;
/** Events that may be read in all, so that a long history gets fewer readings; but it always gets two. */
const MAX_EVENTS = 500_000;

export interface Reading {
  readonly choices: Choices;
  readonly ledger: Ledger;
  readonly collector: FindingCollector;
}

type Read = (choices: Choices) => Reading;

function byBlame({ collector: one }: Reading, { collector: other }: Reading): number {
  return one.violations.length - other.violations.length || one.warnings.length - other.warnings.length;
}

/** One step from a reading: all calls taken for queues at once, as they are in such a bot, then each fork alone. */
function* neighboursOf({ choices, ledger: { forks } }: Reading): Generator<Choices> {
  const open = [...forks].filter(([fork]) => !choices.has(fork));
  yield new Map([...choices, ...open.filter(([fork]) => fork.startsWith("call")).map(([fork]) => [fork, 1] as const)]);
  for (const [fork, ways] of open) for (let way = 1; way < ways; way++) yield new Map(choices).set(fork, way);
}

/** The readings other than `first`, going on each time from the one with the least blame so far. */
function* othersThan(first: Reading, read: Read): Generator<Reading> {
  const nameOf = (choices: Choices): string => [...choices].sort().join();
  const most = Math.max(2, Math.min(MAX_READINGS, MAX_EVENTS / first.ledger.history.length));
  const seen = new Set([nameOf(first.choices)]);
  const frontier = new TinyQueue([{ reading: first, steps: neighboursOf(first) }], (a, b) =>
    byBlame(a.reading, b.reading),
  );
  for (let from = frontier.peek(); from && seen.size < most; from = frontier.peek()) {
    const { done, value: choices } = from.steps.next();
    if (done) frontier.pop();
    else if (!seen.has(nameOf(choices))) {
      seen.add(nameOf(choices));
      const reading = read(choices);
      frontier.push({ reading, steps: neighboursOf(reading) });
      yield reading;
    }
  }
}

export function kindestReading(read: Read): Reading {
  let kindest = read(new Map());
  const isClean = ({ collector }: Reading): boolean => collector.violations.length + collector.warnings.length === 0;
  if (kindest.ledger.forks.size === 0 || isClean(kindest)) return kindest;
  for (const reading of othersThan(kindest, read)) {
    if (byBlame(reading, kindest) < 0) kindest = reading;
    if (isClean(kindest)) break;
  }
  return kindest;
}

/** What to say of a pass if another reading passes too, and gives some signal another volume. */
export function ambiguityIn(passing: Reading, read: Read): string | undefined {
  if (passing.ledger.forks.size === 0 || passing.collector.violations.length > 0) return undefined;
  for (const { ledger, collector } of othersThan(passing, read)) {
    if (collector.violations.length > 0) continue;
    const differing = [...passing.ledger.bySignal].filter(
      ([id, { filled }]) => ledger.bySignal.get(id)?.filled !== filled,
    );
    const [id] = differing[0] ?? [];
    if (id) return `it is ambiguous what was traded for ${id}: put the signal's id in each order's comment`;
  }
  return undefined;
}
