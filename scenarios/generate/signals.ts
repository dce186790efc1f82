import { type Side, toLots, toUnits } from "../../engine/ports/index.ts";
import type { Signal } from "../../simulator/signal.ts";
import type { PlannedPrice, PlannedSignal } from "../cell.ts";
import type { Dice, Draft } from "./dice.ts";

type Slot = Pick<PlannedSignal, "id" | "atMs">;

const COUNTS = [1, 1, 2, 2, 2, 3, 3, 3, 4, 6];
/** At once, with a request in flight, around a timeout, and after things have calmed. */
const GAPS_MS = [0, 30, 100, 1000, 1000, 3000, 5000, 6000, 10_000, 20_000];
const VOLUMES = [1, 1, 1, 0.5, 0.1, 0.04, 2];
const OTHER_SYMBOLS = ["GBPUSD", "USDJPY"];
/** From near enough for the price to reach by itself, to where only a fault takes it. */
const PENDING_POINTS = [15, 25, 100, 100];
const STOP_POINTS = [200, 200, 400, 40];
const FOLLOW_UPS = ["close", "modify", "cancel", "replace"] as const;

function pendingPrice(dice: Dice, side: Side, type: Signal["type"]): PlannedPrice {
  const isAbove = (side === "buy") === (type === "stop");
  return { from: side === "buy" ? "ask" : "bid", points: dice.pick(PENDING_POINTS) * (isAbove ? 1 : -1) };
}

function addStops(dice: Dice, signal: Draft<PlannedSignal>): void {
  const [from, gain] = signal.side === "buy" ? (["bid", 1] as const) : (["ask", -1] as const);
  const entry = typeof signal.price === "object" ? signal.price.points : 0;
  const stops = dice.pick(["sl", "sl", "both", "tp"]);
  if (stops !== "tp") signal.sl = { from, points: entry - gain * dice.pick(STOP_POINTS) };
  if (stops !== "sl") signal.tp = { from, points: entry + gain * dice.pick(STOP_POINTS) };
}

function entry(dice: Dice, slot: Slot, allowed: readonly string[]): PlannedSignal {
  const side = dice.percent(65) ? "buy" : "sell";
  const isPending = allowed.includes("pending") && (!allowed.includes("market") || dice.percent(50));
  const type = isPending ? dice.pick(["limit", "limit", "stop"] as const) : "market";
  const symbol = dice.percent(85) ? "EURUSD" : dice.pick(OTHER_SYMBOLS);
  const signal: Draft<PlannedSignal> = { action: side, type, symbol, side, volume: dice.pick(VOLUMES), ...slot };
  if (isPending) signal.price = pendingPrice(dice, side, type);
  if (allowed.includes("stops") && dice.percent(40)) addStops(dice, signal);
  if (!isPending && dice.percent(10)) signal.slippage = dice.pick([0, 5, 50]);
  if (!isPending && dice.percent(10)) signal.filling = dice.pick(["fok", "ioc"] as const);
  if (dice.percent(4)) signal.ttlMs = dice.pick([1000, 10_000]);
  if (dice.percent(4)) signal.priority = 1;
  return signal;
}

/** So many halves of a volume, in whole hundredths of a lot. */
function halves(volume: number, count: number): number {
  const step = toUnits(0.01);
  return toLots(Math.ceil((toUnits(volume) * count) / 2 / step) * step);
}

function followUp(dice: Dice, slot: Slot, action: Signal["action"], target: PlannedSignal): PlannedSignal {
  const { type, symbol, side, volume } = target;
  const signal: Draft<PlannedSignal> = { action, type, symbol, side, volume, target: target.id, ...slot };
  if (action === "close" && dice.percent(30)) signal.volume = halves(volume, 1);
  if (action === "modify") {
    if (type !== "market" && dice.percent(60)) signal.price = pendingPrice(dice, side, type);
    else addStops(dice, signal);
  }
  if (action === "replace") {
    signal.volume = halves(volume, dice.pick([2, 2, 1, 4]));
    if (dice.percent(20)) signal.type = "market";
    else signal.price = pendingPrice(dice, side, type);
  }
  return signal;
}

/** A signal that acts on this order; undefined if a bot with these capabilities can take none. */
export function drawFollowUp(
  dice: Dice,
  slot: Slot,
  target: PlannedSignal,
  supports: readonly string[],
): PlannedSignal | undefined {
  const possible = FOLLOW_UPS.filter(
    (action) => supports.includes(action) && (target.type !== "market" || action === "close" || action === "modify"),
  );
  return possible.length > 0 ? followUp(dice, slot, dice.pick(possible), target) : undefined;
}

/** An order in another signal's symbol, so that the two can share a position or be taken for each other. */
export function drawBeside(dice: Dice, slot: Slot, other: PlannedSignal, supports: readonly string[]): PlannedSignal {
  return { ...entry(dice, slot, supports), symbol: other.symbol };
}

/** Signals that a bot with these capabilities can take, in order of time. */
export function drawSignals(dice: Dice, supports: readonly string[]): PlannedSignal[] {
  const swarm = supports.filter(() => dice.percent(70));
  const allowed = swarm.includes("market") || swarm.includes("pending") ? swarm : supports;
  const signals: PlannedSignal[] = [];
  const targets: PlannedSignal[] = [];
  let atMs = 0;
  for (let count = dice.pick(COUNTS); signals.length < count; atMs += dice.pick(GAPS_MS)) {
    const slot = { id: `s${signals.length + 1}`, atMs };
    const target = targets.length > 0 && dice.percent(70) ? dice.pick(targets) : undefined;
    const signal = (target && drawFollowUp(dice, slot, target, allowed)) ?? entry(dice, slot, allowed);
    // A strategy mostly acts on the newest order of a chain, and now and then on one that it has already replaced.
    if (target && signal.action === "replace" && dice.percent(90)) targets.splice(targets.indexOf(target), 1);
    if (signal.target === undefined || signal.action === "replace") targets.push(signal);
    signals.push(signal);
  }
  return signals;
}

/** Most bots send FOK unless the signal says otherwise, and a partial fill would then never reach them. */
export function splittable(signal: PlannedSignal): PlannedSignal {
  const { action, type, filling } = signal;
  const tradesAtMarket = action === "close" || (type === "market" && action !== "modify");
  return tradesAtMarket && filling === undefined ? { ...signal, filling: "ioc" } : signal;
}
