/** Where a generated fault strikes, and the moments that are worth striking at. */
import type { Aim, FaultDescription, Operation } from "../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import type { Cell, PlannedSignal } from "../cell.ts";
import type { Dice, Draft } from "./dice.ts";

/** What the faults are drawn for. */
export interface Scene extends Pick<Cell, "signals" | "engine"> {
  readonly venue: VenueProfile;
  /** Windows open before this. */
  readonly untilMs: number;
}

/** A trade request that the bot is likely to make. */
export interface Request {
  readonly op: Operation;
  /** Among those of its operation. */
  readonly nth: number;
  /** Left out for a script. */
  readonly signal?: PlannedSignal;
}

/** The engine's default, and a common choice in HTTP clients. */
const USUAL_TIMEOUT_MS = 5000;
const OTHER_TIMEOUTS_MS = [1000, 3000, 10_000, 30_000];
/** A later deadline falls after the faults have healed. */
const LONGEST_DEADLINE_MS = 60_000;
const NEAR_MS = [-300, -100, -50, -1, 0, 1, 50, 100, 300];
const WINDOWS_MS = [500, 2000, 5000, 10_000, 20_000, 40_000];
export const LEADS_MS = [0, 0, 0, 30, 100, 1000, 5000];
const SCRIPT_OPERATIONS: readonly Operation[] = ["open", "open", "open", "close"];

export function operationsOf({ action }: PlannedSignal): readonly Operation[] {
  if (action === "buy" || action === "sell") return ["open"];
  return action === "replace" ? ["cancel", "open"] : [action];
}

export function likelyRequests(signals: readonly PlannedSignal[]): Request[] {
  const requests: Request[] = [];
  const counts = { open: 0, close: 0, modify: 0, cancel: 0, read: 0 };
  if (signals.length === 0) return SCRIPT_OPERATIONS.map((op) => ({ op, nth: ++counts[op] }));
  for (const signal of signals) for (const op of operationsOf(signal)) requests.push({ op, nth: ++counts[op], signal });
  return requests;
}

/** A timeout or a promise that is in play, give or take a little: where off-by-one mistakes live. */
export function nearDeadline(dice: Dice, { venue, engine }: Scene): number {
  const { settleWithinMs, idempotency, keyTtlMs = Number.POSITIVE_INFINITY } = venue;
  const deadlinesMs = [Number(engine.requestTimeoutMs ?? USUAL_TIMEOUT_MS), dice.pick(OTHER_TIMEOUTS_MS)];
  if (settleWithinMs !== undefined) deadlinesMs.push(settleWithinMs, settleWithinMs);
  if (idempotency === "keyed" && keyTtlMs <= LONGEST_DEADLINE_MS) deadlinesMs.push(keyTtlMs / 2, keyTtlMs);
  return Math.max(1, Math.round(dice.pick(deadlinesMs)) + dice.pick(NEAR_MS));
}

export function windowMs(dice: Dice, scene: Scene): number {
  return dice.percent(25) ? nearDeadline(dice, scene) : dice.pick(WINDOWS_MS);
}

function openingMs(dice: Dice, { signal }: Request, { untilMs }: Scene, leadMs: number): number {
  return signal ? Math.min(signal.atMs + leadMs, untilMs - 1) : dice.between(0, untilMs - 1);
}

/** `isLater` allows for the retries that an earlier fault causes. */
function atRequest(dice: Dice, { op, nth, signal }: Request, isLater: boolean): Draft<Aim> {
  const retries = isLater && dice.percent(35) ? dice.between(1, 2) : 0;
  const aim: Draft<Aim> = { op };
  if (signal && dice.percent(30)) aim.signal = signal.id;
  const count = (aim.signal === undefined ? nth : 1) + retries;
  if (count > 1) aim.nth = count;
  return aim;
}

function atReads(dice: Dice, request: Request, scene: Scene): Draft<Aim> {
  const op = "read";
  const style = dice.between(0, 99);
  if (style < 50)
    return { op, atMs: openingMs(dice, request, scene, dice.pick(LEADS_MS)), forMs: windowMs(dice, scene) };
  if (style < 70) return { op, chance: dice.pick([0.3, 0.5, 0.9]) };
  if (style < 80) return { op, every: dice.between(1, 3) };
  return { op, nth: dice.between(1, 12), times: dice.pick([1, 1, 3, 12]) };
}

function atTrades(dice: Dice, request: Request, scene: Scene, isLater: boolean): Draft<Aim> {
  const { op } = request;
  const style = dice.between(0, 99);
  if (style < 10) return { op, atMs: openingMs(dice, request, scene, 0), forMs: windowMs(dice, scene) };
  if (style < 16) return { op, chance: dice.pick([0.5, 0.9]) };
  if (style < 22) return { op, every: dice.between(1, 2) };
  const aim = atRequest(dice, request, isLater);
  if (dice.percent(25)) aim.times = dice.between(2, 5);
  return aim;
}

export function drawAim(
  dice: Dice,
  kind: FaultDescription,
  { scene, requests, isLater }: { scene: Scene; requests: readonly Request[]; isLater: boolean },
): Draft<Aim> {
  const open = requests.filter(({ op }) => kind.operations.includes(op));
  const request = dice.pick(open.length > 0 ? open : requests);
  if (kind.needs === "signals") return request.signal ? { signal: request.signal.id } : {};
  if (kind.timing === "standing" && dice.percent(40)) return {};
  if (kind.operations.includes("read") && (open.length === 0 || dice.percent(15))) return atReads(dice, request, scene);
  if (kind.timing !== "episode") return atTrades(dice, request, scene, isLater);
  const aim: Draft<Aim> = dice.percent(35)
    ? { atMs: openingMs(dice, request, scene, dice.pick(LEADS_MS)) }
    : atRequest(dice, request, isLater);
  if (kind.defaultForMs !== undefined) aim.forMs = windowMs(dice, scene);
  return aim;
}
