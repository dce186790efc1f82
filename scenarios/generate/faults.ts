/** Faults of any kind in the catalogue, drawn from what each says of itself. */
import { certaintyOfCode } from "../../simulator/certainty.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type {
  Aim,
  Fault,
  FaultDescription,
  Operation,
  Parameter,
  ParameterValue,
} from "../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import type { Cell, PlannedSignal } from "../cell.ts";
import type { Dice } from "./dice.ts";

type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** What the faults are drawn for. */
export interface Scene extends Pick<Cell, "signals" | "engine"> {
  readonly venue: VenueProfile;
  /** Windows open before this. */
  readonly untilMs: number;
}

export interface FaultRules {
  /** Kinds that cannot reach the bot. */
  readonly unreachableFaults: readonly string[];
  /** The venue may break its promises. */
  readonly dishonest: boolean;
}

const COUNTS = [1, 2, 2, 3, 3, 3, 4, 5];
/** Kinds whose whole effect is a broken promise. */
const LIES = ["false-cancel", "key-expiry"];
/** Kinds that leave a bot in doubt. Most mistakes need one of these before any other fault matters. */
const DOUBTS = ["lost-response", "lost-request", "timeout", "late-execution", "http-error", "crash"];
/** The engine's default, and a common choice in HTTP clients. */
const USUAL_TIMEOUT_MS = 5000;
const OTHER_TIMEOUTS_MS = [1000, 3000, 10_000, 30_000];
/** A later deadline falls after the faults have healed. */
const LONGEST_DEADLINE_MS = 60_000;
const NEAR_MS = [-300, -100, -50, -1, 0, 1, 50, 100, 300];
const WINDOWS_MS = [500, 2000, 5000, 10_000, 20_000, 40_000];
const LEADS_MS = [0, 0, 0, 30, 100, 1000, 5000];
/** A crash at a `step` counts every step of the run, and not the few requests. */
const MOST_STEPS = 40;
const BY_TYPE: Readonly<Record<Parameter["type"], readonly ParameterValue[]>> = {
  duration: [1000],
  offset: [-1000, 1000],
  integer: [1],
  fraction: [0.5, 1],
  flag: [false, true],
  choice: [],
  text: [],
};

export function kindsFor({ unreachableFaults, dishonest }: FaultRules): FaultDescription[] {
  return FAULT_KINDS.filter(({ kind }) => !unreachableFaults.includes(kind) && (dishonest || !LIES.includes(kind)));
}

export function samplesOf({ samples, choices, type }: Parameter): readonly ParameterValue[] {
  return samples ?? choices ?? BY_TYPE[type];
}

function operationsOf({ action }: PlannedSignal): readonly Operation[] {
  if (action === "buy" || action === "sell") return ["open"];
  return action === "replace" ? ["cancel", "open"] : [action];
}

/** A timeout or a promise that is in play, give or take a little: where off-by-one mistakes live. */
function nearDeadline(dice: Dice, { venue, engine }: Scene): number {
  const deadlinesMs = [Number(engine.requestTimeoutMs ?? USUAL_TIMEOUT_MS), dice.pick(OTHER_TIMEOUTS_MS)];
  if (venue.settleWithinMs !== undefined) deadlinesMs.push(venue.settleWithinMs, venue.settleWithinMs);
  const { keyTtlMs = Number.POSITIVE_INFINITY } = venue;
  if (venue.idempotency === "keyed" && keyTtlMs <= LONGEST_DEADLINE_MS) deadlinesMs.push(keyTtlMs / 2, keyTtlMs);
  return Math.max(1, Math.round(dice.pick(deadlinesMs)) + dice.pick(NEAR_MS));
}

function drawParameters(dice: Dice, kind: FaultDescription, scene: Scene): Record<string, ParameterValue> {
  const values: Record<string, ParameterValue> = {};
  for (const name in kind.parameters) {
    const parameter = kind.parameters[name] as Parameter;
    const samples = samplesOf(parameter);
    if (parameter.optional && (samples.length === 0 || dice.percent(40))) continue;
    values[name] = parameter.type === "duration" && dice.percent(35) ? nearDeadline(dice, scene) : dice.pick(samples);
  }
  return values;
}

function drawWindow(dice: Dice, aim: Draft<Aim>, { signals, untilMs }: Scene): void {
  const atMs = signals.length > 0 ? dice.pick(signals).atMs + dice.pick(LEADS_MS) : dice.between(0, untilMs - 1);
  aim.atMs = Math.min(atMs, untilMs - 1);
}

