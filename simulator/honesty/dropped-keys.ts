import { DEFAULT_KEY_TTL_MS } from "../link/keys.ts";
import type { VenueProfile } from "../world.ts";
import type { Facts, Sent } from "./facts.ts";

/** Keys under which a `keyed` venue passed a second request to the broker within their lifetime. */
export function droppedKeys({ sent }: Facts, { keyTtlMs = DEFAULT_KEY_TTL_MS }: VenueProfile): string[] {
  const lies: string[] = [];
  const previousByKey = new Map<string, Sent>();
  for (const current of sent.values()) {
    const { key, execution, event } = current;
    if (key === undefined || !execution) continue;
    const previous = previousByKey.get(key);
    previousByKey.set(key, current);
    if (!previous) continue;
    // A bot may replay during the first half of the lifetime. If the venue then sits on the repeat until the key
    // has gone, the bot is not to blame. One that sends later takes that risk itself.
    const wasSentInTime = event.at - previous.event.at < keyTtlMs / 2;
    if (wasSentInTime || execution.at - previous.event.at < keyTtlMs) {
      lies.push(`Requests ${previous.event.request} and ${event.request} both reached the broker under one live key.`);
    }
  }
  return lies;
}
