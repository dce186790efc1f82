/** The mutations that change what the bot is asked to do. Each says whether it could. */
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { Cell, PlannedSignal } from "../../cell.ts";
import { compact } from "../../schema/shapes.ts";
import { operationsOf } from "../aims.ts";
import type { Dice } from "../dice.ts";
import { drawBeside, drawFollowUp, splittable } from "../signals.ts";
import type { CellDraft } from "./draft.ts";

const MOST_SIGNALS = 8;
/** While a request is on its way, around a timeout, and after things have calmed. */
const LATER_MS = [0, 30, 100, 1000, 3000, 6000, 12_000, 20_000];

function freeNumber(signals: readonly PlannedSignal[]): number {
  return Math.max(0, ...signals.map(({ id }) => Number(id.slice(1)) || 0)) + 1;
}

function insert(draft: CellDraft, added: readonly PlannedSignal[]): void {
  draft.signals = [...draft.signals, ...added].sort((one, other) => one.atMs - other.atMs);
}

/** The newest order, by that time, of the chain that a signal belongs to. */
function newestOf(signals: readonly PlannedSignal[], signal: PlannedSignal, atMs: number): PlannedSignal {
  const isOrder = signal.target === undefined || signal.action === "replace";
  let newest = isOrder ? signal : (signals.find(({ id }) => id === signal.target) ?? signal);
  for (const each of signals)
    if (each.action === "replace" && each.target === newest.id && each.atMs <= atMs) newest = each;
  return newest;
}

/** A signal that acts on the order in hand, or another order in its symbol, while the bot is still busy or soon after. */
export function addSignal(dice: Dice, draft: CellDraft, supports: readonly string[]): boolean {
  const { signals } = draft;
  if (signals.length >= MOST_SIGNALS) return false;
  const near = signals.find(({ id }) => id === draft.signal) ?? dice.pick(signals);
  const slot = { id: `s${freeNumber(signals)}`, atMs: Math.max(draft.atMs, near.atMs) + dice.pick(LATER_MS) };
  const followUp = dice.percent(65) && drawFollowUp(dice, slot, newestOf(signals, near, slot.atMs), supports);
  const drawn = followUp || drawBeside(dice, slot, near, supports);
  const signal = dice.percent(60) ? splittable(drawn) : drawn;
  insert(draft, [signal]);
  const [op = "open"] = operationsOf(signal);
  draft.atMs = signal.atMs;
  draft.signal = signal.id;
  draft.last = undefined;
  const shape = `${signal.action}/${signal.type}`;
  const earlier = draft.trail.requests.filter((request) => request.op === op && request.atMs <= signal.atMs);
  draft.next = draft.trail.namesSignals
    ? { atMs: signal.atMs, op, signal: signal.id, nth: 1, shape }
    : { atMs: signal.atMs, op, nth: earlier.length + 1, shape };
  draft.isGuessing = true;
  return true;
}

/** Most bots send FOK unless the signal says otherwise, and a partial fill would then never reach them. */
export function letSplit(draft: CellDraft): void {
  const ids = draft.faults.flatMap(({ kind, aim }) => (kind === "partial-fill" ? [aim.signal] : []));
  if (ids.length === 0) return;
  draft.signals = draft.signals.map((each) =>
    ids.includes(each.id) || ids.includes(undefined) ? splittable(each) : each,
  );
}

/** Faults that mean the same in another cell. */
export function portable({ id, aim: { after, copy, account } }: Fault): boolean {
  return (id ?? after ?? copy ?? account) === undefined;
}

/** Plays another cell's signals, with the faults aimed at them, from this moment on and in this symbol. */
export function spliceIn(dice: Dice, draft: CellDraft, other: Cell): boolean {
  if (draft.signals.length + other.signals.length > MOST_SIGNALS) return false;
  const first = freeNumber(draft.signals);
  const ids = new Map<string | undefined, string>(other.signals.map(({ id }, place) => [id, `s${first + place}`]));
  const shiftMs = draft.atMs + dice.pick(LATER_MS);
  const symbol = draft.signals.find(({ id }) => id === draft.signal)?.symbol;
  const moved = other.signals.map(({ id, target, atMs, ...rest }) =>
    compact({
      ...rest,
      id: ids.get(id) ?? id,
      target: ids.get(target),
      atMs: atMs + shiftMs,
      symbol: symbol ?? rest.symbol,
    }),
  );
  insert(draft, moved);
  const faults = other.world.faults.filter(
    (fault) => portable(fault) && (fault.aim.signal ?? fault.aim.atMs) !== undefined,
  );
  const movedFaults = faults.map(({ aim: { signal, atMs, ...aim }, ...fault }) => ({
    ...fault,
    aim: compact({ ...aim, signal: ids.get(signal), atMs: atMs === undefined ? undefined : atMs + shiftMs }),
  }));
  draft.faults = [...draft.faults, ...movedFaults];
  draft.isGuessing = true;
  return true;
}