function drawAim(dice: Dice, kind: FaultDescription, operations: readonly Operation[], scene: Scene): Draft<Aim> {
  const aim: Draft<Aim> = {};
  const trades = operations.filter((op) => op !== "read" && kind.operations.includes(op));
  const op =
    kind.operations.includes("read") && (trades.length === 0 || dice.percent(15))
      ? "read"
      : trades[0] && dice.pick(trades);
  if (op) aim.op = op;
  const lasts = kind.timing !== "episode" || kind.defaultForMs !== undefined;
  const windowMs = (): number => (dice.percent(25) ? nearDeadline(dice, scene) : dice.pick(WINDOWS_MS));

  if (kind.timing === "episode") {
    if (dice.percent(40)) drawWindow(dice, aim, scene);
    else if (dice.percent(30)) aim.nth = 2;
    if (lasts) aim.forMs = windowMs();
    return aim;
  }
  if (kind.timing === "standing" && dice.percent(60)) return aim;

  const isRead = op === "read";
  const style = dice.between(0, 99);
  if (style < (isRead ? 45 : 10)) {
    drawWindow(dice, aim, scene);
    aim.forMs = windowMs();
  } else if (style < (isRead ? 65 : 16)) aim.chance = dice.pick([0.3, 0.5, 0.9]);
  else if (style < (isRead ? 75 : 22)) aim.every = dice.pick([1, 2, 3]);
  else {
    if (dice.percent(30)) aim.nth = dice.between(2, isRead ? 12 : 3);
    if (dice.percent(25)) aim.times = dice.between(2, isRead ? 12 : 5);
  }
  if (!isRead && scene.signals.length > 1 && dice.percent(25)) {
    const signal = dice.pick(scene.signals);
    if (!op || operationsOf(signal).includes(op)) aim.signal = signal.id;
  }
  return aim;
}

/** A bot that is killed at every attempt never gets to do anything wrong, and with no downtime its run never ends. */
export function isCrashLoop({ kind, aim: { times, every, chance, forMs } }: Fault): boolean {
  return kind === "crash" && times === undefined && (every ?? chance ?? forMs) !== undefined;
}

/** How long the faults of a run may keep an order out of the order lists, in all, before `settleWithin` is broken. */
function slackMs({ settleWithinMs = Number.POSITIVE_INFINITY, latency, lagMs, rateLimit }: VenueProfile): number {
  const queuedMs = rateLimit?.excess === "delay" ? rateLimit.perMs : 0;
  return settleWithinMs - latency.maxMs - Math.max(lagMs.orders, lagMs["history-orders"]) - queuedMs;
}

/** Bends a fault to just inside what the venue promises, and returns the slack that is left. */
function keepHonest(dice: Dice, kind: string, values: Record<string, ParameterValue>, slack: number): number {
  if (kind === "retcode" && certaintyOfCode(Number(values.code)) === "no") values.executes = false;
  if (slack === Number.POSITIVE_INFINITY || values.view === "positions" || values.view === "deals") return slack;
  // Empty lists break the promise only if they come late, so a few are let through.
  if (kind === "empty-read" && dice.percent(80)) values.view = dice.pick(["positions", "deals"]);
  if (values.emptyLists && dice.percent(80)) values.emptyLists = false;
  const name = kind === "late-execution" ? "delayMs" : kind === "stale-read" ? "lagMs" : undefined;
  if (name === undefined) return slack;
  values[name] = Math.max(0, Math.min(Number(values[name]), slack));
  return slack - Number(values[name]);
}

/** `kinds` are those of `kindsFor`. */
export function drawFaults(dice: Dice, scene: Scene, kinds: readonly FaultDescription[], dishonest: boolean): Fault[] {
  const operations: readonly Operation[] =
    scene.signals.length > 0 ? scene.signals.slice(0, 100).flatMap(operationsOf) : ["open", "open", "close"];
  const relevant = kinds.filter(
    (kind) =>
      (kind.needs === "signals" ? scene.signals.length > 0 : kind.needs === "reads") ||
      kind.operations.some((op) => operations.includes(op)),
  );
  const families = dice.swarm([...new Set(relevant.map(({ family }) => family))]);
  const swarm = dice.swarm(relevant.filter(({ family }) => families.includes(family)));
  const doubts = relevant.filter(({ kind }) => DOUBTS.includes(kind));

  const faults: Draft<Fault>[] = [];
  let slack = slackMs(scene.venue);
  for (let count = dice.pick(COUNTS); faults.length < count; ) {
    const kind = dice.pick(faults.length === 0 && dice.percent(50) ? doubts : swarm);
    const parameters = drawParameters(dice, kind, scene);
    if (!dishonest) slack = keepHonest(dice, kind.kind, parameters, slack);
    const aim: Draft<Aim> =
      parameters.point === "step" ? { nth: dice.between(1, MOST_STEPS) } : drawAim(dice, kind, operations, scene);
    if (faults.length > 0 && dice.percent(15)) {
      const index = dice.between(0, faults.length - 1);
      aim.after = `f${index + 1}`;
      (faults[index] as Draft<Fault>).id = aim.after;
    }
    const fault = { kind: kind.kind, aim, parameters };
    if (isCrashLoop(fault)) aim.times = dice.between(2, 5);
    faults.push(fault);
  }
  return faults;
}
