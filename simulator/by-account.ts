/** A history of several accounts, taken apart into the history that each would have had alone. */
import type { EventOf, History, HistoryEvent } from "./history.ts";
import type { VenueProfile } from "./world.ts";

export interface AccountHistory {
  /** As the bot and the scenario know it. */
  readonly id: string;
  /** What its events have as `account`. */
  readonly mark: string | undefined;
  readonly venue: VenueProfile;
  /** Its own events, and those of the bot and the run as a whole. */
  readonly history: History;
}

const OF_AN_ACCOUNT: ReadonlySet<HistoryEvent["type"]> = new Set([
  ...(["request", "reply", "read", "read-reply", "news"] as const),
  ...(["execution", "order", "deal", "position", "outside", "account"] as const),
]);

/** In the order in which they were opened. None if the run had only one. */
export function byAccount(history: History): AccountHistory[] {
  const opened = new Map<string | undefined, EventOf<"account">>();
  for (const event of history) if (event.type === "account") opened.set(event.account, event);
  if (opened.size === 0) return [];
  const marks = new Map<number | undefined, string | undefined>();
  for (const event of history)
    if (event.type === "request" || event.type === "read") marks.set(event.request, event.account);
  return [...opened].map(([mark, { id, venue }]) => {
    const concerns = (event: HistoryEvent): boolean =>
      event.type === "fault"
        ? !marks.has(event.request) || marks.get(event.request) === mark
        : !OF_AN_ACCOUNT.has(event.type) || event.account === mark;
    const own = history.filter(concerns).map((event) => (event.type === "start" ? { ...event, venue } : event));
    return { id, mark, venue, history: own };
  });
}
