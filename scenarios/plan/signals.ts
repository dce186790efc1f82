import type { PlannedSignal } from "../cell.ts";
import type { Complain } from "../files/mistake.ts";
import { quote } from "../files/near-miss.ts";
import { LIMITS } from "../limits.ts";
import { formatDuration } from "../schema/duration.ts";
import { under } from "../schema/field.ts";
import { compact } from "../schema/shapes.ts";
import type { WrittenSignal } from "../schema/signals.ts";
import { type Lookup, lookup } from "./names.ts";
import { checkEntry, checkFollowUp } from "./signal-rules.ts";

/** One signal, with `repeat` expanded. */
interface Occurrence {
  readonly id: string;
  readonly atMs: number;
  readonly written: WrittenSignal;
  /** The place of `written` in the file's list, and this one's among its repeats. */
  readonly index: number;
  readonly repetition: number;
}

/** How ids are made up, and spoken of in a mistake. */
interface Naming {
  readonly prefix: string;
  readonly noun: string;
  readonly hint?: string;
}

export interface SignalPlan {
  /** Those that could be planned, sorted by time. */
  readonly signals: readonly PlannedSignal[];
  readonly byId: ReadonlyMap<string, PlannedSignal>;
  readonly findId: Lookup;
  /** Where in the file's list each was written. */
  readonly occurrences: readonly Pick<Occurrence, "id" | "index">[];
  /** The latest of them, and its place in the file's list. */
  readonly last?: { readonly atMs: number; readonly index: number };
}

function expand(list: readonly (WrittenSignal | undefined)[], naming: Naming, complain: Complain): Occurrence[] {
  const total = list.reduce((sum, written) => sum + (written?.repeat ?? 1), 0);
  if (total > LIMITS.signals)
    complain([], `There are ${total} signals, and the limit is ${LIMITS.signals}. Use fewer.`);
  const occurrences: Occurrence[] = [];
  const taken = new Set<string>();
  for (const [index, written = {}] of list.entries()) {
    const { at = 0, every = 0, repeat = 1 } = written;
    if ("every" in written && !("repeat" in written))
      complain([index, "every"], '"every" needs "repeat". Add it.', true);
    if (at + (repeat - 1) * every > LIMITS.durationMs) {
      complain([index], `The last repeat comes after the limit of ${formatDuration(LIMITS.durationMs)}. Use fewer.`);
    }
    for (let repetition = 0; repetition < (total > LIMITS.signals ? 1 : repeat); repetition++) {
      const suffix = "repeat" in written ? `-${repetition + 1}` : "";
      const id = written.id === undefined ? `${naming.prefix}${occurrences.length + 1}` : written.id + suffix;
      if (taken.has(id.toLowerCase())) {
        const advice = "Give it another; to deliver one signal twice, use the duplicate-signal fault.";
        complain([index, "id"], `An earlier signal has the id ${quote(id)}. ${advice}`);
      }
      taken.add(id.toLowerCase());
      occurrences.push({ id, atMs: at + repetition * every, written, index, repetition });
    }
  }
  return occurrences.sort((a, b) => a.atMs - b.atMs);
}

function plan({ id, atMs, written }: Occurrence, symbol: string, target?: PlannedSignal): PlannedSignal {
  const { action = "buy", type = target?.type ?? "market", volume = target?.volume ?? 0, ttl: ttlMs } = written;
  const { sl, tp, slippage, filling, priority } = written;
  const side = target?.side ?? (action === "sell" ? "sell" : "buy");
  const price = written.price ?? (action === "replace" && type !== "market" ? target?.price : undefined);
  const optional = { target: target?.id, price, sl, tp, slippage, filling, priority, ttlMs };
  return compact({ id, atMs, action, type, symbol, side, volume, ...optional });
}

export function planSignals(
  list: readonly (WrittenSignal | undefined)[],
  findSymbol: Lookup,
  complain: Complain,
  naming: Naming = { prefix: "s", noun: "signal" },
): SignalPlan {
  const occurrences = expand(list, naming, complain);
  const ids = occurrences.map(({ id }) => id);
  const findId = lookup(naming.noun, ids, naming.hint);
  const repeats = new Map(list.map((written) => [written?.id?.toLowerCase(), written?.repeat]));
  const byId = new Map<string, PlannedSignal>();
  const seen = new Set<string>();

  /** Repeats of a signal whose target is also repeated act on that one's, pair by pair. */
  function targetOf({ written: { target, repeat }, repetition }: Occurrence, here: Complain) {
    if (target === undefined) return undefined;
    const isPaired = repeat !== undefined && repeats.get(target.toLowerCase()) !== undefined;
    const id = findId(isPaired ? `${target}-${repetition + 1}` : target, here);
    if (id !== undefined && !seen.has(id))
      here([], `${quote(id)} does not come before this signal. Check their times.`);
    return byId.get(id ?? "");
  }

  for (const occurrence of occurrences) {
    const { id, written, index } = occurrence;
    const here = under(complain, index);
    const symbol = written.symbol === undefined ? undefined : findSymbol(written.symbol, under(here, "symbol"));
    if (written.action === "buy" || written.action === "sell") {
      checkEntry(written, here);
      if (symbol !== undefined) byId.set(id, plan(occurrence, symbol));
    } else if (written.action !== undefined) {
      const target = targetOf(occurrence, under(here, "target"));
      checkFollowUp({ ...written, symbol }, target, here);
      if (target) byId.set(id, plan(occurrence, target.symbol, target));
    }
    seen.add(id);
  }
  return { signals: [...byId.values()], byId, findId, occurrences, last: occurrences.at(-1) };
}
