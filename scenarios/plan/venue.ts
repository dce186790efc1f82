import { DEFAULT_VENUE } from "../../simulator/defaults.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import { compact } from "../schema/shapes.ts";
import type { VenueSettings } from "../schema/venue.ts";

export function planVenue({ settleWithinMs, lagMs, ...settings }: VenueSettings = {}): VenueProfile {
  const lags = { ...DEFAULT_VENUE.lagMs, ...lagMs };
  return compact({ ...DEFAULT_VENUE, ...settings, lagMs: lags, settleWithinMs: settleWithinMs ?? undefined });
}
