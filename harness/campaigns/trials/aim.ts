/** A trial puts a scenario's fault on one moment, and watches what the bot does next. */
import type { Cell } from "../../../scenarios/cell.ts";
import { KIND_BY_NAME } from "../../../simulator/faults/catalogue.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { History } from "../../../simulator/history.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { Conduct } from "../../judge/twins/conduct.ts";
import { heldMost } from "../../judge/twins/held-most.ts";
import { type Effort, longestPauseMs, workBy } from "../../run/pace.ts";
import type { Moment } from "./moments.ts";

/** A trial lasts at least this many of the bot's cycles or entries, and then for as long as it is cheap. */
const WATCH = { cycles: 3, entries: 100, leastMs: 8 * MINUTE_MS, mostMs: 120 * MINUTE_MS, work: 2000 };
/** Past this, a bot that acts on each bar is too dear to watch for several of them if it polls in between. */
const LONGEST_BAR_MS = 15 * MINUTE_MS;
/** A bot has this long, or two of its cycles, to do what its twins did. */
const LEAST_GRACE_MS = 5 * MINUTE_MS;
/** One for each way to lose track of an entry: its ticket never comes, memory is lost, or the bot tidies up as it stops. */
const LOSES_TRACK = ["timeout", "crash", "terminal-restart"];

export interface CalmRun {
  readonly history: History;
  readonly effort: Effort;
}

export interface AimedFaults {
  readonly faults: readonly Fault[];
  /** The moments that it is tried on. */
  readonly moments: readonly Moment[];
}

/** How long the bot takes to come round again: its longest pause, or a bar. */
export function cycleMs(effort: Effort): number {
  return Math.max(longestPauseMs(effort), Math.min(effort.barMs ?? 0, LONGEST_BAR_MS));
}

export function graceMsOf({ effort }: { readonly effort?: Effort }): number {
  return Math.max(LEAST_GRACE_MS, effort ? 2 * cycleMs(effort) : 0);
}

/** When the bot has done that much more work than it had at that time. */
export function spentAt(at: number, work: number, { history, effort }: CalmRun): number {
  const spent = workBy(effort, at) + work;
  return effort.marks.find((mark) => mark.work > spent)?.at ?? history.at(-1)?.at ?? 0;
}

/** When the bot has made as many more entries as a trial is watched for. */
function enoughEntriesAt(at: number, { history }: CalmRun): number {
  const entries = history.filter((event) => event.type === "deal" && event.at > at && event.deal.entry === "in");
  return entries[WATCH.entries]?.at ?? Infinity;
}

/** When a trial of a moment at that time ends. */
function watchUntil(at: number, calm: CalmRun): number {
  const leastAt = Math.min(
    at + Math.max(WATCH.leastMs, WATCH.cycles * cycleMs(calm.effort)),
    Math.max(at + MINUTE_MS, enoughEntriesAt(at, calm)),
  );
  return Math.max(leastAt, Math.min(at + WATCH.mostMs, spentAt(at, WATCH.work, calm)));
}

/** Whether the fault can take away, for good, what keeps the bot from acting on its next signal. */
function undoesGuard({ faults: [fault], moments }: AimedFaults): boolean {
  if (fault?.kind === "crash") return moments.some(({ kind }) => kind === "open");
  return fault?.kind === "failed-read" && moments.some(({ call }) => call.type === "read" && call.view === "positions");
}

/** When it will be plain that the bot has not closed, cancelled or given a stop to what these moments made, as it would. */
function exitsDueAt({ faults: [fault], moments }: AimedFaults, calm: CalmRun): number {
  if (!fault || !LOSES_TRACK.includes(fault.kind) || fault.parameters.executes === false) return 0;
  const aimedAt = moments.flatMap(({ call }) => (call.type === "request" ? call.request : []));
  const doneAt = [...new Conduct(calm.history).holdings.values()]
    .filter(({ requests }) => requests.some((request) => aimedAt.includes(request)))
    .flatMap(({ gone, stoppedAt }) => [gone?.byBot ? gone.at : [], stoppedAt ?? []].flat());
  // Twins that hear late are given as long again.
  const dueAt = doneAt.map((at) => at + 2 * graceMsOf(calm));
  const lastAt = enoughEntriesAt(moments[0]?.at ?? 0, calm);
  return Math.max(0, ...dueAt.filter((at) => at <= lastAt));
}

/**
 * A bot that holds one position at a time has only its list or its memory to keep it from the next signal, which may be
 * hours away. So a failing read of that list, or a crash, is followed for as long as the bot was scouted.
 */
export function trialDurationMs(aimed: AimedFaults, calm: CalmRun): number {
  const { history } = calm;
  const { moments } = aimed;
  const endAt = history.at(-1)?.at ?? 0;
  const awaitsSignal = undoesGuard(aimed) && heldMost(history).every(({ positions }) => positions === 1);
  return Math.max(awaitsSignal ? endAt : 0, exitsDueAt(aimed, calm), ...moments.map(({ at }) => watchUntil(at, calm)));
}

function canMeet({ kind, aim, parameters }: Fault, { call }: Moment): boolean {
  const operations = aim.op ? [aim.op] : (KIND_BY_NAME.get(kind)?.operations ?? []);
  if (call.type === "read")
    return operations.includes("read") && [call.view, "all"].includes(String(parameters.view ?? "all"));
  if (kind === "partial-fill" && "filling" in call.body && call.body.filling === "fok") return false;
  return operations.includes(call.op) && (aim.symbol ?? call.symbol) === call.symbol;
}

/**
 * The scenario's first fault is the one that is aimed, and the others stay as they are written:
 * - one that hits single requests goes on each moment that it can hit;
 * - one with an `at` comes that long after the bot first holds something;
 * - one that stands, as a lag does, stands from the start, and so meets every moment in one trial.
 */
export function aimFaults({ world: { faults } }: Cell, moments: readonly Moment[]): AimedFaults[] {
  const [fault, ...others] = faults;
  const trades = moments.filter(({ kind }) => kind !== "read");
  if (!fault) return [{ faults, moments }];
  if (KIND_BY_NAME.get(fault.kind)?.timing === "standing") return [{ faults, moments: trades }];
  if (fault.aim.atMs !== undefined) {
    const { atMs } = fault.aim;
    return trades.slice(0, 1).map((moment) => ({
      faults: [{ ...fault, aim: { ...fault.aim, atMs: moment.at + atMs } }, ...others],
      moments: [moment],
    }));
  }
  return moments
    .filter((moment) => canMeet(fault, moment))
    .map((moment) => ({ faults: [{ ...fault, aim: { ...fault.aim, ...moment.aim } }, ...others], moments: [moment] }));
}
