/** Fits bundled cells to the user's kind of broker. */
import { isDeepStrictEqual } from "node:util";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { World } from "../../simulator/world.ts";
import type { Cell } from "../cell.ts";
import { TABLE_PACK } from "../packs.ts";
import type { VenueSettings } from "../schema/venue.ts";
import { windowMs } from "./timing.ts";
import { planVenue } from "./venue.ts";

function conflicts(stated: VenueSettings, profile: VenueSettings): boolean {
  const kindOf = ({ gateway, account, execution, idempotency, settleWithinMs: promise }: VenueSettings) => [
    gateway,
    account,
    execution,
    gateway === "metaapi" ? "none" : idempotency,
    promise === undefined ? undefined : promise !== null,
  ];
  const theirs = kindOf(profile);
  return kindOf(stated).some((own, index) => own !== undefined && (theirs[index] ?? own) !== own);
}

/** The longest that a fault can keep an order out of the order lists. */
function hidesForMs(fault: Fault): number {
  const { view, delayMs, lagMs, resyncMs, emptyLists } = fault.parameters;
  if (view === "positions" || view === "deals") return 0;
  if (fault.kind === "late-execution") return Number(delayMs);
  if (fault.kind === "pause" && fault.parameters.point === "before-send") return windowMs(fault);
  if (fault.kind === "stale-read") return Number(lagMs);
  if (fault.kind === "empty-read") return fault.aim.forMs ?? Infinity;
  return emptyLists ? windowMs(fault) + Number(resyncMs) : 0;
}

function mayBreakPromise({ venue, faults }: World): boolean {
  const { settleWithinMs = Infinity, latency, lagMs, rateLimit } = venue;
  const queuedMs = rateLimit?.excess === "delay" ? rateLimit.perMs : 0;
  const usualMs = latency.maxMs + Math.max(lagMs.orders, lagMs["history-orders"]) + queuedMs;
  return faults.reduce((sum, fault) => sum + hidesForMs(fault), usualMs) > settleWithinMs;
}

/**
 * The cell at that broker, or undefined if it is about another kind. The profile fills in what the scenario
 * leaves open. Its `settleWithin` also replaces a scenario's own, since a bot may be built on that very figure.
 */
export function atProfile(cell: Cell, written: VenueSettings, profile: VenueSettings): Cell | undefined {
  // The table spreads its cells over both kinds of account. To leave out the other kind would leave out half of its answers.
  const stated = cell.pack === TABLE_PACK ? { ...written, account: profile.account ?? written.account } : written;
  if (conflicts(stated, profile)) return undefined;
  const lagMs = { ...profile.lagMs, ...stated.lagMs };
  const settleWithinMs = profile.settleWithinMs ?? stated.settleWithinMs;
  const world = { ...cell.world, venue: planVenue({ ...profile, ...stated, lagMs, settleWithinMs }) };
  if (isDeepStrictEqual(world.venue, cell.world.venue)) return cell;
  // The engine's exact counts were worked out for the scenario's own venue. Where that lies, they are all there is.
  return cell.tolerate.length > 0 || mayBreakPromise(world) ? undefined : { ...cell, world, expectEngine: {} };
}
