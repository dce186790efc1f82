/**
 * A fault can disarm what keeps a bot to one entry, such as a "traded today" flag. Nothing shows until its signal comes
 * again while the first position stands, and on the scouted prices it may not. So the trial is run once more, on prices
 * that swing around the entry.
 */
import type { Cell } from "../../../scenarios/cell.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { STEP_MS } from "../../../simulator/market/overlay.ts";
import { USUAL_SWING_MS, WIDENING_SWINGS } from "../../../simulator/market/swinging-prices.ts";
import { heldMost } from "../../judge/twins/held-most.ts";
import { type AimedFaults, type CalmRun, cycleMs, spentAt } from "./aim.ts";
import { type Moment, momentsOf } from "./moments.ts";

/** For all of a bot's entries together, and the least for each. */
const WORK = { inAll: 5000, least: 1500 };

function isEntry({ kind }: Moment): boolean {
  return kind === "open" || kind === "pending";
}

/** Undefined where the fault meets no entry, or the bot stacks entries by itself and so has no such guard. */
export function onSwingingPrices(trial: Cell, { moments }: AimedFaults, calm: CalmRun): Cell | undefined {
  const [moment, ...others] = moments;
  if (!moment || !isEntry(moment) || others.length > 0) return undefined;
  if (heldMost(calm.history).some(({ positions }) => positions > 1)) return undefined;
  const work = Math.max(WORK.least, WORK.inAll / momentsOf(calm.history).filter(isEntry).length);
  const bestMs = (USUAL_SWING_MS * Math.max(MINUTE_MS, cycleMs(calm.effort))) / MINUTE_MS;
  const affordableMs = (spentAt(moment.at, work, calm) - moment.at) / WIDENING_SWINGS;
  const swingMs = Math.max(1, Math.floor(Math.min(bestMs, affordableMs) / STEP_MS)) * STEP_MS;
  const prices = { ...trial.world.prices, swingsFromMs: moment.at, swingMs };
  return { ...trial, durationMs: moment.at + WIDENING_SWINGS * swingMs, world: { ...trial.world, prices } };
}
