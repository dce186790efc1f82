import { isDeepStrictEqual } from "node:util";
import { DEFAULT_VENUE } from "../../simulator/defaults.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import { compact } from "../schema/shapes.ts";
import type { VenueSettings } from "../schema/venue.ts";

export function planVenue({ settleWithinMs, lagMs, ...settings }: VenueSettings = {}): VenueProfile {
  const lags = { ...DEFAULT_VENUE.lagMs, ...lagMs };
  return compact({ ...DEFAULT_VENUE, ...settings, lagMs: lags, settleWithinMs: settleWithinMs ?? undefined });
}

/**
 * A bundled cell's venue at the user's kind of broker, or undefined if the cell is about another kind.
 * The profile fills in what the scenario leaves open. Its `settleWithin` also replaces a scenario's own,
 * since a bot may have been built on that very figure.
 */
export function fitVenue(stated: VenueSettings, profile: VenueSettings) {
  const conflicts = (["account", "execution", "idempotency"] as const).some(
    (key) => stated[key] !== undefined && profile[key] !== undefined && stated[key] !== profile[key],
  );
  const [own, theirs] = [stated.settleWithinMs, profile.settleWithinMs];
  if (conflicts || (own !== undefined && theirs !== undefined && (own === null) !== (theirs === null)))
    return undefined;
  const lagMs = { ...profile.lagMs, ...stated.lagMs };
  const venue = planVenue({ ...profile, ...stated, lagMs, settleWithinMs: theirs ?? own });
  return { venue, isChanged: !isDeepStrictEqual(venue, planVenue(stated)) };
}
